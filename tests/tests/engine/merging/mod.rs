//! Two branches of one project, merged by real git.

mod driver;
mod moves;
mod resolve;
mod scenes;

use driftlands::rules::{Cell, defs::Object};
use driftlands_tests::{Fixture, Ran, Sketch, run};
use serde_json::Value;
use std::process::Command;

const LAND: &str = "data/lands/meadow/land.rgs";
const CELLS: &str = "data/lands/meadow/cells.json";
const CONFIG: &str = "data/land-dock.json";

struct Repository(Fixture);

impl Repository {
    fn of(fixture: Fixture) -> Self {
        fixture.write(".gitignore", "/target\n");
        let repository = Self(fixture);
        repository.git("init -q -b main").ends_with(0);
        repository.commit();
        repository
    }

    fn meadow() -> Self {
        Self::of(Fixture::meadow().without_spare_lands())
    }

    fn git(&self, line: &str) -> Ran {
        let output = Command::new("git")
            .args(["-c", "user.name=A", "-c", "user.email=a@example.com"])
            .args(line.split(' '))
            .current_dir(self.0.root())
            .env("GIT_CONFIG_GLOBAL", self.0.path("no config"))
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_EDITOR", "true")
            .output()
            .unwrap();
        Ran {
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into(),
            stderr: String::from_utf8_lossy(&output.stderr).into(),
        }
    }

    fn lands(&self, line: &str) -> Ran {
        run(self.0.root(), &format!("lands {line}"))
    }

    fn commit(&self) {
        self.git("add -A").ends_with(0);
        self.git("commit -q -m Edit").ends_with(0);
    }

    /// Commits `theirs` on the branch `other`, and `ours` on `main`.
    fn branch(&self, ours: impl FnOnce(&Self), theirs: impl FnOnce(&Self)) {
        self.git("switch -q -c other").ends_with(0);
        theirs(self);
        self.commit();
        self.git("switch -q main").ends_with(0);
        ours(self);
        self.commit();
    }

    fn paint(&self, edit: impl FnOnce(&mut Sketch)) {
        self.0.paint("meadow", edit);
        self.0.export();
    }

    /// Each side makes a cell of ground at one corner, and a chest with the same id.
    fn branch_with_chests(&self) {
        self.branch(|it| it.add_chest(1), |it| it.add_chest(-1));
    }

    fn add_chest(&self, sign: i32) {
        self.paint(|land| {
            land.paint("Ground", 1, [Cell::new(3 * sign, 20)]);
            let mut chest = Object::new("chest", "chest", Cell::new(sign, sign));
            chest.solid = false;
            land.objects.push(chest);
        });
    }

    /// The work of [`branch_with_chests`](Self::branch_with_chests) is all there, and in git's index.
    fn assert_has_both_chests(&self) {
        let cells = self.0.json(CELLS);
        let objects = cells["objects"].as_array().unwrap();
        let ids = Vec::from_iter(objects.iter().map(|object| &object["id"]));
        assert_eq!(ids, [&Value::from("chest"), &Value::from("chest_2")]);
        assert_ne!(objects[0]["cell"], objects[1]["cell"]);
        self.assert_is_sound();
    }

    fn assert_is_sound(&self) {
        self.git("diff --exit-code").ends_with(0);
        self.lands("check").ends_with(0);
    }
}
