//! Picks what the local player's swing would hit or use.

use crate::{
    Lands,
    rules::{
        Command, REACH,
        buildings::Building,
        chests, enemies,
        inventory::{self, KEY},
        levers,
    },
};
use driftlands::prelude::*;

/// A little less than the reach, so that the host also finds the target within reach.
const AIM_RANGE: f32 = REACH - 0.1;
/// An enemy is drawn at most this far from its latest known position.
const DRAWING_LAG: f32 = 1.0;

/// What a target is, and so what a swing would do to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Fight,
    Harvest,
    OpenChest,
    PullLever,
    Unlock { has_key: bool },
    Build(&'static Building),
}

/// Something that can be hit or used.
#[derive(Clone, Debug)]
pub struct Target {
    pub purpose: Purpose,
    pub position: Point,
    /// The land that it is on, or `None` at home.
    pub land: Option<DockingId>,
    pub command: Command,
}

impl Target {
    /// The nearest enemy in range of `player`, who is at `position`, or else the nearest other target.
    pub fn in_reach(lands: &Lands, player: PlayerId, position: Point) -> Option<Self> {
        let mut targets = Self::around(lands, player, position, AIM_RANGE + DRAWING_LAG);
        targets.retain(|target| target.position.distance(position) <= AIM_RANGE);
        targets
            .into_iter()
            .min_by_key(|target| target.purpose != Purpose::Fight)
    }

    /// The targets within `radius` of `position` that are on the same island, nearest first.
    pub fn around(lands: &Lands, player: PlayerId, position: Point, radius: f32) -> Vec<Self> {
        let Some(world) = lands.world() else {
            return Vec::new();
        };
        let land = world.land_under(position);
        if land.is_some_and(Land::is_closed) {
            return Vec::new();
        }
        let things = world.near(position, radius).into_iter();
        things
            .filter_map(|thing| Self::of(lands, world, player, thing))
            .filter(|target| target.land == land.map(Land::id))
            .collect()
    }

    /// Whether a bot would swing at it. A bot never builds, and so never changes the pool.
    pub fn suits_a_bot(&self) -> bool {
        !matches!(
            self.purpose,
            Purpose::Build(_) | Purpose::Unlock { has_key: false }
        )
    }

    fn of(lands: &Lands, world: &World, player: PlayerId, thing: Thing) -> Option<Self> {
        match thing {
            Thing::Entity(id) => {
                let enemy = world
                    .entity(id)
                    .filter(|entity| enemies::is_living_enemy(world, entity))?;
                Some(Self {
                    purpose: Purpose::Fight,
                    // The player aims at where the enemy is drawn.
                    position: lands.pose_of(id)?.at,
                    land: enemy.pose.on,
                    command: Command::Attack(id),
                })
            }
            Thing::Node { land, index } => {
                let docked = world
                    .land(land)
                    .filter(|docked| docked.swings()[usize::from(index)] > 0)?;
                Some(Self {
                    purpose: Purpose::Harvest,
                    position: docked.node_position(index.into())?,
                    land: Some(land),
                    command: Command::Harvest(index),
                })
            }
            Thing::Object(id) => {
                let object = world.object(id)?;
                Some(Self {
                    purpose: purpose_of(world, player, &object)?,
                    position: object.centre(),
                    land: id.land(),
                    command: Command::Use(id),
                })
            }
            _ => None,
        }
    }
}

fn purpose_of(world: &World, player: PlayerId, object: &PlacedObject) -> Option<Purpose> {
    match object.kind() {
        chests::CHEST if !chests::is_open(world, object.id()) => Some(Purpose::OpenChest),
        chests::GATE if object.is_solid() => Some(Purpose::Unlock {
            has_key: inventory::count(&inventory::of(world, player), KEY) > 0,
        }),
        _ if levers::door_of(object).is_some() => {
            (!levers::is_pulled(world, object.id())).then_some(Purpose::PullLever)
        }
        _ => Building::on(object)
            .filter(|building| !building.is_built(world))
            .map(Purpose::Build),
    }
}
