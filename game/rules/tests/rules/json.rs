//! Reading and writing the definition files.

use crate::util::seeded;
use driftlands_rules::{
    Cell, Finding, Sources,
    defs::{Cells, Config, Seconds, Template, parse, to_json},
    harness::sample_sources,
};
use proptest::prelude::*;
use serde::de::DeserializeOwned;

const CONFIG: &str = r#"{
  "version": 1,
  "bands": [{ "id": "shore", "node": "driftwood", "swings": 3 }],
  "sockets": [{ "side": "east", "anchor": [22, 0], "deposit": [9, 0], "offsetSeconds": 10 }],
  "pool": [{ "template": "meadow", "weight": 5 }]
}"#;

fn read<T: DeserializeOwned>(bytes: impl AsRef<[u8]>) -> Result<T, Box<Finding>> {
    parse("some.json", bytes.as_ref())
}

#[track_caller]
fn check<T: DeserializeOwned>(bytes: impl AsRef<[u8]>, rule: &str, says: &str) {
    let finding = read::<T>(bytes).map(drop).unwrap_err();
    assert_eq!(
        (&*finding.rule, finding.file.as_deref()),
        (rule, Some("some.json")),
        "{finding}"
    );
    assert!(finding.message.contains(says), "{finding}");
}

fn walkable(origin: &str, rows: &str) -> String {
    format!(r#"{{"walkable": {{"origin": {origin}, "rows": {rows}}}}}"#)
}

#[test]
fn what_is_left_out_has_its_default() {
    let config: Config = read(CONFIG).unwrap();
    let tide = config.tide;
    let lengths = [
        tide.period_seconds,
        tide.window_seconds,
        tide.eviction_grace_seconds,
        tide.preload_lead_seconds,
    ];
    assert_eq!(
        (config.budget_mb, lengths),
        (64, [1800.0, 1200.0, 30.0, 600.0].map(Seconds))
    );
    assert_eq!(
        read(r#"{"version": 1, "key": "land/reef"}"#),
        Ok(Template::new("reef"))
    );
}

#[test]
fn mistakes_are_named_and_placed() {
    let edited = |from, to| CONFIG.replace(from, to);
    check::<Config>(edited("1,", "1"), "config.json", "line 3 column 3");
    check::<Config>(
        edited("1,", "1").replace('\n', "\r\n"),
        "config.json",
        "line 3 column 3",
    );
    check::<Config>(
        edited("weight", "wieght"),
        "config.field",
        "unknown field `wieght`",
    );
    check::<Config>(edited("weight", "wieght"), "config.field", "line 5");
    check::<Config>(edited("\"east\"", "\"up\""), "config.field", "`north`");
    check::<Config>(
        edited("\"version\": 1,", ""),
        "config.field",
        "missing field `version`",
    );
    check::<Config>(
        edited("[22, 0]", "[22, 99999999999]"),
        "config.field",
        "line 4",
    );
    check::<Config>(edited("[22, 0]", "[22.5, 0]"), "config.field", "line 4");
    check::<Config>(edited(": 10", ": 1e999"), "config.json", "line 4");
    check::<Config>("", "config.json", "line 1");
    check::<Config>(&CONFIG[..60], "config.json", "line 3");
    check::<Config>(
        format!("{{\"tide\": {}", "[".repeat(100_000)),
        "config.field",
        "line 1",
    );
}

#[test]
fn a_newer_version_speaks_before_its_unknown_fields() {
    check::<Config>(
        r#"{"moons": 2, "version": 2}"#,
        "config.version",
        "newer Driftlands",
    );
    check::<Template>(
        r#"{"version": 99999999999}"#,
        "config.version",
        "newer Driftlands",
    );
    check::<Cells>(r#"{"version": 0}"#, "config.version", "start at 1");
}

#[test]
fn a_bom_and_crlf_change_nothing() {
    let plain: Config = read(CONFIG).unwrap();
    assert_eq!(
        read(format!("\u{feff}{}", CONFIG.replace('\n', "\r\n"))),
        Ok(plain)
    );
}

#[test]
fn other_encodings_are_told_to_be_utf8() {
    for bom in ["\u{feff}", ""] {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<_> = format!("{bom}{CONFIG}")
                .encode_utf16()
                .flat_map(to_bytes)
                .collect();
            check::<Config>(bytes, "config.json", "Save it as UTF-8");
        }
    }
    check::<Template>(b"{\"key\": \"caf\xe9\"}", "config.json", "Save it as UTF-8");
}

#[test]
fn rows_run_from_low_y_to_high() {
    let cells: Cells = read(walkable("[-1, 5]", r##"["..#", "#.#"]"##)).unwrap();
    assert_eq!(
        cells.walkable.cells().collect::<Vec<_>>(),
        [[-1, 5], [0, 5], [0, 6]].map(Cell::from)
    );
}

#[test]
fn absurd_masks_name_the_limit() {
    for origin in ["[2147483647, 2147483647]", "[-2147483648, 0]", "[16384, 0]"] {
        check::<Cells>(
            walkable(origin, r#"["..", ".."]"#),
            "config.field",
            "16384 cells from the origin",
        );
    }
    check::<Cells>(
        walkable("[0, 0]", &format!("[{:?}]", ".".repeat(1025))),
        "config.field",
        "1024×1024",
    );
    check::<Cells>(
        walkable("[0, 0]", r#"["..", "."]"#),
        "config.field",
        "row 1",
    );
    check::<Cells>(walkable("[0, 0]", r#"["é"]"#), "config.field", "row 0");
}

#[test]
fn what_is_written_reads_back() {
    let Sources {
        config,
        home,
        lands,
        ..
    } = sample_sources();
    let mut config = config.unwrap();
    config.tide.window_seconds = Seconds(0.25);
    config.pool[0].sockets = Some(vec![0, 2]);
    let text = to_json(&config);
    assert!(text.contains("\"periodSeconds\": 20,\n"), "{text}");
    assert!(
        text.contains("\n    {\"template\": \"meadow\", \"weight\": 5, \"sockets\": [0, 2]},\n"),
        "{text}"
    );
    assert_eq!(read(text), Ok(config));
    assert_eq!(read(to_json(&home)).ok(), home);
    assert_eq!(
        read(to_json(&lands["crag"].cells)).ok(),
        lands["crag"].cells
    );
    assert_eq!(
        read(to_json(&lands["crag"].template)).ok(),
        lands["crag"].template
    );
}

#[test]
fn a_file_with_too_many_entries_is_refused_unparsed() {
    let template = |entries: &str| {
        let text = format!(r#"{{"version": 1, "key": "", "formerIds": [{entries}""]}}"#);
        parse::<Template>("template.json", text.as_bytes())
    };
    let finding = template(&r#""","#.repeat(250_000)).unwrap_err();
    assert!(finding.message.contains("limit of 250000"), "{finding}");
    assert!(template(&format!(r#""\"{}","#, "a,".repeat(250_000))).is_ok());
}

#[test]
fn the_cells_of_a_large_land_are_no_entries() {
    let mut cells = sample_sources().home.unwrap();
    cells.spawn_points = vec![Cell::new(-1, 0); 350_000];
    let text = serde_json::to_vec(&cells).unwrap();
    assert!(parse::<Cells>("data/home/cells.json", &text).is_ok());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_file_never_panics(
        in_config: bool,
        damage in prop::collection::vec(
            (any::<prop::sample::Index>(), prop::sample::select(vec!["", "-", "0", "9", "2147483647", "e99", "#", "\"", "é"])),
            1..3,
        ),
    ) {
        let mut sources = sample_sources();
        let land = sources.lands.get_mut("meadow").unwrap();
        let mut bytes = if in_config { to_json(&sources.config) } else { to_json(&land.cells) }.into_bytes();
        for (place, text) in damage {
            let places: Vec<_> = (0..bytes.len()).filter(|&at| b"0123456789.-".contains(&bytes[at])).collect();
            let at = *place.get(&places);
            bytes.splice(at..=at, text.bytes());
        }
        let was_read = if in_config {
            sources.config = read(bytes).ok();
            sources.config.is_some()
        } else {
            land.cells = read(bytes).ok();
            land.cells.is_some()
        };
        let is_sound = was_read && sources.findings().is_empty();
        prop_assert_eq!(sources.validate().is_ok(), is_sound);
    }
}
