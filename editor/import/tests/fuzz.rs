//! Damages sound maps at random. Each must then convert or be refused, and never panic.

use driftlands_import::{Error, ImportOptions, Request, convert};
use driftlands_project::read_sources;
use driftlands_rules::{defs::paths, tide::mix};
use image::{Rgba, RgbaImage};
use std::{fs, path::Path};

/// Set this variable for a longer run.
const CASES_VARIABLE: &str = "DRIFTLANDS_FUZZ_CASES";
const CASES: u64 = 250;
const CONFIG: &str = include_str!("maps/land-dock.json");
const MAPS: [(&str, &str); 3] = [
    ("map.tmx", include_str!("maps/all.tmx")),
    ("map.tmj", include_str!("maps/all.tmj")),
    ("map.ldtk", include_str!("maps/all.ldtk")),
];
const NUMBERS: [&str; 14] = [
    "0",
    "-1",
    "1",
    "3",
    "7",
    "0.5",
    "-40",
    "65536",
    "2147483647",
    "-2147483648",
    "4294967295",
    "1e39",
    "NaN",
    "null",
];

/// One to three changes: a number replaced, a stretch cut out or doubled, or the end cut off.
fn damaged(text: &str, seed: u64) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for change in 0..=seed % 3 {
        let roll = |what: u64, limit: usize| mix(&[seed, change, what]) as usize % limit.max(1);
        let at = roll(0, bytes.len());
        let end = (at + roll(1, 60)).min(bytes.len());
        match roll(2, 16) {
            0 => bytes.truncate(at),
            1 => drop(bytes.drain(at..end)),
            2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            _ => {
                let start = at
                    + bytes[at..]
                        .iter()
                        .take_while(|byte| !byte.is_ascii_digit())
                        .count();
                let length = bytes[start..]
                    .iter()
                    .take_while(|byte| byte.is_ascii_digit())
                    .count();
                bytes.splice(
                    start..start + length,
                    NUMBERS[roll(3, NUMBERS.len())].bytes(),
                );
            }
        }
    }
    bytes
}

fn preview(root: &Path, name: &str, bytes: &[u8]) -> Result<(), Error> {
    let map = root.join(name);
    fs::write(&map, bytes).unwrap();
    let (sources, _) = read_sources(root);
    let island = convert(&Request {
        map: &map,
        options: &ImportOptions::default(),
        is_home: false,
        config: sources.config.as_ref().unwrap(),
        sources: &sources,
        kinds_with_prefabs: &[],
        max_atlas_pixels: 2048,
        previous: None,
        is_cancelled: &|| false,
    })?;
    let picture = island.picture();
    picture
        .map(drop)
        .map_err(|cause| Error::refusal(&map, &cause))
}

#[test]
fn no_damaged_map_panics_and_each_refusal_names_the_file() {
    let project = tempfile::tempdir().unwrap();
    let root = project.path();
    fs::create_dir(root.join("data")).unwrap();
    fs::write(root.join(paths::CONFIG), CONFIG).unwrap();
    let sheet = RgbaImage::from_fn(16, 8, |x, y| Rgba([16 * x as u8, 32 * y as u8, 0, 255]));
    sheet.save(root.join("sheet.png")).unwrap();
    let cases = std::env::var(CASES_VARIABLE).map_or(CASES, |cases| cases.parse().unwrap());

    for (name, text) in MAPS {
        preview(root, name, text.as_bytes()).unwrap();
        let mut refused = 0;
        for seed in 0..cases {
            println!("{name} {seed}");
            if let Err(error) = preview(root, name, &damaged(text, seed)) {
                assert!(error.to_string().contains(name), "{error}");
                refused += 1;
            }
        }
        assert!(
            refused > cases / 10 && refused < cases * 9 / 10,
            "{name}: {refused} refused"
        );
    }
}
