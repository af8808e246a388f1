//! Mistakes, copies and locks: an edit loses nothing.

use super::*;

#[test]
fn each_edit_keeps_a_copy_to_go_back_to() {
    let folder = village();
    let original = folder.read("world.save");
    let set = format!("--json --set {} note 50", owner(BOB));
    assert_eq!(edit(&folder, &set).json()["copy"], "world.save.old1");
    let second_day = resume(&folder).host().try_save().unwrap();
    folder.write("world.save", second_day.to_bytes());
    let removed = edit(&folder, &format!("--remove {} note", owner(BOB)));
    assert!(removed.stdout.contains("kept as world.save.old2"));

    assert_eq!(world(&resume(&folder)).value(BOB, NOTE), None);
    folder.write("world.save", folder.read("world.save.old2"));
    assert_eq!(world(&resume(&folder)).value(BOB, NOTE), Some(50));
    assert_eq!(folder.read("world.save.old1"), original);
}

#[test]
fn a_mistake_changes_nothing() {
    let folder = village();
    let before = folder.files("");
    let [ann, bob] = [ANN, BOB].map(id);
    let long = "k".repeat(65);
    let deep = "[".repeat(300) + &"]".repeat(300);
    for (mistake, hint) in [
        ("--set wrld note 1".to_owned(), "Did you mean `world`?"),
        ("--set docking:0.1.0 note 1".into(), "`docking:0.0.0`?"),
        (format!("--set {ann} note 1"), "Did you mean `player:aaaa"),
        ("--set object:home/chest note 1".into(), "--new"),
        ("--set world sped 1".into(), "Did you mean `speed`?"),
        (format!("--remove player:{ann} bga"), "Did you mean `bag`?"),
        ("--remove world note".into(), "private to bbbb"),
        (format!("--forget {}", &ann[1..]), &ann),
        ("--forget bbbb2222bbbb2223".into(), &bob),
        ("--set player:bbbb2222bbbb2223 note 1".into(), &bob),
        (format!("--move-player {ann} bbbb2222bbbb2223"), &bob),
        (format!("--move-player {ann} {ann}"), "already"),
        (format!("--forget {}", id(CAL)), "no player"),
        (format!("--set world {long} 1"), "64 bytes"),
        ("--set world note hello".into(), "double quotes"),
        ("--set world note 1e999".into(), "too large"),
        (r#"--set world note {"a":1,"a":2}"#.into(), "twice"),
        (r#"--set world note {"$byte":"00"}"#.into(), "`$bytes`?"),
        (r#"--set world note {"$bytes":"0é"}"#.into(), "two hex"),
        (format!("--set world note {deep}"), "too deeply"),
        ("--set world note @missing.json".into(), "missing.json"),
    ] {
        let ran = edit(
            &folder,
            &format!("--set player:{ann} speed 9 {mistake} --json"),
        );
        let findings = ran.ends_with(1).json();
        let message = findings["findings"][0]["message"].as_str().unwrap();
        assert!(message.contains(hint), "{mistake}: {message}");
        assert!(folder.files("") == before, "{mistake}");
    }
    edit(&folder, "--new").ends_with(2);
}

#[test]
fn a_name_that_is_no_typo_can_be_insisted_on() {
    let folder = village();
    edit(
        &folder,
        "--new --set world note2 1 --set object:home/chest note 2",
    )
    .ends_with(0);
    let values = &show(&folder)["values"];
    assert_eq!(values[1]["key"], "note2");
    assert_eq!(values[2]["owner"], "object:home/chest");
}

#[test]
fn a_wrong_path_leaves_nothing_behind() {
    let folder = folder_with(&VERSION_2[..100]);
    folder.write("world.save.bak", VERSION_2);
    let before = folder.files("");
    for file in ["wrold.save", "new/world.save", "world.save", "."] {
        for line in [format!("show {file}"), format!("edit {file} --forget-past")] {
            let ran = run(folder.root(), &format!("lands save {line}")).ends_with(1);
            assert!(ran.stderr.contains(&format!("] {file}: ")), "{ran:?}");
        }
    }
    assert!(folder.files("") == before && !folder.path("new").exists());
}

#[test]
fn a_hosted_world_is_shown_but_not_edited() {
    let folder = village();
    let hosted = SaveFile::open(folder.path("world.save")).unwrap();
    let before = folder.read("world.save");
    assert_eq!(show(&folder)["game"], 3);
    let refused = edit(&folder, "--set-game 4 --json").ends_with(1).json();
    assert_eq!(refused["findings"][0]["rule"], "save.locked");
    assert_eq!(folder.read("world.save"), before);
    drop(hosted);
    edit(&folder, "--set-game 4").ends_with(0);
}
