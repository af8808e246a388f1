//! The invariants of the game's own objects, entities, values and messages.

use crate::{
    game::GatheringGame,
    things::{CHART, GOLD, HEALTH, NAME_PLATE, OPEN, PURSE, SHOT, ThingRecords, WHISPER},
};
use driftlands_rules::{Ledger, Message, ValueId, prelude::*};
use std::collections::BTreeMap;

/// Checks the host's world against what the game has recorded.
pub fn check_host(world: &World, game: &GatheringGame) {
    let records = &game.records.things;
    check_objects(world, records);
    check_saved_entities(world, records);
    for (&player, &gold) in &records.gold {
        let found = [
            world.value(player, GOLD),
            world.private_value(player, PURSE, player),
        ];
        assert_eq!(found, [Some(gold); 2], "saved things: gold of {player:?}");
    }

    let lands = world.lands().iter();
    let lands: BTreeMap<_, _> = lands.map(|land| (land.id(), land.is_closed())).collect();
    assert_eq!(game.lands, lands, "hooks: what has docked, closed and left");
}

/// Checks what must hold on any machine, however far behind it is.
pub fn check_machine(world: &World, ledger: &Ledger) {
    for land in world.lands() {
        assert_eq!(
            world.value(land.id(), NAME_PLATE),
            Some(land.id()),
            "whole: a land came without its values"
        );
    }
    let mut docking_values = 0;
    for id in world.value_ids() {
        let (has_owner, land) = match id.owner() {
            Owner::Docking(land) => (world.land(land).is_some(), Some(land)),
            Owner::Object(object) => (world.object(object).is_some(), object.land()),
            Owner::Entity(entity) => (world.entity(entity).is_some(), None),
            _ => (true, None),
        };
        assert!(has_owner, "owners: {id:?} outlived its owner");
        docking_values += usize::from(land.is_some());
    }
    let mut game_entities = 0;
    for entity in world.entities() {
        if let EntityKind::Spawned { land } = entity.kind {
            let has_land = land.is_none_or(|land| world.land(land).is_some());
            assert!(has_land, "owners: {entity:?} outlived its land");
            game_entities += 1;
        }
    }
    assert_eq!(
        (ledger.game_entities, ledger.docking_values),
        (game_entities, docking_values),
        "ledger: it miscounts the game's things"
    );
}

/// Checks that a client has nothing that is another player's alone.
pub fn check_privacy(world: &World, player: PlayerId) {
    for id in world.value_ids() {
        assert!(is_visible(id, player), "privacy: {player:?} has {id:?}");
    }
}

/// Checks that a machine has heard each shot once and in order, and nobody else's whisper. One that
/// has reconnected may have missed some.
pub fn check_messages(messages: &[Message], player: Option<PlayerId>, has_reconnected: bool) {
    let mut last_shot = None;
    for message in messages {
        if let Some(shot) = message.read(SHOT) {
            let is_next =
                last_shot.is_none_or(|last| shot == last + 1 || has_reconnected && shot > last);
            assert!(is_next, "messages: shot {shot} came after {last_shot:?}");
            last_shot = Some(shot);
        } else {
            assert_eq!(message.read(WHISPER), player, "privacy: a whisper strayed");
        }
    }
}

/// Checks a client that has had all that the host has sent it.
pub fn check_agreement(host: &World, client: &World, player: PlayerId) {
    let visible = host.value_ids().filter(|id| is_visible(id, player));
    assert!(
        client.value_ids().eq(visible),
        "agreement: the values of {player:?}"
    );
    assert_eq!(client.values(GOLD), host.values(GOLD), "agreement: gold");
    assert_eq!(
        client.values(HEALTH),
        host.values(HEALTH),
        "agreement: health"
    );
    assert!(
        client.passable_objects().eq(host.passable_objects()),
        "agreement: the doors of {player:?}"
    );
    assert_eq!(client.is_paused(), host.is_paused(), "agreement: the pause");
}

/// Checks the one large value. It is slow to read, so do it once a run.
pub fn check_chart(world: &World, records: &ThingRecords) {
    let chart = world.value(Owner::World, CHART);
    let byte = chart.as_ref().map(|chart| chart[0]);
    assert_eq!(byte, records.chart, "saved things: the chart");
    let is_whole = chart.is_none_or(|chart| chart.iter().all(|&each| Some(each) == byte));
    assert!(is_whole, "whole: the chart is of two drawings");
}

fn is_visible(id: &ValueId, player: PlayerId) -> bool {
    id.viewer().is_none_or(|viewer| viewer == player)
}

fn check_objects(world: &World, records: &ThingRecords) {
    let lands = world.lands().iter().map(|land| Some(land.id()));
    for land in lands.chain([None]) {
        for object in world.objects(land) {
            let id = object.id();
            assert_eq!(
                world.value(id, OPEN).is_some(),
                records.opened_chests.contains(&id),
                "chests: {object:?}"
            );
            assert_eq!(
                object.is_solid(),
                object.definition().solid && !records.open_doors.contains(&id),
                "doors: {object:?}"
            );
        }
    }
}

fn check_saved_entities(world: &World, records: &ThingRecords) {
    let mut bosses = BTreeMap::new();
    let mut fires = BTreeMap::new();
    for entity in world.entities() {
        match world.kind_of(entity.id) {
            Some("boss") => {
                bosses.insert(entity.id, world.value(entity.id, HEALTH).unwrap_or(0));
            }
            Some("fire") => {
                fires.insert(entity.id, entity.pose.at.cell());
            }
            _ => {}
        }
    }
    assert_eq!(bosses, records.bosses, "saved things: the bosses");
    assert_eq!(fires, records.fires, "saved things: the fires");
}
