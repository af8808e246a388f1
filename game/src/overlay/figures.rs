//! The lines of F3.

use super::name_of;
use crate::Driftlands;
use driftlands_rules::{DockingId, EntityKind, Game, Owner, ValueId, World};
use driftlands_server::link_text;
use fyrox::engine::GraphicsContext;

const MOST_LINKS: usize = 8;
const MOST_VALUES: usize = 200;
const BYTES_PER_MB: f64 = 1024.0 * 1024.0;

pub fn slots<G: Game>(lands: &Driftlands<G>) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(machine) = lands.machine() {
        for slot in machine.slots() {
            let docking = slot.docking();
            let place = docking_text(docking.id);
            lines.push(format!("{place}: {} {:?}", docking.template, slot.state()));
        }
    }
    lines
}

pub fn links<G: Game>(lands: &Driftlands<G>) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(link) = lands.link_to_host() {
        lines.push(format!("Host: {}", link_text(&link)));
    }
    for status in lands.players().take(MOST_LINKS) {
        if let Some(link) = lands.link_to(&status) {
            let name = name_of(lands, status.player);
            lines.push(format!("{name}: {}", link_text(&link)));
        }
    }
    lines
}

pub fn machine<G: Game>(lands: &Driftlands<G>, graphics: &GraphicsContext) -> Vec<String> {
    let ledger = lands.ledger();
    let megabytes = lands.resident_bytes() as f64 / BYTES_PER_MB;
    let resources = ledger.resident_resources;
    let mut lines = vec![
        format!(
            "Holds: {}    Loads in flight: {}",
            ledger.holds, ledger.loads_in_flight
        ),
        format!("Resident: {megabytes:.1} MB in {resources} resources"),
        format!(
            "Colliders: {}    Enemies: {}",
            ledger.land_colliders, ledger.enemies
        ),
    ];
    if let GraphicsContext::Initialized(graphics) = graphics {
        let statistics = graphics.renderer.get_statistics();
        lines.push(format!(
            "Draw calls: {}    Frames a second: {}",
            statistics.geometry.draw_calls, statistics.frames_per_second
        ));
    }
    if let Some(world) = lands.world() {
        lines.push(format!("Seed: {}", world.schedule().seed()));
    }
    lines
}

/// The game's values as this machine has them.
pub fn values<G: Game>(lands: &Driftlands<G>) -> Vec<String> {
    let Some(world) = lands.world() else {
        return Vec::new();
    };
    // A world can have thousands. What is cut off should not be the player's own.
    let own = lands.local_player().map(Owner::Player);
    let mut ids = Vec::from_iter(world.value_ids());
    ids.sort_by_key(|id| match id.owner() {
        owner if Some(owner) == own => 0,
        Owner::World | Owner::Session => 1,
        Owner::Player(player) if world.player(player).is_some() => 2,
        _ => 3,
    });
    let shown = ids.iter().take(MOST_VALUES);
    let mut lines = Vec::from_iter(shown.map(|id| value_line::<G>(world, id)));
    if ids.len() > MOST_VALUES {
        lines.push(format!("and {} more", ids.len() - MOST_VALUES));
    }
    lines
}

fn value_line<G: Game>(world: &World, id: &ValueId) -> String {
    let owner = match id.owner() {
        Owner::World => "world".to_owned(),
        Owner::Session => "session".to_owned(),
        Owner::Player(player) => G::player_name(world, player),
        Owner::Docking(docking) => docking_text(docking),
        owner @ (Owner::Template(_) | Owner::TemplateObject(_)) => world.lasting_name(owner),
        Owner::Object(object) => world
            .object(object)
            .map_or(String::new(), |it| it.definition().id.clone()),
        Owner::Entity(id) => match world.entity(id).map(|entity| entity.kind) {
            Some(EntityKind::Player(player)) => G::player_name(world, player),
            _ => format!("{} {}", world.kind_of(id).unwrap_or("entity"), id.0),
        },
        other => format!("{other:?}"),
    };
    let viewer = match id.viewer() {
        Some(viewer) => format!(" (private to {})", G::player_name(world, viewer)),
        None => String::new(),
    };
    let json = world.value_preview(id).unwrap_or_default();
    format!("{owner} · {}{viewer} = {json}", id.name())
}

fn docking_text(id: DockingId) -> String {
    format!("socket {} cycle {}", id.socket, id.cycle)
}
