//! The one way to edit a project: prepare, apply under the lock, and take back.

use driftlands::rules::defs::{self, Cells, paths};
use driftlands_pipeline::{Applied, EditLock, Error, Settings, Transaction};
use driftlands_project as project;
use driftlands_tests::Fixture;

pub fn apply(fixture: &Fixture, transaction: Transaction) -> Result<Applied, Error> {
    EditLock::take(fixture.root())?.apply(transaction)
}

/// Sets a land's weight as the Settings tab does.
pub fn set_weight(fixture: &Fixture, id: &str, weight: u32) -> Result<Applied, Error> {
    let (_, transaction) = Settings::prepare(fixture.root(), id, |land| land.weight = weight)?;
    apply(fixture, transaction)
}

#[test]
fn a_land_that_fits_no_pier_is_not_pooled() {
    let fixture = Fixture::new(|config| config.pool.retain(|entry| *entry.template != *"crag"));
    let file = paths::cells("crag");
    let mut cells: Cells = project::read_definition(fixture.root(), &file).unwrap();
    cells.docks.clear();
    fixture.write(&file, defs::to_json(&cells));
    let before = fixture.files("data");

    let refusal = set_weight(&fixture, "crag", 2).unwrap_err().to_string();
    assert!(refusal.contains("No dock of it faces a pier"), "{refusal}");
    assert!(fixture.files("data") == before);
}

#[test]
fn settings_can_be_taken_back() {
    let fixture = Fixture::sample();
    let before = fixture.files("data");
    let applied = set_weight(&fixture, "crag", 9).unwrap();
    let after = fixture.files("data");
    assert!(after != before);

    apply(&fixture, applied.undo()).unwrap();
    assert!(fixture.files("data") == before);
    apply(&fixture, applied.redo()).unwrap();
    assert!(fixture.files("data") == after);
}

#[test]
fn an_undo_never_loses_a_later_edit() {
    let fixture = Fixture::sample();
    let first = set_weight(&fixture, "crag", 9).unwrap();
    set_weight(&fixture, "meadow", 7).unwrap();
    let before = fixture.files("data");

    let refusal = apply(&fixture, first.undo()).unwrap_err().to_string();
    assert!(refusal.contains(paths::CONFIG), "{refusal}");
    assert!(fixture.files("data") == before);
}
