//! `lands` as git's merge driver.

use super::{LAND, Repository};
use driftlands::rules::Cell;
use driftlands_pipeline::EditLock;

fn set_up() -> Repository {
    let repository = Repository::meadow();
    repository.lands("git-setup").ends_with(0);
    repository.commit();
    repository
}

#[test]
fn git_merges_alone_while_the_project_is_locked() {
    let repository = set_up();
    repository.branch_with_chests();
    let lock = EditLock::take(repository.0.root()).unwrap();
    repository.git("merge other").ends_with(0);
    drop(lock);
    repository.assert_has_both_chests();
}

#[test]
fn git_rebases_alone() {
    let repository = set_up();
    repository.branch_with_chests();
    repository.git("rebase other").ends_with(0);
    repository.assert_has_both_chests();
}

#[test]
fn a_real_conflict_is_left_for_resolve() {
    let repository = set_up();
    let mark = |it: &Repository, tile| {
        it.paint(|land| land.paint("Candidates_inland", tile, [Cell::new(0, 1)]));
    };
    repository.branch(|it| mark(it, 2), |it| mark(it, 3));
    let said = repository.git("merge other").ends_with(1).stderr;
    assert!(said.contains("the cell [0, 1] of"), "{said}");
    repository.lands("check").ends_with(1);
    repository.lands("resolve").ends_with(1);
    repository.lands("resolve --ours").ends_with(0);
    repository
        .git(&format!("diff --exit-code HEAD {LAND}"))
        .ends_with(0);
}

#[test]
fn a_missing_program_loses_nothing() {
    let repository = set_up();
    repository.0.replace(".git/config", "/lands'", "/cleaned'");
    repository.branch_with_chests();
    repository.git("merge other").ends_with(1);
    repository.lands("resolve").ends_with(0);
    repository.assert_has_both_chests();
}

#[test]
fn setting_up_twice_changes_nothing() {
    let repository = set_up();
    repository.lands("git-setup").ends_with(0);
    repository.git("diff --exit-code").ends_with(0);
}
