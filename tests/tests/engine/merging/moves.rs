//! Merges in which a side made, renamed or removed a land, whose files git takes for another's.

use super::Repository;

/// A project with the land `aa`. `is_set_up` gives it the merge driver.
fn with_a_land(is_set_up: bool) -> Repository {
    let repository = Repository::meadow();
    repository
        .0
        .write(".gitignore", "/target\n/.lands-removed\n");
    run_all(&repository, &["new aa"]);
    if is_set_up {
        run_all(&repository, &["git-setup"]);
    }
    repository.commit();
    repository
}

fn run_all(repository: &Repository, lines: &[&str]) {
    for line in lines {
        repository.lands(line).ends_with(0);
    }
}

fn add_tag(repository: &Repository) {
    let prefab = String::from_utf8(repository.0.read("data/lands/aa/land.rgs")).unwrap();
    let tagged = prefab.replacen("Tag[Value<str:\"\">", "Tag[Value<str:\"mine\">", 1);
    repository.0.write("data/lands/aa/land.rgs", tagged);
}

fn has_tag(repository: &Repository, land: &str) -> bool {
    let prefab = repository.0.read(&format!("data/lands/{land}/land.rgs"));
    String::from_utf8(prefab).unwrap().contains("\"mine\"")
}

#[test]
fn an_edit_of_a_removed_land_stays_out_of_a_new_one() {
    for is_set_up in [false, true] {
        let repository = with_a_land(is_set_up);
        repository.branch(add_tag, |it| run_all(it, &["remove aa", "new bb"]));
        let merged = repository.git("merge other");
        assert!(!is_set_up || merged.code == Some(1), "{merged:?}");
        let asked = repository.lands("resolve").ends_with(1).stdout;
        assert!(asked.contains("which one side removed"), "{asked}");
        repository.lands("resolve --theirs").ends_with(0);
        repository.git("diff --exit-code other").ends_with(0);
        repository.lands("resolve").ends_with(0);
    }
}

#[test]
fn an_edit_follows_its_land_when_a_new_one_takes_the_name() {
    for is_set_up in [false, true] {
        let repository = with_a_land(is_set_up);
        repository.branch(add_tag, |it| run_all(it, &["rename aa cc", "new aa"]));
        repository.git("merge other");
        repository.lands("resolve").ends_with(0);
        assert!(has_tag(&repository, "cc"));
        assert!(!has_tag(&repository, "aa"));
        repository.assert_is_sound();
    }
}

#[test]
fn a_land_that_each_side_renamed_keeps_one_name() {
    let repository = with_a_land(false);
    let ours = |it: &Repository| {
        add_tag(it);
        run_all(it, &["rename aa bb"]);
    };
    repository.branch(ours, |it| run_all(it, &["rename aa cc"]));
    repository.git("merge other").ends_with(1);
    let asked = repository.lands("resolve").ends_with(1).stdout;
    assert!(asked.contains("which each side renamed"), "{asked}");
    repository.lands("resolve --theirs").ends_with(0);
    assert!(has_tag(&repository, "cc"));
    assert!(!repository.0.path("data/lands/bb").exists());
    repository.assert_is_sound();
}

#[test]
fn a_name_that_each_side_used_goes_to_one_land() {
    let repository = with_a_land(false);
    let make = |it: &Repository| run_all(it, &["new bb"]);
    repository.branch(make, make);
    repository.git("merge other").ends_with(1);
    let asked = repository.lands("resolve").ends_with(1).stdout;
    assert!(asked.contains("which each side made"), "{asked}");
    repository.lands("resolve --theirs").ends_with(0);
    repository.git("diff --exit-code other").ends_with(0);
}

#[test]
fn work_done_after_a_merge_is_kept() {
    let repository = with_a_land(false);
    repository.branch(add_tag, |it| run_all(it, &["rename aa cc", "new aa"]));
    repository.git("merge --no-commit other");
    let edit_and_resolve = |prefab: &str| {
        let text = String::from_utf8(repository.0.read(prefab)).unwrap();
        let edited = text.replacen("Tag[Value<str:\"\">", "Tag[Value<str:\"later\">", 1);
        repository.0.write(prefab, &edited);
        repository.git("add data").ends_with(0);
        let ran = repository.lands("resolve");
        assert!(repository.0.read(prefab) == edited.as_bytes(), "{prefab}");
        ran
    };
    let refused = edit_and_resolve("data/lands/cc/land.rgs").stderr;
    assert!(refused.contains("was edited after git merged"), "{refused}");
    std::fs::remove_file(repository.0.path("data/lands/cc/land.rgs")).unwrap();
    repository.lands("resolve").ends_with(0);
    assert!(has_tag(&repository, "cc"));
    edit_and_resolve("data/lands/aa/land.rgs").ends_with(0);
}

#[test]
fn a_land_that_loses_its_new_name_keeps_the_old_one() {
    let repository = with_a_land(false);
    repository.branch(
        |it| run_all(it, &["rename aa bb"]),
        |it| run_all(it, &["new bb"]),
    );
    repository.git("merge other").ends_with(1);
    repository.lands("resolve --theirs");
    repository
        .git("diff --exit-code other -- data/lands")
        .ends_with(0);
}
