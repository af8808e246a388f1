//! Setting and removing values.

use super::*;

const FIRST: DockingId = DockingId {
    socket: 0,
    cycle: 0,
    epoch: 0,
};

#[test]
fn a_map_by_cell_gets_an_entry() {
    const DEPTHS: Key<BTreeMap<(i32, i32), f32>> = Key::new("depths");
    let folder = saved(&play(None, |turn| {
        turn.set(Owner::World, DEPTHS, &BTreeMap::from([((1, 2), 0.5)]))
    }));
    edit(
        &folder,
        r#"--set world depths {"$map":[[[1,2],0.5],[[3,4],5]]}"#,
    )
    .ends_with(0);
    let depths = BTreeMap::from([((1, 2), 0.5), ((3, 4), 5.0)]);
    let read = world(&resume(&folder)).try_value(Owner::World, DEPTHS);
    assert_eq!(read, Ok(Some(depths)));
}

#[test]
fn an_integer_is_a_float_where_the_save_has_one() {
    let folder = village();
    let potion = r#"{"Potion":{"strength":4,"doses":1}}"#;
    let bag = format!(r#"{{"weight":5,"items":[{potion},{{"Wood":2}}],"in_hand":null}}"#);
    let flags = format!(
        "--set {} bag {bag} --set {} speed -7",
        owner(ANN),
        owner(BOB)
    );
    edit(&folder, &flags).ends_with(0);

    let play = resume(&folder);
    let potion = Item::Potion {
        strength: 4.0,
        doses: 1,
    };
    let bag = Bag {
        weight: 5.0,
        items: vec![potion, Item::Wood(2)],
        in_hand: None,
    };
    assert_eq!(world(&play).value(ANN, BAG), Some(bag));
    assert_eq!(world(&play).value(BOB, SPEED), Some(-7.0));
}

#[test]
fn an_owner_with_no_values_can_get_one() {
    let folder = village();
    let shown = show(&folder);
    let fire = shown["entities"][0]["owner"].as_str().unwrap();
    let newcomer = PlayerId(0x1234_5678_9abc_def0);
    let mut flags = String::from("--set-game 9");
    for owner in ["world", "docking:0.0.0", fire, &owner(newcomer)] {
        flags += &format!(" --set {owner} note 8");
    }
    edit(&folder, &flags).ends_with(0);

    let play = resume(&folder);
    let fire = world(&play).entities_of_kind("campfire")[0].id;
    for owner in [Owner::World, FIRST.into(), fire.into(), newcomer.into()] {
        assert_eq!(world(&play).value(owner, NOTE), Some(8));
    }
    assert_eq!(play.host().game().day, Some(9));
}

#[test]
fn a_private_value_is_edited_by_its_viewer() {
    let folder = village();
    let flags = format!(
        "--remove-private world note {} --set-private world note {} 1",
        id(BOB),
        id(ANN)
    );
    edit(&folder, &flags).ends_with(0);
    let play = resume(&folder);
    let seen = [ANN, BOB].map(|viewer| world(&play).private_value(Owner::World, NOTE, viewer));
    assert_eq!(seen, [Some(1), None]);
    assert_eq!(world(&play).value(Owner::World, NOTE), None);
}
