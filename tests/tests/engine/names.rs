//! Names that a system reserves, and names that a terminal would obey.

use driftlands_tests::{Fixture, Running, command, run};
use std::fs;

/// It would clear the screen, and start a line that a CI service obeys.
const FORGED: &str = "x\u{1b}[2J\n::error::forged";

#[test]
fn no_new_land_gets_a_name_that_windows_reserves() {
    let fixture = Fixture::meadow().without_spare_lands();
    for line in ["new con", "new lpt1 --from meadow", "rename meadow nul"] {
        let said = run(fixture.root(), &format!("lands {line}")).ends_with(1);
        assert!(said.stderr.contains("Windows reserves"), "{said:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_project_that_has_a_reserved_name_opens_with_a_warning() {
    let fixture = Fixture::meadow().without_spare_lands();
    fs::rename(
        fixture.path("data/lands/meadow"),
        fixture.path("data/lands/aux"),
    )
    .unwrap();
    fixture.replace("data/lands/aux/template.json", "land/meadow", "land/aux");
    fixture.edit_config(|config| {
        config.pool[0].template = "aux".into();
        config.starting_templates.clear();
    });
    fixture.write_sprite_kind("con");
    let findings = fixture.pipeline().check().unwrap();
    let mut rules = Vec::from_iter(findings.iter().map(|it| (&*it.rule, it.is_error())));
    rules.sort();
    assert_eq!(rules, [("kind.name", false), ("template.name", false)]);
    driftlands::Project::open(fixture.root()).unwrap();
}

#[test]
fn a_name_cannot_forge_a_line() {
    let fixture = Fixture::meadow().without_spare_lands();
    fixture.edit_config(|config| config.pool[0].template = FORGED.into());
    let lines: [&[&str]; 5] = [
        &["lands", "check"],
        &["lands", "timetable", "--seed", "1", "--cycles", "1"],
        &["lands", "remove", FORGED],
        &["executor", "--headless"],
        &["executor", "--headless", "--project", FORGED],
    ];
    for line in lines {
        let mut program = command(line[0], fixture.root());
        let ran = Running::spawn(program.args(&line[1..])).wait().ends_with(1);
        let said = ran.stdout + &ran.stderr;
        assert!(
            said.contains(r"x\u001b[2J\u000a::error::forged"),
            "{line:?}: {said}"
        );
        assert!(
            !said.contains('\u{1b}') && !said.contains("\n::"),
            "{line:?}: {said}"
        );
    }
}
