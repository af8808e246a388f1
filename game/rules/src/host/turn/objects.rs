//! What a game may do with objects and nodes.

use super::Turn;
use crate::{DockingId, Game, ObjectId, Order, PlacedObject, Refusal, world::Change};

impl<G: Game> Turn<'_, G> {
    /// Checks that the player of `order` can use the object `id`, and gives it. Call it first in
    /// [`Game::resolve`] for every command that names an object.
    ///
    /// # Errors
    /// If there is no such object, its land had closed when the command came, or it is further
    /// than `reach` cells from the player.
    pub fn reach(&self, order: &Order, id: ObjectId, reach: f32) -> Result<PlacedObject, Refusal> {
        if let Some(land) = id.land() {
            self.state.check_land_was_open(land, order.arrived_ms)?;
        }
        let object = self.world().object(id).ok_or(Refusal::Missing)?;
        if object.distance_to(order.at) > reach {
            return Err(Refusal::OutOfReach);
        }
        Ok(object)
    }

    /// Opens or shuts a door: makes an object that the designer marked solid passable, or solid
    /// again. Bodies and enemies obey on every machine, and it is saved.
    ///
    /// # Errors
    /// If there is no such object, or the designer did not mark it solid.
    pub fn set_solid(&mut self, id: ObjectId, solid: bool) -> Result<(), Refusal> {
        let object = self.world().object(id).ok_or(Refusal::Missing)?;
        if !object.definition().solid {
            let name = &object.definition().id;
            return Err(Refusal::Invalid(format!(
                "the object `{name}` is not marked solid"
            )));
        }
        if object.is_solid() != solid {
            self.state.stage(Change::ObjectSolid { id, solid });
        }
        Ok(())
    }

    /// Gives node `index` of `land` all its swings back.
    ///
    /// # Errors
    /// If there is no such node.
    pub fn regrow(&mut self, land: DockingId, index: u16) -> Result<(), Refusal> {
        let world = self.world();
        let docked = world.land(land).ok_or(Refusal::Missing)?;
        let node = docked
            .instance()
            .nodes
            .get(usize::from(index))
            .ok_or(Refusal::Missing)?;
        let band = &world.definitions().config().bands[node.band as usize];
        let swings = band.node_of(node).swings;
        if docked.swings()[usize::from(index)] != swings {
            self.state.stage(Change::Node {
                land,
                index,
                swings,
            });
        }
        Ok(())
    }
}
