//! Projects that are at one of the documented limits, or at a tenth of it.

use crate::{Fixture, rectangle};
use driftlands::{
    Project,
    prelude::*,
    rules::{
        Host, Side,
        defs::{self, Object, PoolEntry, Seconds, paths},
        harness::sample_sources,
        limits,
    },
};
use driftlands_pipeline::scaffold;
use driftlands_project::layers::GROUND;
use driftlands_sample_rules::Saved;

/// When every land docks, in world time.
pub const DOCK_MS: u64 = 1_000;
/// When they have all gone again.
pub const EVICT_MS: u64 = 5_000;
/// The save that the project's world starts from.
pub const SAVE: &str = "world.save";

const LAND: &str = "meadow";
/// Cells from one socket to the next, where there are several.
const SOCKET_SPACING: i32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// On each of 16 lands.
    Enemies,
    /// The game's own.
    Entities,
    Objects,
    Nodes,
    /// Each has a small land.
    Sockets,
    Templates,
    Cells,
    Values,
    /// The project is the smallest. Whoever runs it adds the players.
    Players,
}

impl Limit {
    pub const ALL: [Self; 9] = [
        Self::Enemies,
        Self::Entities,
        Self::Objects,
        Self::Nodes,
        Self::Sockets,
        Self::Templates,
        Self::Cells,
        Self::Values,
        Self::Players,
    ];

    pub fn most(self) -> usize {
        match self {
            Self::Enemies => limits::ENEMIES as usize,
            Self::Entities => limits::GAME_ENTITIES,
            Self::Objects => limits::OBJECTS,
            Self::Nodes => limits::NODES as usize,
            Self::Sockets => limits::SOCKETS,
            Self::Templates => limits::TEMPLATES,
            Self::Cells => (limits::LAND_SIDE_CELLS as usize).pow(2),
            Self::Values => limits::VALUES,
            Self::Players => limits::PLAYERS,
        }
    }

    pub fn tenth(self) -> usize {
        self.most().div_ceil(10)
    }

    /// A project with `count` of what this limits, and little else.
    pub fn project(self, count: usize) -> Fixture {
        let fixture = Fixture::meadow().without_spare_lands();
        for kind in ["driftwood", "chest", "campfire"] {
            fixture.write_sprite_kind(kind);
        }
        let sockets = match self {
            Self::Enemies => limits::SOCKETS,
            Self::Sockets => count,
            _ => 1,
        };
        add_sockets(&fixture, sockets);
        let side = match self {
            Self::Cells => count.isqrt() as i32,
            Self::Objects | Self::Nodes => 200,
            _ => 24,
        };
        self.paint_land(&fixture, side, count);
        fixture.export();
        if self == Self::Templates {
            add_templates(&fixture, count);
        }
        self.write_save(&fixture, count);
        fixture
    }

    /// A square land, with its dock in the middle of its south side.
    fn paint_land(self, fixture: &Fixture, side: i32, count: usize) {
        let (enemies, nodes, objects) = match self {
            Self::Enemies => (count, 4, 0),
            Self::Nodes => (3, count, 0),
            Self::Objects => (3, 4, count),
            _ => (3, 4, 0),
        };
        let low = -side / 2;
        let high = low + side - 1;
        let inland = rectangle([low + 1, low + 3], [high - 1, high - 1]);
        let spawns: Vec<Cell> = inland.clone().take(enemies).collect();
        let rest = inland.skip(enemies);
        let candidates = rest.clone().take(nodes).collect();
        let docks: Vec<Cell> = rectangle([-1, low], [1, low]).collect();
        fixture.paint(LAND, |land| {
            land.layers.truncate(1);
            land.layer(GROUND).tiles.clear();
            land.paint(GROUND, 0, rectangle([low, low], [high, high]));
            let markers = scaffold::marker_layers(&[("shore", candidates)], &spawns, &docks);
            land.layers.extend(markers);
            let apart = rest
                .skip(nodes)
                .filter(|cell| cell.x % 2 == 0 && cell.y % 2 == 0);
            for (index, cell) in apart.take(objects).enumerate() {
                let mut chest = Object::new(format!("c{index}"), "chest", cell);
                chest.solid = true;
                land.objects.push(chest);
            }
        });
        fixture.edit_template(LAND, |template| {
            template.enemies.count = enemies as u32;
            template.node_counts = [("shore".into(), nodes as u32)].into();
            template.scatter_counts.clear();
        });
    }

    /// A game that starts its world with the entities or the values that this limits.
    pub fn game(self, count: usize) -> Stocked {
        Stocked {
            entities: if self == Self::Entities { count } else { 0 },
            values: if self == Self::Values { count } else { 0 },
        }
    }

    fn write_save(self, fixture: &Fixture, count: usize) {
        let game = self.game(count);
        let project = Project::open(fixture.root()).unwrap();
        let mut host = Host::new(project.definitions().clone(), game, &HostOptions::default());
        host.tick(0);
        fixture.write(SAVE, host.try_save().unwrap().to_bytes());
    }
}

/// Makes home a strip with `count` sockets along its north side, and the tide short.
fn add_sockets(fixture: &Fixture, count: usize) {
    fixture.paint_home(|home| {
        home.layer(GROUND).tiles.clear();
        let ground = rectangle([-2, -20], [limits::SOCKETS as i32 * SOCKET_SPACING, 0]);
        home.paint(GROUND, 0, ground);
    });
    fixture.edit_config(|config| {
        config.budget_mb = 128;
        config.bands.truncate(1);
        config.tide.period_seconds = Seconds(60.0);
        config.tide.preload_lead_seconds = Seconds(1.0);
        config.tide.window_seconds = Seconds(3.5);
        config.tide.eviction_grace_seconds = Seconds(0.5);
        config.sockets = vec![config.sockets[0].clone(); count];
        for (index, socket) in (0..).zip(&mut config.sockets) {
            socket.side = Side::North;
            socket.anchor = Cell::new(SOCKET_SPACING * index, 0);
            socket.deposit = Cell::new(SOCKET_SPACING * index, -1);
            socket.offset_seconds = Seconds(DOCK_MS as f64 / 1000.0);
        }
    });
}

/// Puts small lands in the pool until it has `count`. They are all alike, so one export serves.
fn add_templates(fixture: &Fixture, count: usize) {
    let mut template = sample_sources().lands[LAND].template.clone().unwrap();
    template.node_counts.retain(|band, _| band == "shore");
    let ids: Vec<String> = (1..count).map(|index| format!("isle{index}")).collect();
    for id in &ids {
        template.key = format!("land/{id}");
        fixture.write(&paths::template(id), defs::to_json(&template));
        fixture.paint_as(id, LAND, |land| {
            land.layers
                .retain(|layer| layer.name != "Candidates_inland");
        });
        if *id == ids[0] {
            fixture.export();
        } else {
            fixture.write(&paths::cells(id), fixture.read(&paths::cells(&ids[0])));
        }
    }
    fixture.edit_config(|config| {
        for id in &ids {
            config.pool.push(PoolEntry::new(id.as_str().into(), 1));
        }
    });
}

/// Fills a new world, for the sample game to resume.
pub struct Stocked {
    entities: usize,
    values: usize,
}

impl Game for Stocked {
    type Command = ();
    type Replicated = ();
    type Saved = Saved;

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn started(&mut self, turn: &mut Turn<Self>, _: Start) {
        for cell in rectangle([0, -20], [500, -2]).take(self.entities) {
            turn.spawn(Spawn::new("campfire", None, cell.centre()).saved())
                .unwrap();
        }
        for index in 0..self.values as u64 {
            turn.set(PlayerId(index), Key::new("score"), &index)
                .unwrap();
        }
    }

    fn save(&self) -> Saved {
        Saved::V1(Default::default())
    }

    fn restore(&mut self, _: Saved) {}
}
