//! Taking a save of the world.

use super::{
    Host, lands::LandRecord, saved_things::saved_island_things, transaction::panic_finding,
};
use crate::{
    Finding, Game, Save, World, panics,
    save::{self, SavedLand},
    stored::Stored,
};

impl<G: Game> Host<G> {
    /// The world as it was at the end of the last tick, or when the session ended.
    ///
    /// # Errors
    /// If the game's [`Saved`](Game::Saved) cannot be written or could never be read back, or if one
    /// of its hooks has panicked. Keep the last good save then.
    pub fn try_save(&self) -> Result<Save, Box<Finding>> {
        if let Some(save) = &self.final_save {
            return save.clone();
        }
        if let Some(finding) = &self.state.hook_failure {
            return Err(Box::new(finding.clone()));
        }
        match panics::catch(|| Stored::encode(&self.game.save())) {
            Ok(Ok(game)) => Ok(self.save_with(game)),
            Ok(Err(problem)) => {
                let type_name = std::any::type_name::<G::Saved>();
                let message = format!(
                    "The world was not saved: the game's state, a `{type_name}`, {problem}."
                );
                Err(Box::new(Finding::error("save.game", message)))
            }
            Err(words) => Err(Box::new(panic_finding("save", &words))),
        }
    }

    fn save_with(&self, game: Stored) -> Save {
        let world = &self.state.machine.world;
        let records = self.state.lands.iter();
        let mut lands: Vec<SavedLand> = records
            .filter_map(|record| saved_land(world, record))
            .collect();
        // Before a resumed world's first tick, its lands have not docked again yet.
        lands.extend_from_slice(&self.state.resumed_lands);
        Save {
            schedule: world.schedule.clone(),
            config_plan: world.definitions().plan(),
            now_ms: world.now_ms,
            known: world.known_templates().to_vec(),
            lands,
            game,
            project: self.state.project.clone(),
            origin: self.state.origin.clone(),
            things: self.state.saved_world_things(),
        }
    }

    /// Call this when `save`, which [`try_save`](Self::try_save) gave, has reached the disk. Clients
    /// then never send its commands again, so they cannot undo a backup that is restored on purpose.
    pub fn handle_saved(&mut self, save: &Save) {
        if save.origin.world_id == self.state.origin.world_id {
            self.state.report_progress_of(&save.things.guests, true);
        }
    }

    /// Call this when `save` could not be written. Its commands are then reported as done all the
    /// same, so that play goes on, and clients keep them to send again.
    pub fn handle_save_failed(&mut self, save: &Save) {
        if save.origin.world_id == self.state.origin.world_id {
            self.state.report_progress_of(&save.things.guests, false);
        }
    }

    /// A number that goes up whenever a command is resolved or the replicated world changes. Save
    /// soon after it has. Values, spawned entities, doors and regrown nodes do not count unless a
    /// command changes them, because a game may do so in every tick.
    pub fn revision(&self) -> u64 {
        self.state.revision
    }
}

fn saved_land(world: &World, record: &LandRecord) -> Option<SavedLand> {
    let land = world.land(record.id)?;
    let bands = &world.definitions().config().bands;
    let mut swings_taken = Vec::new();
    for (node, left) in land.instance().nodes.iter().zip(land.swings()) {
        swings_taken.push(bands[node.band as usize].node_of(node).swings - left);
    }
    Some(SavedLand {
        id: record.id,
        nodes_hash: save::nodes_hash(land.instance()),
        swings_taken,
        enemies_hash: save::enemies_hash(land.instance()),
        kills: record.kills.clone(),
        things: saved_island_things(world, Some(record.id)),
    })
}
