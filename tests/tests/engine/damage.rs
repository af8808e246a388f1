//! Files that Fyrox's readers cannot cope with, and files as people really save them.

use crate::rules::check;
use driftlands::prefab::Layer;
use driftlands::rules::{Cause, Cell, tide::SplitMix64};
use driftlands_tests::{Fixture, run};
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        tilemap::{TileDefinitionHandle, TileMapBuilder},
    },
};

/// Damages `name` of meadow, and gives dunes a mistake that must still be found.
#[track_caller]
fn assert_damage_is_named(name: &str, words: &str, damage: impl FnOnce(Vec<u8>) -> Vec<u8>) {
    let file = format!("data/lands/meadow/{name}");
    let findings = check("prefab.dependency prefab.tag", words, |fixture| {
        fixture.write(&file, damage(fixture.read(&file)));
        fixture.paint("dunes", |land| land.tag = "");
    });
    assert!(
        findings
            .iter()
            .any(|finding| finding.file.as_ref() == Some(&file)),
        "{findings:#?}"
    );
}

#[test]
fn a_truncated_or_garbage_file_is_named() {
    let mut noise = SplitMix64::new(1);
    for name in ["land.rgs", "tiles.tileset", "atlas.png"] {
        assert_damage_is_named(name, name, |bytes| bytes[..bytes.len() / 2].to_vec());
        assert_damage_is_named(name, name, |_| {
            (0..4000).map(|_| noise.next_u64() as u8).collect()
        });
    }
}

#[test]
fn a_file_that_aborts_the_reader_is_named() {
    assert_damage_is_named("land.rgs", "nested too deeply", |_| {
        format!("FTAX:0;{}", "A[]{".repeat(1_000_000)).into()
    });
    // A binary file with one array, of 2^62 bytes.
    let array = [
        &b"FBAF\0\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\0"[..],
        &[21, 0, 1, 0, 0, 0],
        &(1_u64 << 62).to_le_bytes(),
    ]
    .concat();
    assert_damage_is_named("tiles.tileset", "crashed on it", |_| array);
}

#[test]
fn a_prefab_that_would_crash_the_editor_has_a_cause_that_says_so() {
    let file = "data/lands/meadow/land.rgs";
    let findings = check("prefab.dependency", "crashed on it", |fixture| {
        let text = String::from_utf8(fixture.read(file)).unwrap();
        fixture.write(
            file,
            text.replace("Item0[Index<u32:1>", "Item0[Index<u32:99>"),
        );
    });
    assert_eq!(findings[0].cause, Some(Cause::ReaderCrashed));
}

#[test]
fn a_byte_order_mark_is_named_where_fyrox_cannot_read_one() {
    assert_damage_is_named("land.rgs", "byte order mark", |bytes| {
        [&b"\xef\xbb\xbf"[..], &bytes].concat()
    });
}

#[test]
fn a_checkout_with_crlf_passes_and_packs_the_same() {
    let [clean, windows] = [(); 2].map(|()| Fixture::meadow().without_spare_lands());
    for (file, bytes) in windows
        .files("")
        .into_iter()
        .filter(|(file, _)| file.extension().unwrap() != "png")
    {
        let mark = if file.extension().unwrap() == "json" {
            "\u{feff}"
        } else {
            ""
        };
        windows.write(
            file.to_str().unwrap(),
            mark.to_owned() + &String::from_utf8(bytes).unwrap().replace('\n', "\r\n"),
        );
    }
    let [clean, windows] = [clean, windows].map(|fixture| {
        run(fixture.root(), "lands check").ends_with(0);
        fixture.read("target/lands/Land_meadow.pack")
    });
    assert!(clean == windows);
}

#[test]
fn erased_tiles_lose_no_others() {
    let mut graph = Graph::new();
    let map = TileMapBuilder::new(BaseBuilder::new()).build(&mut graph);
    let tiles = graph[map].tiles().unwrap().clone();
    // Each in a chunk of its own.
    for i in 0..40 {
        tiles.data_ref().set(
            Vector2::new(16 * i, 0),
            TileDefinitionHandle::new(0, 0, 0, -1),
        );
    }
    for i in (0..40).step_by(2) {
        tiles.data_ref().replace(Vector2::new(16 * i, 0), None);
    }
    assert!(
        tiles.data_ref().iter().count() < 20,
        "Fyrox has mended its iterator"
    );
    let mut cells: Vec<_> = Layer::read_all(&graph, graph.root())[0].cells().collect();
    cells.sort_by_key(|cell| cell.x);
    assert_eq!(
        cells,
        (1..40)
            .step_by(2)
            .map(|i| Cell::new(16 * i, 0))
            .collect::<Vec<_>>()
    );
}
