//! Declared kinds, and bands that have several kinds of node.

use crate::{
    things_util::{self, Scripted, crag, in_tick, restart},
    util::*,
};
use driftlands_rules::{
    LandInstance, Sources,
    defs::{BandNode, Kind, Property, parse},
    harness::{Harness, sample_sources},
    prelude::*,
};
use std::sync::Arc;

fn declare(sources: &mut Sources, id: &str, properties: &str) {
    let json = format!(r#"{{"version": 1, "is": "object", "properties": {{{properties}}}}}"#);
    let kind: Kind = parse("kind.json", json.as_bytes()).unwrap();
    sources.kinds.insert(id.into(), Some(kind));
}

fn start(edit: impl FnOnce(&mut Sources)) -> Harness<Scripted> {
    let options = HostOptions::new(1, Some(HOST_PLAYER));
    let definitions = things_util::definitions(edit);
    let mut play = Harness::new(definitions, Scripted::default(), &options);
    play.run_for(DOCK_MS + 100);
    play
}

#[test]
fn an_objects_properties_fall_back_on_its_kinds() {
    let play = start(|sources| {
        let properties = r#""gold": {"type": "number", "default": 10}, "lock": {"type": "text", "default": "iron"}"#;
        declare(sources, "chest", properties);
        let own = &mut crag(sources).objects[0].properties;
        own.insert("gold".into(), Property::Number(99.0));
    });
    let world = play.machine(HOST).world();
    let chest = world.object(ObjectId::new(Some(FIRST), "hoard")).unwrap();
    assert_eq!(chest.number("gold"), Some(99.0));
    assert_eq!(chest.text("lock"), Some("iron"));
    assert_eq!(world.kind("chest").unwrap().number("gold"), Some(10.0));
    assert!(world.kind("door").is_none());
}

#[test]
fn a_guest_must_agree_on_a_kind_but_not_on_its_art() {
    let gold = |amount: u32| {
        move |sources: &mut Sources| {
            let property = format!(r#""gold": {{"type": "number", "default": {amount}}}"#);
            declare(sources, "chest", &property);
        }
    };
    let mut play = start(gold(10));
    let cheat = play.join_with(GUEST_PLAYER, things_util::definitions(gold(11)));
    let mut redrawn = play.definitions().to_sources();
    let chest = redrawn.kinds.get_mut("chest").unwrap().as_mut().unwrap();
    chest.art = Some("chest.png".into());
    let artist = play.join_with(PlayerId(3), Arc::new(redrawn.validate().unwrap()));
    play.run_for(100);
    let message = &failure(&play, cheat).message;
    assert!(message.contains("in kind chest."), "{message}");
    assert!(play.client_mut(artist).is_welcomed());
}

#[test]
fn a_declaration_that_disagrees_with_itself_is_an_error() {
    for (property, words) in [
        (r#"{"type": "number", "default": "3"}"#, "default is text"),
        (r#"{"type": "number", "choices": ["a"]}"#, "only text has"),
        (r#"{"type": "text", "kind": "door"}"#, "only a link has"),
        (
            r#"{"type": "object", "default": {"object": "a"}}"#,
            "no default",
        ),
        (
            r#"{"type": "text", "default": "clam", "choices": ["calm"]}"#,
            "Did you mean `calm`?",
        ),
    ] {
        let mut sources = sample_sources();
        declare(&mut sources, "chest", &format!(r#""it": {property}"#));
        let findings = sources.validate().unwrap_err();
        assert_eq!(findings[0].file.as_deref(), Some("data/kinds/chest.json"));
        assert!(findings[0].message.contains(words), "{findings:?}");
    }
}

#[test]
fn another_kind_of_node_moves_nothing_and_comes_by_its_weight() {
    let definitions = sample_sources().validate().unwrap();
    let land = definitions.land("crag").unwrap();
    let mut config = definitions.config().clone();
    config.bands[0].weight = 3;
    config.bands[0].others.push(BandNode::new("gold", 8, 1));
    let mut gold = 0;
    for seed in 0..1000 {
        let draw = |bands| LandInstance::new(bands, &land.template, &land.cells, seed);
        let (before, mut after) = (draw(&definitions.config().bands), draw(&config.bands));
        for node in &mut after.nodes {
            gold += usize::from(config.node_of(node).unwrap().kind == "gold");
            node.variety = 0;
        }
        assert_eq!(before, after);
    }
    // A quarter of the shore's 4,000 nodes.
    assert!((900..1100).contains(&gold), "{gold}");
}

#[test]
fn a_node_has_the_swings_of_its_kind_through_a_restart() {
    let with_gold = |sources: &mut Sources| {
        let shore = &mut sources.config.as_mut().unwrap().bands[0];
        shore.others.push(BandNode::new("gold", 8, u32::MAX));
    };
    let mut play = start(with_gold);
    let swings = |play: &Harness<Scripted>| play.machine(HOST).world().lands()[0].swings().to_vec();
    assert_eq!(swings(&play), [8, 8, 8, 8, 1, 1]);
    in_tick(&mut play, |turn| turn.regrow(FIRST, 0)).unwrap();
    let (play, warnings) = restart(&play, Scripted::default(), with_gold);
    assert_eq!((swings(&play), warnings), (vec![8, 8, 8, 8, 1, 1], vec![]));
}
