//! Open scenes and their files: no edit is lost to a discard, a checkout, a save or a crash.

use crate::{
    paint::{LAVA, sheet_tile, with_own_sheet},
    scene::tile_at,
    user::{PROJECT, User, in_editor, near_centre, on_screen, texts},
};
use driftlands::rules::Cell;
use driftlands_tests::Fixture;
use fyrox::{
    asset::ResourceData,
    core::{algebra::Vector2, futures::executor::block_on},
    graph::SceneGraph,
    gui::{message::KeyCode, test::UserInterfaceTestingExtension, text::Text},
    scene::tilemap::tileset::{TileSet, TileSetResource},
};
use fyroxed_base::{Editor, Message, Mode};
use std::{env, fs, path::Path, process, process::Command, thread};

const LAND: &str = "data/lands/volcano/land.rgs";
const MINE: [i32; 2] = [-3, 2];
const THEIRS: [i32; 2] = [3, -2];
const CHANGED: &str = "has changed on the disk, and you have unsaved edits";

/// Runs git in `folder`, and returns what it printed.
#[track_caller]
fn git_in(folder: &Path, line: &str) -> String {
    let ran = Command::new("git")
        .args(["-c", "user.name=A", "-c", "user.email=a@example.com"])
        .args(["-c", "commit.gpgsign=false", "-c", "core.autocrlf=false"])
        .args(line.split(' '))
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(ran.status.success(), "git {line}: {ran:?}");
    String::from_utf8(ran.stdout).unwrap()
}

#[track_caller]
fn git(line: &str) -> String {
    git_in(Path::new("."), line)
}

fn in_git() -> Fixture {
    let fixture = with_own_sheet();
    for line in ["init -b main", "add data/lands", "commit -m Base"] {
        git_in(fixture.root(), line);
    }
    fixture
}

fn has_lava(editor: &Editor, [x, y]: [i32; 2]) -> bool {
    tile_at(editor, "Ground", x, y) == sheet_tile(LAVA)
}

fn is_edited(editor: &Editor) -> bool {
    editor.scenes.current_scene_entry_ref().has_unsaved_changes
}

fn is_land_untouched() -> bool {
    git("status --porcelain data/lands/volcano").is_empty()
}

fn opens(user: &mut User) -> &mut User {
    user.clicks("volcano").has_open("volcano")
}

fn paints<'a>(user: &'a mut User, brush: &'static str, [x, y]: [i32; 2]) -> &'a mut User {
    user.clicks_exactly("Paint")
        .clicks_exactly(brush)
        .clicks_cell(x, y)
        .until("the stroke", |editor| is_edited(editor))
}

fn closes(user: &mut User, answer: &'static str) {
    user.presses_ctrl(KeyCode::KeyQ)
        .sees("There are unsaved changes")
        .clicks_exactly(answer);
}

/// Commits lava at `THEIRS` to the branch `theirs`, and goes back to `main`, which the scene follows.
fn makes_their_branch(user: &mut User) {
    paints(opens(user), "Lava", THEIRS)
        .presses_ctrl(KeyCode::KeyS)
        .sees("its cells exported")
        .then(|_| {
            git("checkout -b theirs");
            git("commit -am Theirs");
            git("checkout main");
        })
        .until("the checkout", |editor| !has_lava(editor, THEIRS))
        .has_open("volcano");
}

#[test]
fn discarded_edits_stay_discarded() {
    in_editor(in_git, |user| {
        closes(paints(opens(user), "Lava", MINE), "No");
        opens(user).then(|editor| {
            assert!(!has_lava(editor, MINE) && !is_edited(editor));
            assert_eq!(fs::read_dir(".lands-unsaved").unwrap().count(), 1);
        });
        user.presses_ctrl(KeyCode::KeyS)
            .sees("its cells exported")
            .then(|_| assert!(is_land_untouched()));
    });
}

#[test]
fn no_way_of_saving_overwrites_a_newer_file() {
    let script = |user: &mut User| {
        makes_their_branch(user);
        paints(user, "Lava", MINE).then(|_| _ = git("merge theirs"));
        let is_asked = |user: &mut User| {
            user.sees(CHANGED).clicks_exactly("Later").then(|editor| {
                assert!(is_land_untouched());
                assert!(has_lava(editor, MINE) && is_edited(editor));
                assert!(matches!(editor.mode, Mode::Edit));
            });
        };
        is_asked(user);
        is_asked(user.presses_ctrl(KeyCode::KeyS));
        is_asked(user.clicks_exactly("File").clicks("Save All"));
        is_asked(user.clicks("Export cells"));
        closes(user, "Yes");
        is_asked(user);
        user.then(|editor| editor.message_sender.send(Message::Exit { force: false }));
        is_asked(user.clicks_exactly("Yes"));
        user.then(builds_nothing);
        is_asked(user.clicks("Play this land"));
        is_asked(user.presses(KeyCode::F5));

        user.presses_ctrl(KeyCode::KeyS)
            .clicks_exactly("Merge")
            .until("the merge", |editor| has_lava(editor, THEIRS))
            .has_open("volcano")
            .then(|editor| assert!(has_lava(editor, MINE) && is_edited(editor)))
            .clicks("Export cells")
            .sees("its cells exported")
            .presses_ctrl(KeyCode::KeyQ);
        opens(user).then(|editor| {
            assert!(has_lava(editor, MINE) && has_lava(editor, THEIRS));
            fs::write("finished", "").unwrap();
        });
    };
    if let Some(fixture) = in_editor(in_git, script) {
        // An editor that had exited early would have passed.
        assert!(fixture.path("finished").exists());
    }
}

/// Makes Play run `git --version`, to build and as the game.
fn builds_nothing(editor: &mut Editor) {
    for profile in &mut editor.settings.build.profiles {
        profile.run_command.command = "git".into();
        profile.run_command.args = vec!["--version".into()];
        // If a build ends in the tick that began it, Fyrox never closes its modal window. It starts
        // one command a tick.
        profile.build_commands = vec![profile.run_command.clone(); 2];
    }
}

#[test]
fn a_conflict_is_named_for_the_user_to_decide() {
    in_editor(in_git, |user| {
        makes_their_branch(user);
        paints(user, "Lava", MINE);
        paints(user, "Water", THEIRS)
            .then(|_| _ = git("merge theirs"))
            .sees("what is painted at [3, -2]")
            .clicks_exactly("Merge, with theirs")
            .until("the merge", |editor| has_lava(editor, THEIRS))
            .then(|editor| assert!(has_lava(editor, MINE) && is_land_untouched()));
    });
}

#[test]
fn a_file_with_conflict_markers_is_never_saved_over() {
    in_editor(in_git, |user| {
        paints(opens(user), "Lava", MINE).then(|_| {
            let text = fs::read_to_string(LAND).unwrap();
            fs::write(LAND, text + "\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n").unwrap();
        });
        user.sees("has a git conflict")
            .clicks_exactly("Got it")
            .presses_ctrl(KeyCode::KeyS)
            .sees("Not saved.")
            .clicks_exactly("Got it");
        closes(user, "No");
        user.clicks("volcano").sees("Not opened.").then(|editor| {
            assert!(editor.scenes.is_empty());
            assert!(fs::read_to_string(LAND).unwrap().ends_with("theirs\n"));
        });
    });
}

#[test]
fn an_export_in_the_frame_of_a_stroke_saves_it() {
    let script = |user: &mut User| {
        opens(user).clicks_exactly("Paint").clicks_exactly("Lava");
        user.clicks_exactly("More");
        user.points_at_cell(MINE[0], MINE[1]).then(|editor| {
            let cell = on_screen(editor, Cell::new(MINE[0], MINE[1])).unwrap();
            let ui = editor.engine.user_interfaces.first_mut();
            let is_export = |text: &Text| text.text() == "Export cells";
            let export =
                (ui.traverse_iter(ui.root())).find(|(_, node)| node.cast().is_some_and(is_export));
            let export = near_centre(export.unwrap().1);
            ui.click(cell);
            ui.click(export);
        });
        user.sees("its cells exported").then(|editor| {
            assert!(has_lava(editor, MINE) && !is_edited(editor));
            assert!(!git(&format!("diff {LAND}")).is_empty());
        });
    };
    if let Some(fixture) = in_editor(in_git, script) {
        let checked = driftlands_tests::run(fixture.root(), "lands check --json").json();
        assert!(!checked.to_string().contains("cells.stale"), "{checked}");
    }
}

#[test]
fn a_crash_loses_no_edit() {
    const IS_TO_CRASH: &str = "DRIFTLANDS_TEST_CRASH";
    const CRASHED: i32 = 9;
    let crashed_project = || {
        let fixture = in_git();
        let first_editor = Command::new(env::current_exe().unwrap())
            .args(["--exact", thread::current().name().unwrap()])
            .env(PROJECT, fixture.root())
            .env(IS_TO_CRASH, "")
            .output()
            .unwrap();
        assert_eq!(
            first_editor.status.code(),
            Some(CRASHED),
            "{first_editor:?}"
        );
        assert!(!git_in(fixture.root(), "status --porcelain").contains(".lands-unsaved"));
        git_in(fixture.root(), "merge theirs");
        fixture
    };
    in_editor(crashed_project, |user| {
        if env::var_os(IS_TO_CRASH).is_some() {
            makes_their_branch(user);
            paints(user, "Lava", MINE)
                .until("the copy", |_| has_recovery_copy())
                .then(|_| process::exit(CRASHED));
        }
        user.sees("The editor stopped with unsaved edits")
            .clicks_exactly("Restore them")
            .has_open("volcano")
            .then(|editor| {
                assert!(has_lava(editor, MINE) && has_lava(editor, THEIRS) && is_edited(editor));
                assert!(has_recovery_copy() && is_land_untouched());
            })
            .clicks("Export cells")
            .sees("its cells exported")
            .then(|_| assert!(!has_recovery_copy()));
    });
}

fn has_recovery_copy() -> bool {
    let mut files = fs::read_dir(".lands-unsaved")
        .into_iter()
        .flatten()
        .flatten();
    files.any(|file| file.path().extension().is_some_and(|it| it == "unsaved"))
}

#[test]
fn a_change_with_no_event_is_seen_on_gaining_the_focus() {
    in_editor(Fixture::meadow, |user| {
        // The system reports nothing in `data/` of a write through a link that is outside it.
        user.sees("No scene is open")
            .then(|_| fs::hard_link("data/land-dock.json", "link.json").unwrap())
            .then(|editor| editor.focused = false)
            .then(|_| fs::write("link.json", "{").unwrap())
            .then(|editor| editor.focused = true)
            .sees("land-dock.json cannot be used");
    });
}

#[test]
fn an_idle_editor_stays_awake_until_a_change_is_loaded() {
    in_editor(Fixture::meadow, |user| {
        let is_awake = |editor: &Editor| {
            let plugin = editor.plugins.get::<driftlands_editor::LandsPlugin>();
            fyroxed_base::plugin::EditorPlugin::is_in_preview_mode(plugin, editor)
        };
        user.sees("ok")
            .until("idleness", move |editor| !is_awake(editor))
            .then(|_| fs::write("data/land-dock.json", "{").unwrap())
            .until("the change", move |editor| {
                let is_loaded = texts(editor).iter().any(|it| it.contains("cannot be used"));
                assert!(is_loaded || is_awake(editor));
                is_loaded
            });
    });
}

#[test]
fn an_edited_tile_set_is_merged_with_its_newer_file() {
    const FILE: &str = "data/lands/meadow/tiles.tileset";
    fn tile_set(editor: &Editor) -> TileSetResource {
        block_on(editor.engine.resource_manager.request(FILE)).unwrap()
    }
    fn add_page(set: &mut TileSet, at: [i32; 2]) {
        let page = set.pages[&Vector2::zeros()].clone();
        set.pages.insert(at.into(), page);
    }
    let script = |user: &mut User| {
        user.clicks("meadow").has_open("meadow").then(|editor| {
            let ours = tile_set(editor);
            let mut theirs = ours.data_ref().clone();
            add_page(&mut theirs, THEIRS);
            theirs.save(Path::new("theirs.tileset")).unwrap();
            add_page(&mut ours.data_ref(), MINE);
            ours.data_ref().change_flag.set();
        });
        user.clicks("Findings")
            .then(|_| fs::rename("theirs.tileset", FILE).unwrap())
            .sees("your edits were merged into it")
            .until("both pages", |editor| {
                let set = tile_set(editor);
                let pages = &set.data_ref().pages;
                [MINE, THEIRS]
                    .iter()
                    .all(|&at| pages.contains_key(&Vector2::from(at)))
            });
    };
    in_editor(|| Fixture::meadow().without_spare_lands(), script);
}
