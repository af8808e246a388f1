//! The game that `lands init` wrote, with no window.
//!
//! A game plays the current folder and never returns, so each test runs itself again as a child process.

use fyrox::{engine::executor::Executor, plugin::Plugin};
use std::{env, path::Path, process::Command, thread};

/// Set in the child process.
const IS_GAME: &str = "DRIFTLANDS_TEST_STARTER";

/// In the child process it plays `game`, and says so when that has ended.
fn played(game: impl Plugin) -> bool {
    if env::var_os(IS_GAME).is_none() {
        return false;
    }
    let mut executor = Executor::new(None);
    driftlands::mount(&executor.resource_manager, driftlands::Project::folder());
    executor.add_plugin(game);
    executor.run();
    true
}

/// The running test as a child process in `project`. Further arguments are left to the game.
fn this_test_in(project: &Path) -> Command {
    let mut child = Command::new(env::current_exe().unwrap());
    child
        .args([
            "--exact",
            thread::current().name().unwrap(),
            "--nocapture",
            "--",
        ])
        .env(IS_GAME, "1")
        .current_dir(project);
    child
}

/// This game saves in the user's data folder, which a test can move only on Linux.
#[cfg(target_os = "linux")]
mod v2 {
    use super::{played, this_test_in};
    use crate::{
        v2_files::{self, expected, player},
        v2_starter::{Game, rules::LOOT},
    };
    use driftlands::rules::PlayerId;
    use driftlands_tests::{Fixture, Running};
    use fyrox::{
        core::{reflect::prelude::*, visitor::prelude::*},
        plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
    };

    /// The starter, printing the loot that its window's title would show.
    #[derive(Debug, Default, Visit, Reflect)]
    #[reflect(non_cloneable)]
    struct PrintsLoot {
        game: Game,
    }

    impl Plugin for PrintsLoot {
        fn register(&self, context: PluginRegistrationContext) -> GameResult {
            self.game.register(context)
        }

        fn init(&mut self, scene_path: Option<&str>, context: PluginContext) -> GameResult {
            self.game.init(scene_path, context)
        }

        fn update(&mut self, context: &mut PluginContext) -> GameResult {
            self.game.update(context)?;
            if let Some(lands) = &self.game.lands
                && let Some(machine) = lands.machine()
                && let Some(player) = machine.local_player()
                && machine.is_gate_open(0)
            {
                println!("Loot: {}", machine.world().value(player, LOOT).unwrap_or(0));
            }
            Ok(())
        }
    }

    /// Gives `user` the project's `file`, under the `name` that the starter looks for.
    fn give(project: &Fixture, user: &str, file: &str, name: &str) {
        let package = env!("CARGO_PKG_NAME");
        project.write(&format!("{user}/{package}/{name}"), project.read(file));
    }

    fn start(project: &Fixture, user: &str, arguments: &str) -> Running {
        let mut game = this_test_in(project.root());
        game.args(arguments.split_whitespace())
            .env("XDG_DATA_HOME", project.path(user));
        Running::spawn(&mut game)
    }

    fn released_loot(player: PlayerId) -> String {
        expected("starter.json")["world"]["players"][player.0.to_string()]["loot"].to_string()
    }

    #[test]
    fn a_new_world_docks_a_land() {
        if played(Game::default()) {
            return;
        }
        let project = v2_files::project();
        start(&project, "host", "").line_with(" LandActivated");
    }

    #[test]
    fn the_host_keeps_their_loot() {
        if played(PrintsLoot::default()) {
            return;
        }
        let project = v2_files::project();
        give(&project, "host", "starter.save", "world.save");
        let loot = start(&project, "host", "").line_with("Loot: ");
        assert_eq!(loot, released_loot(PlayerId(0)));
    }

    #[test]
    fn a_guest_comes_back_to_their_loot_with_the_old_code() {
        if played(PrintsLoot::default()) {
            return;
        }
        let project = v2_files::project();
        give(&project, "host", "starter.save", "world.save");
        give(&project, "host", "world.code", "world.code");
        give(&project, "guest", "guest.json", "identity.json");
        let mut host = start(&project, "host", "--host 127.0.0.1:0");
        let invitation = host.line_with("Friends join with: ");
        let code = String::from_utf8(project.read("world.code")).unwrap();
        assert!(invitation.ends_with(code.trim()), "{invitation}");

        let loot = start(&project, "guest", &invitation).line_with("Loot: ");
        assert_eq!(loot, released_loot(player("guest.json")));
    }
}
