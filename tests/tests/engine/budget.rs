//! `lands budget`.

use driftlands::rules::defs::Seconds;
use driftlands_tests::{Fixture, atlas, run};
use serde_json::Value;

const REPORT: &str = "out/build-layout.json";

fn rules(budget: &Value) -> Vec<(&str, &str)> {
    let findings = budget["findings"].as_array().unwrap().iter();
    findings
        .map(|finding| {
            (
                finding["rule"].as_str().unwrap(),
                finding["template"].as_str().unwrap_or(""),
            )
        })
        .collect()
}

#[test]
fn a_land_that_is_really_too_large_fails_by_name() {
    let fixture = Fixture::new(|config| config.budget_mb = 32);
    fixture.paint("dunes", |land| land.atlas = atlas("noise", 2048, 1536));
    let budget = run(fixture.root(), "lands budget --json --html budget.html")
        .ends_with(1)
        .json();
    assert_eq!(rules(&budget), [("budget.land", "dunes")]);
    let dunes = &budget["templates"][1];
    assert_eq!(
        dunes["packBytes"],
        fixture.read("target/lands/Land_dunes.pack").len()
    );
    assert_eq!(
        (
            &dunes["assets"][0]["file"],
            &dunes["assets"][0]["residentBytes"]
        ),
        (
            &"data/lands/dunes/atlas.png".into(),
            &(2 * 2048 * 1536 * 4).into()
        )
    );
    assert_eq!(
        rules(
            &run(fixture.root(), "lands check --json")
                .ends_with(1)
                .json()
        ),
        rules(&budget)
    );
    assert!(run(fixture.root(), "lands budget").stdout.contains("OVER"));
    let page = String::from_utf8(fixture.read("budget.html")).unwrap();
    assert_eq!(
        [
            page.matches("<section").count(),
            page.matches("data:image/png").count(),
            page.matches("class=\"over\"").count()
        ],
        [3, 3, 1]
    );
    fixture.edit_config(|config| config.budget_mb = 40);
    run(fixture.root(), "lands budget").ends_with(0);
}

#[test]
fn a_report_that_is_missing_empty_stale_or_short_fails() {
    let fixture = Fixture::new(|_| {});
    let judged = |words: &str| {
        let budget = run(fixture.root(), "lands budget --from out --json")
            .ends_with(1)
            .json();
        assert!(
            rules(&budget).len() == 1
                && rules(&budget)[0].0 == "budget.report"
                && budget["findings"].to_string().contains(words),
            "{budget}"
        );
    };
    judged("cannot be read");
    run(fixture.root(), "lands pack --out out").ends_with(0);
    run(fixture.root(), "lands budget --from out").ends_with(0);
    let report = fixture.json(REPORT);
    for empty in ["", "{}", r#"{"version": 1, "templates": {}}"#] {
        fixture.write(REPORT, empty);
        judged("is empty");
    }
    let mut short = report.clone();
    short["templates"].as_object_mut().unwrap().remove("crag");
    fixture.write(REPORT, short.to_string());
    judged("lacks `crag`");
    fixture.write(REPORT, report.to_string());
    fixture.paint("meadow", |land| land.atlas = atlas("repainted", 64, 32));
    judged("meadow/atlas.png has changed");
    fixture.paint("meadow", |_| {});
    fixture.edit_config(|config| config.bands.reverse());
    judged("other bands");
    fixture.edit_config(|config| config.bands.reverse());
    fixture.remove("out/Land_dunes.pack");
    judged("Land_dunes.pack is missing");
}

#[test]
fn the_peak_counts_each_sockets_largest_land_twice_where_slots_overlap() {
    let fixture = Fixture::new(|_| {});
    run(fixture.root(), "lands pack --out out").ends_with(0);
    let mut report = fixture.json(REPORT);
    report["templates"]["crag"]["residentBytes"] = (60 << 20).into();
    report["home"]["residentBytes"] = (1700 << 20).into();
    fixture.write(REPORT, report.to_string());
    let crag = (60 << 20) + report["templates"]["crag"]["packBytes"].as_u64().unwrap();
    assert_eq!(
        run(fixture.root(), "lands budget --from out --json")
            .ends_with(0)
            .json()["peakBytes"],
        (1700 << 20) + 4 * crag
    );
    fixture.edit_config(|config| config.tide.preload_lead_seconds = Seconds(9.0));
    let budget = run(fixture.root(), "lands budget --from out --json")
        .ends_with(1)
        .json();
    assert_eq!(
        (rules(&budget), &budget["peakBytes"]),
        (vec![("budget.peak", "")], &((1700 << 20) + 8 * crag).into())
    );
}

#[test]
fn names_stay_text_in_the_page_and_duplicates_are_listed() {
    let fixture = Fixture::new(|_| {});
    fixture.paint("crag", |land| land.atlas = atlas("dunes", 64, 32));
    fixture.edit_template("meadow", |template| {
        template.key = "<script>alert(1)</script>".into();
    });
    let budget = run(fixture.root(), "lands budget --json --html budget.html")
        .ends_with(1)
        .json();
    assert_eq!(
        budget["duplicates"],
        serde_json::json!([["data/lands/crag/atlas.png", "data/lands/dunes/atlas.png"]])
    );
    let page = String::from_utf8(fixture.read("budget.html")).unwrap();
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("http"));
}
