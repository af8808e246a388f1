//! The buttons of the findings about kinds.

use crate::user::{User, in_editor, texts};
use driftlands::rules::{
    Cell,
    defs::{Object, Property},
};
use driftlands_tests::Fixture;
use fyrox::gui::message::KeyCode;
use std::path::Path;

fn stops_seeing(user: &mut User, words: &'static str) {
    user.until(words, move |editor| {
        !texts(editor).iter().any(|text| text.contains(words))
    });
}

#[test]
fn misspelt_names_are_mended_by_their_buttons_with_undo() {
    let project = || {
        let fixture = Fixture::meadow().without_spare_lands();
        let chest = r#"{"version": 1, "is": "object", "properties": {"lair": {"type": "text"}}}"#;
        fixture.write("data/kinds/chest.json", chest);
        fixture.pipeline().declare_kinds(&[]).unwrap();
        fixture.paint("meadow", |land| {
            let mut hoard = Object::new("hoard", "chset", Cell::new(0, 0));
            let cave = Property::Text("cave".into());
            hoard.properties.insert("liar".into(), cave);
            land.objects.push(hoard);
        });
        fixture.export();
        fixture.edit_template("meadow", |land| land.enemies.kinds[0].kind = "carb".into());
        fixture
    };
    let script = |user: &mut User| {
        user.clicks("meadow").has_open("meadow").clicks("Findings");
        stops_seeing(user.clicks("Make it crab"), "'carb'");
        user.presses_ctrl(KeyCode::KeyZ).sees("'carb'");
        stops_seeing(user.presses_ctrl(KeyCode::KeyY), "'carb'");
        user.clicks("Make it chest")
            .clicks("Call it lair")
            .sees("Nothing is wrong")
            .presses_ctrl(KeyCode::KeyZ)
            .sees("'liar'")
            .presses_ctrl(KeyCode::KeyY)
            .sees("Nothing is wrong")
            .presses_ctrl(KeyCode::KeyS)
            .sees("its cells exported");
    };
    if let Some(fixture) = in_editor(project, script) {
        crate::assert_passes(&fixture);
    }
}

#[test]
fn a_button_declares_the_kinds_in_use_with_undo() {
    let is_declared = || Path::new("data/kinds/crab.json").exists();
    let project = || Fixture::meadow().without_spare_lands();
    in_editor(project, |user| {
        user.clicks("meadow").has_open("meadow").clicks("Findings");
        stops_seeing(user.clicks("Declare the kinds in use"), "declares no kinds");
        user.then(move |_| assert!(is_declared()))
            .presses_ctrl(KeyCode::KeyZ)
            .sees("declares no kinds")
            .then(move |_| assert!(!is_declared()));
    });
}
