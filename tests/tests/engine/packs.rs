//! Building packs, and reading their bytes.

use driftlands::rules::{Mask, harness::sample_sources};
use driftlands_pipeline::{AtlasFormat, Error};
use driftlands_project::pack::{self, File};
use driftlands_tests::{Fixture, Heap, atlas, run};
use fyrox::resource::texture::{Texture, TexturePixelKind};
use proptest::{prelude::*, test_runner::RngSeed};
use std::ops::ControlFlow;

fn ground() -> Mask {
    sample_sources().lands["meadow"]
        .cells
        .clone()
        .unwrap()
        .walkable
}

fn unpacked(fixture: &Fixture) -> Vec<File> {
    pack::read(
        &fixture.read("target/lands/Land_meadow.pack"),
        "meadow",
        &ground(),
    )
    .unwrap()
}

fn contains_text(bytes: &[u8], text: &str) -> bool {
    bytes
        .windows(text.len())
        .any(|window| window == text.as_bytes())
}

#[test]
fn two_folders_and_two_processes_give_the_same_bytes() {
    let [first, second] = [(); 2].map(|()| {
        let fixture = Fixture::sample();
        run(fixture.root(), "lands pack --out out").ends_with(0);
        fixture.files("out")
    });
    assert!(first.len() > 3 && first == second);
}

#[test]
fn a_pack_is_binary_has_no_markers_and_keeps_rgba8_pixel_for_pixel() {
    let fixture = Fixture::meadow().without_spare_lands();
    run(fixture.root(), "lands pack").ends_with(0);
    let files = unpacked(&fixture);
    let names: Vec<_> = files
        .iter()
        .map(|file| file.path.trim_start_matches("data/lands/meadow/"))
        .collect();
    assert_eq!(
        names,
        [
            "land.rgs.tiles",
            "land.rgs",
            "atlas.png",
            "atlas.png.options",
            "tiles.tileset"
        ]
    );
    assert!(files[1].bytes.starts_with(b"FBAF") && files[4].bytes.starts_with(b"FBAF"));
    assert!(
        contains_text(&files[1].bytes, "Ground")
            && !contains_text(&files[1].bytes, "Candidates_")
            && !contains_text(&files[1].bytes, "Spawns")
    );
    let texture = Texture::load_from_memory(&files[2].bytes, Default::default()).unwrap();
    assert_eq!(
        (texture.pixel_kind(), texture.mip_count()),
        (TexturePixelKind::RGBA8, 1)
    );
    assert!(texture.data() == atlas("meadow", 64, 32).as_raw());
}

#[test]
fn bc3_is_encoded_at_pack_time_and_its_error_is_reported() {
    let error = |picture: image::RgbaImage| {
        let fixture = Fixture::meadow().without_spare_lands();
        fixture.paint("meadow", |land| {
            land.atlas = picture;
            land.compressed = true;
        });
        let packing = fixture
            .pipeline()
            .pack(&fixture.path("target/lands"))
            .unwrap();
        let texture =
            Texture::load_from_memory(&unpacked(&fixture)[2].bytes, Default::default()).unwrap();
        assert_eq!(
            (texture.pixel_kind(), texture.data().len()),
            (TexturePixelKind::DXT5RGBA, 64 * 32)
        );
        let atlas = packing.packs[0].atlas.clone().unwrap();
        assert_eq!(atlas.format, AtlasFormat::Bc3);
        atlas.error.unwrap().rms
    };
    let smooth = image::RgbaImage::from_fn(64, 32, |x, _| image::Rgba([4 * x as u8, 90, 30, 255]));
    assert!(error(smooth) < 3.0 && error(atlas("noise", 64, 32)) > 30.0);
}

#[test]
fn only_what_changed_is_built_and_a_broken_land_loses_its_pack() {
    let fixture = Fixture::new(|_| {});
    let rebuilt = || {
        let packs = fixture.pipeline().pack(&fixture.path("out")).unwrap().packs;
        packs
            .iter()
            .filter(|pack| pack.rebuilt)
            .map(|pack| pack.template.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(rebuilt(), ["crag", "dunes", "meadow"]);
    assert_eq!(rebuilt(), [""; 0]);
    fixture.paint("dunes", |land| land.atlas = atlas("repainted", 64, 32));
    fixture.write("out/Land_crag.pack", "overwritten");
    assert_eq!(rebuilt(), ["crag", "dunes"]);
    fixture.paint("dunes", |land| land.tag = "");
    assert!(rebuilt().is_empty() && !fixture.path("out/Land_dunes.pack").exists());
}

#[test]
fn a_command_reports_progress_and_can_be_cancelled() {
    let fixture = Fixture::new(|_| {});
    let mut seen = Vec::new();
    let watch = |progress: &driftlands_pipeline::Progress| {
        seen.push((progress.done, progress.total));
        if progress.done > 0 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let cancelled = driftlands_pipeline::Pipeline::new(fixture.root(), driftlands_tests::worker())
        .on_progress(watch)
        .check();
    assert!(
        matches!(cancelled, Err(Error::Cancelled)) && seen[0] == (0, 4),
        "{cancelled:?} {seen:?}"
    );
    assert!(!fixture.path("target/lands/build-layout.json").exists());
    assert_eq!(fixture.pipeline().check().unwrap(), []);
}

fn small_pack() -> Vec<u8> {
    let file = |path: &str| File {
        path: path.into(),
        id: None,
        bytes: path.repeat(20).into(),
    };
    pack::write(
        &"meadow".into(),
        &ground(),
        &[file("data/a"), file("data/b")],
    )
    .unwrap()
    .0
}

/// What the reader says of `bytes`, having allocated little.
fn refusal(bytes: &[u8]) -> String {
    let mut outcome = None;
    let ground = ground();
    let (_, largest) = Heap::watch(|| outcome = pack::read(bytes, "meadow", &ground).err());
    assert!(largest < 1 << 16, "{largest} bytes were allocated");
    outcome.expect("the pack was accepted")
}

/// `pack` with its manifest edited, and a hash to match.
fn forged(pack: &[u8], from: &str, to: &str) -> Vec<u8> {
    let end = 48 + u32::from_le_bytes(pack[12..16].try_into().unwrap()) as usize;
    let text = String::from_utf8_lossy(&pack[48..end]).replacen(from, to, 1);
    [
        &pack[..12],
        &(text.len() as u32).to_le_bytes(),
        blake3::hash(text.as_bytes()).as_bytes(),
        text.as_bytes(),
        &pack[end..],
    ]
    .concat()
}

#[test]
fn every_truncation_and_every_changed_byte_is_refused() {
    let pack = small_pack();
    assert_eq!(pack::read(&pack, "meadow", &ground()).unwrap().len(), 2);
    for index in 0..pack.len() {
        assert!(refusal(&pack[..index]).contains("cut short"));
        for flip in [0x01, 0x80, 0xff] {
            let mut changed = pack.clone();
            changed[index] ^= flip;
            // This makes it a sound pack of version 2, with the same files.
            if (index, changed[index]) == (8, 2) {
                let read = |pack| pack::read(pack, "meadow", &ground());
                assert_eq!(read(&changed), read(&pack));
                continue;
            }
            refusal(&changed);
        }
    }
}

#[test]
fn a_pack_that_lies_is_refused_by_name() {
    let pack = small_pack();
    for (from, to, words) in [
        ("meadow", "dunes", "is the pack of `dunes`"),
        ("\"bytes\":120", "\"bytes\":4000000000", "limit of 512 MB"),
        (
            "\"bytes\":120",
            "\"bytes\":400000000",
            "more than its block can hold",
        ),
        ("\"bytes\":120", "\"bytes\":121", "does not match"),
        ("data/a", "data/../../a", "not under data/"),
        ("\"ground\":\"", "\"ground\":\"0", "stale"),
    ] {
        let said = refusal(&forged(&pack, from, to));
        assert!(said.contains(words), "{said}");
    }
    assert!(refusal(&[&pack[..8], &[4], &pack[9..]].concat()).contains("version 4"));
}

#[test]
fn a_large_file_is_cut_into_blocks() {
    let pixels = (0..600_000).map(|index| (index % 251) as u8);
    let files = [File {
        path: "data/atlas.png".into(),
        id: None,
        bytes: b"DDS ".iter().copied().chain(pixels).collect(),
    }];
    let (pack, manifest) = pack::write(&"meadow".into(), &ground(), &files).unwrap();
    let lengths: Vec<_> = manifest.files.iter().map(|entry| entry.bytes).collect();
    assert_eq!(lengths, [128, 262_144, 262_144, 75_588]);
    assert!(pack::read(&pack, "meadow", &ground()).unwrap() == files);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_files_come_back(contents in prop::collection::vec(prop::collection::vec(0..4_u8, 0..3000), 0..4)) {
        let files: Vec<_> = contents.into_iter().map(|bytes| File { path: format!("data/{}", bytes.len()), id: None, bytes }).collect();
        let (pack, _) = pack::write(&"meadow".into(), &ground(), &files).unwrap();
        prop_assert_eq!(pack::read(&pack, "meadow", &ground()), Ok(files));
    }

    #[test]
    fn any_splice_is_refused(at in any::<prop::sample::Index>(), noise in prop::collection::vec(any::<u8>(), 1..200)) {
        let mut pack = small_pack();
        let at = at.index(pack.len());
        pack.splice(at..at, noise);
        refusal(&pack);
    }
}
