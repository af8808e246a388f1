//! Damages sound maps at random. Each must then convert or be refused, and never panic.

use driftlands_import::{Error, ImportOptions, KindNames, Request, convert};
use driftlands_project::read_sources;
use driftlands_rules::{Sources, defs::paths, tide::mix};
use image::{Rgba, RgbaImage};
use std::{fs, path::Path};
use tempfile::TempDir;

/// Set this variable for a longer run.
const CASES_VARIABLE: &str = "DRIFTLANDS_FUZZ_CASES";
const CASES: u64 = 250;
const CONFIG: &str = include_str!("maps/land-dock.json");
const MAPS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/maps");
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

/// One to three changes: a number or a byte replaced, a stretch cut out or doubled, or the end cut off.
fn damaged(sound: &[u8], seed: u64) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    let is_text = str::from_utf8(sound).is_ok();
    for change in 0..=seed % 3 {
        let roll = |what: u64, limit: usize| mix(&[seed, change, what]) as usize % limit.max(1);
        let at = roll(0, bytes.len());
        let end = (at + roll(1, 60)).min(bytes.len());
        match roll(2, 16) {
            0 => bytes.truncate(at),
            1 => drop(bytes.drain(at..end)),
            2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            _ if !is_text && at < bytes.len() => bytes[at] = [0, 1, 2, 127, 255][roll(3, 5)],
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

fn preview(map: &Path, sources: &Sources, options: &ImportOptions) -> Result<(), Error> {
    let island = convert(&Request {
        map,
        options,
        is_home: false,
        config: sources.config.as_ref().unwrap(),
        sources,
        kinds_with_prefabs: &[],
        kind_names: &KindNames::default(),
        max_atlas_pixels: 2048,
        previous: None,
        is_cancelled: &|| false,
    })?;
    let picture = island.picture();
    picture
        .map(drop)
        .map_err(|cause| Error::refusal(map, &cause))
}

/// A project with the files of one folder of `maps`.
fn project(folder: &str) -> TempDir {
    let project = tempfile::tempdir().unwrap();
    let root = project.path();
    fs::create_dir(root.join("data")).unwrap();
    fs::write(root.join(paths::CONFIG), CONFIG).unwrap();
    let sheet = RgbaImage::from_fn(16, 8, |x, y| Rgba([16 * x as u8, 32 * y as u8, 0, 255]));
    sheet.save(root.join("sheet.png")).unwrap();
    for entry in fs::read_dir(Path::new(MAPS).join(folder)).unwrap() {
        let entry = entry.unwrap();
        if entry.path().is_file() {
            fs::copy(entry.path(), root.join(entry.file_name())).unwrap();
        }
    }
    project
}

/// Imports `map` with one damage after another to `file`, in one of each `divisor` cases. It returns
/// the percentage that were refused.
fn fuzz(folder: &str, map: &str, file: &str, divisor: u64) -> u64 {
    let project = project(folder);
    let (sources, _) = read_sources(project.path());
    let path = project.path().join(map);
    let plain = ImportOptions::default();
    preview(&path, &sources, &plain).unwrap();
    let mut flagged = ImportOptions::default();
    flagged.ground_at = Some("1,3".into());

    let sound = fs::read(project.path().join(file)).unwrap();
    let all = std::env::var(CASES_VARIABLE).map_or(CASES, |cases| cases.parse().unwrap());
    let cases = (all / divisor).max(1);
    let mut refused = 0;
    for seed in 0..cases {
        println!("{folder} {file} {seed}");
        fs::write(project.path().join(file), damaged(&sound, seed)).unwrap();
        let options = if seed % 8 == 7 { &flagged } else { &plain };
        if let Err(error) = preview(&path, &sources, options) {
            assert!(error.to_string().contains(map), "{error}");
            refused += 1;
        }
    }
    100 * refused / cases
}

#[test]
fn no_damaged_map_panics_and_each_refusal_names_the_file() {
    for map in ["all.tmx", "all.tmj", "all.ldtk"] {
        let refused = fuzz("", map, map, 1);
        assert!((10..90).contains(&refused), "{map}: {refused}% refused");
    }
}

#[test]
fn no_damaged_file_of_a_map_panics() {
    fuzz("", "all.tmx", "all.tx", 5);
    fuzz("", "all.tmj", "all.tiled-project", 5);
    fuzz("cases/ldtk-aseprite", "map.ldtk", "sheet.aseprite", 5);
}

/// These have the seas, backgrounds and doorways for which the small maps have no room.
#[test]
fn no_damaged_case_panics() {
    for case in fs::read_dir(Path::new(MAPS).join("cases")).unwrap() {
        let case = case.unwrap();
        let folder = format!("cases/{}", case.file_name().display());
        for file in fs::read_dir(case.path()).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            if [".tmx", ".tmj", ".ldtk"]
                .iter()
                .any(|end| name.ends_with(end))
            {
                fuzz(&folder, &name, &name, 40);
            }
        }
    }
}
