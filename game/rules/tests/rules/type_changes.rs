//! A value whose type changes between two versions of a game, with no migration declared.

use crate::{
    things_util::{Scripted, in_tick, restart, start},
    util::{GUEST_PLAYER, HOST},
};
use driftlands_rules::{harness::Harness, prelude::*};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{collections::BTreeMap, fmt::Debug, iter::from_fn};

trait Value: Serialize + DeserializeOwned + Clone + PartialEq + Debug + 'static {}
impl<T: Serialize + DeserializeOwned + Clone + PartialEq + Debug + 'static> Value for T {}

const ABSENT: PlayerId = PlayerId(77);
const WITNESS: Key<u32> = Key::new("witness");

const fn bag<T>() -> Key<T> {
    Key::new("bag")
}

/// A world that was saved with `value`, and has been opened again from the bytes.
fn reopened_with<T: Value>(value: T) -> Harness<Scripted> {
    let mut play = start(Scripted::default());
    in_tick(&mut play, move |turn| turn.set(ABSENT, bag(), &value)).unwrap();
    restart(&play, Scripted::default(), |_| {}).0
}

fn notices(play: &mut Harness<Scripted>) -> Vec<String> {
    from_fn(|| play.host_mut().poll_notice()).collect()
}

#[track_caller]
fn assert_reads_as<Old: Value, New: Value>(old: Old, new: New) -> Vec<String> {
    let mut play = reopened_with(old);
    let read = in_tick(&mut play, |turn| turn.world().value(ABSENT, bag()));
    assert_eq!(read, Some(new));
    notices(&mut play)
}

/// The next version can neither read `old` nor write `new` over it, and the first still has it.
#[track_caller]
fn assert_is_kept<Old: Value, New: Value>(old: Old, new: New, cause: &str) {
    let mut play = reopened_with(old.clone());
    let default = new.clone();
    in_tick(&mut play, move |turn| {
        let value = turn.world().value(ABSENT, bag()).unwrap_or(default);
        turn.set(ABSENT, WITNESS, &1).unwrap();
        turn.remove(ABSENT, bag::<New>());
        turn.set(ABSENT, bag(), &value).unwrap();
    });
    let blind = in_tick(&mut play, move |turn| turn.set(ABSENT, bag(), &new));
    assert!(matches!(blind, Err(Refusal::UnreadableValue(_))));

    let [notice] = &notices(&mut play)[..] else {
        panic!("the host is told once");
    };
    assert!(
        notice.contains("`bag` of player:000000000000004d"),
        "{notice}"
    );
    assert!(notice.contains(cause), "{notice}");
    let (play, _) = restart(&play, Scripted::default(), |_| {});
    let world = play.machine(HOST).world();
    assert_eq!(world.value(ABSENT, bag()), Some(old));
    assert_eq!(world.value(ABSENT, WITNESS), None);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Item {
    count: u32,
    price: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct GradedItem {
    price: u32,
    #[serde(default)]
    quality: u8,
    count: u32,
}

const ITEM: Item = Item {
    count: 20,
    price: 3,
};

const fn graded(quality: u8) -> GradedItem {
    GradedItem {
        price: 3,
        quality,
        count: 20,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Kind {
    Wood,
    Seeds,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum MoreKinds {
    Wood,
    Crystals,
    Seeds,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Versioned {
    V1(Vec<u32>),
}

#[test]
fn a_new_field_in_a_new_order_is_silent() {
    assert_eq!(assert_reads_as(vec![ITEM], vec![graded(0)]), [""; 0]);
}

#[test]
fn a_field_that_is_gone_is_named() {
    let notices = assert_reads_as(vec![graded(5)], vec![ITEM]);
    assert!(notices[0].contains("the field `0.quality`"), "{notices:?}");
}

#[test]
fn a_new_field_with_no_default_keeps_the_value() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Weighed {
        count: u32,
        weight: u32,
    }
    assert_is_kept(vec![ITEM], Vec::<Weighed>::new(), "missing field `weight`");
}

#[test]
fn an_inserted_variant_moves_no_other() {
    assert_reads_as(Kind::Seeds, MoreKinds::Seeds);
    assert_reads_as(MoreKinds::Seeds, Kind::Seeds);
    assert_is_kept(MoreKinds::Crystals, Kind::Wood, "variant `Crystals`");
}

#[test]
fn an_integer_keeps_its_number_in_any_type_that_holds_it() {
    assert_reads_as(300_u32, 300_i32);
    assert_reads_as(300_i32, 300_u32);
    assert_reads_as(300_u32, 300_u64);
    assert_is_kept(-300_i32, 0_u32, "negative");
    assert_is_kept(300_u32, 0_u8, "expected u8");
}

#[test]
fn wrapping_in_an_enum_keeps_the_value() {
    assert_is_kept(vec![20_u32], Versioned::V1(Vec::new()), "expected enum");
    assert_is_kept(Versioned::V1(vec![20]), Vec::<u32>::new(), "expected array");
    assert_is_kept(1_u32, Kind::Wood, "expected enum");
}

#[test]
fn a_tuple_of_another_length_keeps_the_value() {
    assert_is_kept((1_u8, 2_u8, 3_u8), (0_u8, 0_u8), "more items");
    assert_is_kept((1_u8, 2_u8), (0_u8, 0_u8, 0_u8), "invalid length");
}

#[test]
fn a_map_can_have_keys_of_any_type() {
    let by_cell = BTreeMap::from([((2, 3), ITEM)]);
    let graded = BTreeMap::from([((2, 3), graded(0))]);
    assert_reads_as(by_cell, graded);
    assert_reads_as(
        BTreeMap::from([(ABSENT, 1)]),
        BTreeMap::from([(ABSENT, 1_u64)]),
    );
}

#[test]
fn what_would_be_read_back_changed_is_refused() {
    let mut play = start(Scripted::default());
    let nested = in_tick(&mut play, |turn| turn.set(ABSENT, bag(), &Some(None::<u8>)));
    assert!(matches!(nested, Err(Refusal::Invalid(_))));
    assert_reads_as(vec![Some(1_u8), None], vec![Some(1_u8), None]);
}

#[test]
fn a_game_can_handle_an_unreadable_value_itself() {
    let mut play = reopened_with(Kind::Seeds);
    in_tick(&mut play, |turn| {
        let unreadable = turn.world().try_value(ABSENT, bag::<u32>()).unwrap_err();
        assert_eq!(unreadable.key, "bag");
        turn.remove(ABSENT, bag::<u32>());
        turn.set(ABSENT, bag(), &5_u32).unwrap();
    });
    assert_eq!(play.machine(HOST).world().value(ABSENT, bag()), Some(5));
    assert_eq!(notices(&mut play), [""; 0]);
}

#[test]
fn a_read_that_fails_on_a_client_reaches_the_host() {
    let mut play = reopened_with(Kind::Seeds);
    let guest = play.join(GUEST_PLAYER);
    play.run_for(100);
    assert_eq!(
        play.machine(guest).world().value(ABSENT, bag::<u32>()),
        None
    );
    play.run_for(100);
    let notices = notices(&mut play);
    assert!(
        notices[1].contains("reports: The value `bag`"),
        "{notices:?}"
    );
}
