//! A project's id outlasts whatever becomes of home's files.

use crate::edits::{apply, set_weight};
use driftlands::{Project, rules::defs::paths};
use driftlands_pipeline::{LandArt, LandStatus, prepare_project_id, world::WorldEdit};
use driftlands_tests::{Fixture, Running, run};

const HOME_META: &str = "data/home/home.rgs.meta";
const OTHER_META: &str = r#"(resource_id: "11111111-2222-4333-8444-555555555555")"#;

pub fn id_of(fixture: &Fixture) -> String {
    Project::open(fixture.root()).unwrap().stamp().id.clone()
}

fn pin_id(fixture: &Fixture) {
    apply(fixture, prepare_project_id(fixture.root())).unwrap();
}

/// A project as the release left it, with no id in its config.
fn released() -> Fixture {
    Fixture::new(|config| config.project_id = None)
}

#[test]
fn with_no_key_the_id_is_that_of_home() {
    let fixture = released();
    fixture.write(HOME_META, OTHER_META);
    assert_eq!(id_of(&fixture), "11111111-2222-4333-8444-555555555555");
}

#[test]
fn the_sample_has_its_released_id() {
    let fixture = Fixture::sample();
    fixture.remove(HOME_META);
    assert_eq!(id_of(&fixture), "432aca10-b34c-4476-9148-6bd0e0c1ac0c");
}

#[test]
fn each_new_project_draws_an_id() {
    let ids = [(); 2].map(|()| {
        let fixture = Fixture::empty();
        run(fixture.root(), "lands init . --driftlands file:///x").ends_with(0);
        fixture.write(HOME_META, OTHER_META);
        id_of(&fixture)
    });
    assert_ne!(ids[0], ids[1]);
}

#[test]
fn whatever_writes_the_config_pins_the_id() {
    let edits: [fn(&Fixture); 6] = [
        pin_id,
        |fixture| {
            let (art, status) = (LandArt::Starter, LandStatus::Published);
            fixture.pipeline().new_land("reef", &art, status).unwrap();
        },
        |fixture| fixture.pipeline().rename("crag", "cliff").unwrap(),
        |fixture| drop(fixture.pipeline().remove("crag").unwrap()),
        |fixture| drop(set_weight(fixture, "crag", 9).unwrap()),
        |fixture| {
            let edit = WorldEdit::SetBudgetMb(48).prepare(fixture.root(), None);
            apply(fixture, edit.unwrap().transaction).unwrap();
        },
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        let fixture = released();
        let id = id_of(&fixture);
        edit(&fixture);
        fixture.write(HOME_META, OTHER_META);
        assert_eq!(id_of(&fixture), id, "edit {index}");
    }
}

#[test]
fn a_lost_meta_can_still_be_restored() {
    let fixture = released();
    let id = id_of(&fixture);
    let meta = fixture.read(HOME_META);
    fixture.remove(HOME_META);
    pin_id(&fixture);
    set_weight(&fixture, "crag", 9).unwrap();
    fixture.write(HOME_META, meta);
    assert_eq!(id_of(&fixture), id);
}

#[test]
fn an_id_must_fit_a_folder() {
    let fixture = Fixture::meadow();
    for id in ["", "..", "a/b", "Reef", "nul", "com1", &"x".repeat(65)] {
        fixture.edit_config(|config| config.project_id = Some(id.into()));
        let findings = Project::open(fixture.root()).unwrap_err();
        assert_eq!(findings[0].rule, "config.project", "{id}");
        assert_eq!(findings[0].file.as_deref(), Some(paths::CONFIG));
    }
    fixture.edit_config(|config| config.project_id = Some("reef-game_2".into()));
    assert_eq!(id_of(&fixture), "reef-game_2");
}

#[test]
fn machines_need_not_agree_on_the_id() {
    let pinned = released();
    pin_id(&pinned);
    let line = "executor --headless --throwaway --host 127.0.0.1:0";
    let mut host = Running::start(pinned.root(), line);
    let invitation = host.line_with("invitation ");
    let unpinned = released();
    let join = format!("executor --headless --join {invitation}");
    Running::start(unpinned.root(), &join).line_with("PreloadStarted");
}
