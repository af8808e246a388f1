//! `lands resolve`, with no set-up of git.

use super::{CELLS, CONFIG, LAND, Repository};
use driftlands::rules::Cell;
use driftlands_tests::Fixture;
use serde_json::json;
use std::path::Path;

#[test]
fn a_merge_keeps_both_objects() {
    let repository = Repository::meadow();
    repository.branch_with_chests();
    repository.git("merge other").ends_with(1);
    let said = repository.lands("resolve").ends_with(0).stdout;
    assert!(said.contains("Theirs is now `chest_2`"), "{said}");
    repository.assert_has_both_chests();
    repository.git("commit --no-edit").ends_with(0);
    let said = repository.lands("resolve").ends_with(0).stdout;
    assert!(said.contains("nothing to resolve"), "{said}");
}

#[test]
fn a_rebase_keeps_both_objects() {
    let repository = Repository::meadow();
    repository.branch_with_chests();
    repository.git("rebase other").ends_with(1);
    repository.lands("resolve").ends_with(0);
    repository.git("rebase --continue").ends_with(0);
    repository.assert_has_both_chests();
}

#[test]
fn a_stash_keeps_both_objects() {
    let repository = Repository::meadow();
    repository.add_chest(-1);
    repository.git("stash").ends_with(0);
    repository.add_chest(1);
    repository.commit();
    repository.git("stash pop").ends_with(1);
    repository.lands("resolve").ends_with(0);
    repository.assert_has_both_chests();
}

#[test]
fn a_side_is_asked_for_only_where_both_changed() {
    let repository = Repository::meadow();
    let edit = |repository: &Repository, tile: u16| {
        repository.paint(|land| {
            land.paint("Ground", 1, [Cell::new(0, 20)]);
            land.paint("Candidates_inland", tile, [Cell::new(0, 1)]);
        });
        repository.0.edit_config(|config| {
            config.pool[0].weight = 10 + u32::from(tile);
            config.bands[usize::from(tile) - 2].swings = 9;
        });
    };
    repository.branch(|it| edit(it, 2), |it| edit(it, 3));
    repository.git("merge other").ends_with(1);
    let before = repository.0.files("data");
    let asked = repository.lands("resolve --json").ends_with(1).json();
    let expected = json!([
        { "file": CONFIG, "place": "`pool.meadow.weight`" },
        { "file": LAND, "place": "the cell [0, 1] of Candidates_inland" },
    ]);
    assert_eq!(asked["conflicts"], expected);
    assert!(repository.0.files("data") == before);

    repository.lands("resolve --theirs").ends_with(0);
    let config = repository.0.json(CONFIG);
    assert_eq!(config["pool"][0]["weight"], 13);
    assert_eq!(config["bands"][0]["swings"], 9);
    assert_eq!(config["bands"][1]["swings"], 9);
    repository.assert_is_sound();
}

#[test]
fn a_released_project_gains_a_land_from_each_side() {
    let fixture = Fixture::empty();
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("released/v2/project/data");
    for (file, bytes) in Fixture::files_in(&released) {
        fixture.write(&format!("data/{}", file.display()), bytes);
    }
    let repository = Repository::of(fixture);
    let edit = |repository: &Repository, id: &str, from: &str, to: &str| {
        repository.lands(&format!("new {id}")).ends_with(0);
        repository.0.replace("data/lands/keep/land.rgs", from, to);
    };
    repository.branch(
        |it| edit(it, "north", "R<u8:6>", "R<u8:7>"),
        |it| edit(it, "south", "G<u8:44>", "G<u8:45>"),
    );
    repository.git("merge other").ends_with(1);
    repository.lands("resolve").ends_with(0);
    let config = String::from_utf8(repository.0.read(CONFIG)).unwrap();
    for id in ["north", "south"] {
        assert!(config.contains(&format!("\n    {{\"template\": \"{id}\"")));
    }
    let keep = String::from_utf8(repository.0.read("data/lands/keep/land.rgs")).unwrap();
    assert!(keep.contains("R<u8:7>G<u8:45>"));
    repository.assert_is_sound();
}

#[test]
fn a_removed_land_is_settled_whole() {
    let repository = Repository::of(Fixture::new(|_| {}));
    let remove = |it: &Repository| drop(it.lands("remove meadow").ends_with(0));
    repository
        .0
        .write(".gitignore", "/target\n/.lands-removed\n");
    repository.commit();
    repository.branch(remove, |it| it.add_chest(1));
    repository.git("merge other").ends_with(1);
    let asked = repository.lands("resolve").ends_with(1).stdout;
    assert!(asked.contains("the whole land, which one side removed"));
    repository.lands("resolve --theirs").ends_with(0);
    assert_eq!(repository.0.json(CELLS)["objects"][0]["id"], "chest");
    repository
        .git("diff --exit-code other -- data/lands")
        .ends_with(0);
}

#[test]
fn sockets_keep_their_lands_when_renumbered() {
    let repository = Repository::of(Fixture::new(|_| {}));
    repository.branch(
        |it| it.0.edit_config(|config| _ = config.sockets.remove(0)),
        |it| {
            it.0.edit_config(|config| config.pool[2].sockets = Some(vec![2]));
        },
    );
    // Git sees no conflict, and leaves the land at the south pier in place of the west one.
    repository.git("merge other").ends_with(0);
    repository.lands("resolve").ends_with(0);
    assert_eq!(repository.0.json(CONFIG)["pool"][2]["sockets"], json!([1]));
    repository.assert_is_sound();
}

#[test]
fn a_file_mended_by_hand_is_kept() {
    let repository = Repository::meadow();
    let weigh = |it: &Repository, weight| it.0.edit_config(|config| config.pool[0].weight = weight);
    repository.branch(|it| weigh(it, 20), |it| weigh(it, 40));
    repository.git("merge other").ends_with(1);
    repository.git("checkout --ours data").ends_with(0);
    weigh(&repository, 30);
    repository.lands("resolve").ends_with(0);
    assert_eq!(repository.0.json(CONFIG)["pool"][0]["weight"], 30);
}

#[test]
fn check_refuses_a_node_that_its_parent_has_lost() {
    let fixture = Fixture::meadow();
    let [first, second] = [1, 2].map(|index| format!("Item1[Index<u32:{index}>"));
    fixture.replace(LAND, &second, &first);
    let said = driftlands_tests::run(fixture.root(), "lands check").ends_with(1);
    assert!(said.stdout.contains("mixed up"), "{said:?}");
}
