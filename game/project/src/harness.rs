//! `Harness::for_project`. It is here because the rules read no file.

use crate::Project;
use driftlands_rules::{Finding, Game, HostOptions, harness::Harness};
use std::path::Path;

/// Gives [`Harness`] a constructor that reads a project, so that a game is tested on its own content.
///
/// ```
/// use driftlands_project::ForProject;
/// use driftlands_rules::{HostOptions, NoGame, PlayerId, harness::Harness};
///
/// let mut play = Harness::for_project("../..", NoGame, &HostOptions::new(7, None));
/// let guest = play.join(PlayerId(1));
/// play.run_for(1_000);
/// assert_eq!(play.machine(guest).local_player(), Some(PlayerId(1)));
/// ```
pub trait ForProject<G> {
    /// Hosts a new world of the project in `root`, the folder that holds `data/`, as
    /// [`Harness::new`] does. Cargo runs a test in its package's folder, so `root` is often `".."`.
    /// Drafts are left out, as in the game.
    ///
    /// # Panics
    /// If the game would not start on that project, with every finding.
    fn for_project(root: impl AsRef<Path>, game: G, options: &HostOptions) -> Self;
}

impl<G: Game> ForProject<G> for Harness<G> {
    #[track_caller]
    fn for_project(root: impl AsRef<Path>, game: G, options: &HostOptions) -> Self {
        match Project::open(root) {
            Ok(project) => {
                let options = project.complete_options(options);
                Self::new(project.definitions().clone(), game, &options)
            }
            Err(findings) => {
                let lines: Vec<String> = findings.iter().map(Finding::to_string).collect();
                panic!("the project cannot be played:\n{}", lines.join("\n"));
            }
        }
    }
}
