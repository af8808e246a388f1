//! Saves of earlier versions of the format, and of the game.

use super::*;

const VERSION_1: &[u8] = include_bytes!("../../../../game/rules/tests/fixtures/v1.save");

/// A later version of [`Scripted`], whose notes are ten times as large.
struct Updated;

impl Game for Updated {
    type Command = ();
    type Replicated = ();
    type Saved = Option<u32>;

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn migrate(keys: &mut Migrations<Self>) {
        keys.key(NOTE).converted(|note: u32| note * 10);
    }

    fn save(&self) -> Option<u32> {
        None
    }

    fn restore(&mut self, _: Option<u32>) {}
}

#[test]
fn a_value_whose_conversion_failed_can_be_mended() {
    let folder = saved(&play(None, |turn| turn.set(ANN, Key::new("note"), &-1)));
    let folder = saved(&resume_as(&folder, Updated, None));
    let unconverted = json!({"$unconverted": [1, -1]});
    assert_eq!(show(&folder)["values"][0]["value"], unconverted);
    assert!(give_all_back(&folder).stdout.contains("changes nothing"));

    edit(&folder, &format!("--set {} note 4", owner(ANN))).ends_with(0);
    let play = resume_as(&folder, Updated, None);
    assert_eq!(world(&play).value(ANN, NOTE), Some(4));
}

#[test]
fn a_save_of_version_1_is_shown() {
    let shown = show(&folder_with(VERSION_1));
    let save = Save::from_bytes(VERSION_1).unwrap();
    assert_eq!(shown["seed"], save.seed().to_string());
    assert_eq!(shown["timeMs"], save.time_ms());
    assert!(shown["game"]["$unnamed"].is_string());
}

#[test]
fn a_save_of_version_2_is_edited() {
    let folder = folder_with(VERSION_2);
    let first = json!({"owner": "world", "key": "note", "value": {"$unnamed": "01"}});
    assert_eq!(show(&folder)["values"][0], first);
    assert!(give_all_back(&folder).stdout.contains("changes nothing"));
    edit(&folder, "--set world note 300").ends_with(0);
    edit(
        &folder,
        &format!("--move-player 0000000000000001 {}", id(ANN)),
    )
    .ends_with(0);

    let play = resume_as(&folder, Updated, None);
    assert_eq!(world(&play).value(Owner::World, NOTE), Some(3000));
    assert_eq!(world(&play).value(ANN, NOTE), Some(60));
    assert_eq!(world(&play).private_value(ANN, NOTE, ANN), Some(70));
    assert_eq!(folder.read("world.save.old1"), VERSION_2);
}

#[test]
fn a_save_of_version_2_does_not_know_who_is_past() {
    let folder = folder_with(VERSION_2);
    assert_eq!(show(&folder)["recentPlayers"], Value::Null);
    let refused = edit(&folder, "--forget-past").ends_with(1);
    assert!(refused.stderr.contains("does not record who was here last"));
}
