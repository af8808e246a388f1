//! Every rule fails on definitions that are broken in just its way, and passes once they are fixed.

use crate::util::{cells_of, template_of};
use driftlands_rules::{
    Cell, Finding, Mask, Side, Sources,
    defs::{Cells, Config, PoolEntry, Seconds, Template},
    harness::sample_sources,
    limits,
};

pub fn config(sources: &mut Sources) -> &mut Config {
    sources.config.as_mut().unwrap()
}

pub fn template(sources: &mut Sources) -> &mut Template {
    template_of(sources, "crag")
}

pub fn cells(sources: &mut Sources) -> &mut Cells {
    cells_of(sources, "crag")
}

pub fn shore(sources: &mut Sources) -> &mut Vec<Cell> {
    cells(sources).candidates.get_mut("shore").unwrap()
}

fn with(mask: &Mask, cell: [i32; 2]) -> Mask {
    Mask::from_cells(mask.cells().chain([cell.into()])).unwrap()
}

fn add_land(sources: &mut Sources, id: &str) {
    let mut land = sources.lands["meadow"].clone();
    land.template = Some(Template::new(id));
    sources.lands.insert(id.into(), land);
}

/// `edit` with `broken` fails `rule` and no other, saying `says`. With `fixed`, it passes.
#[track_caller]
fn check<T>(
    rule: &str,
    says: &str,
    [broken, fixed]: [T; 2],
    edit: impl Fn(&mut Sources, T),
) -> Finding {
    let [broken, fixed] = [broken, fixed].map(|value| {
        let mut sources = sample_sources();
        edit(&mut sources, value);
        sources
    });
    assert_eq!(fixed.findings(), []);
    assert!(fixed.validate().is_ok());
    let findings = broken
        .validate()
        .map(drop)
        .expect_err("the broken definitions passed");
    let is_expected =
        |found: &Finding| found.rule == rule && found.stage == 0 && found.file.is_some();
    assert!(findings.iter().all(is_expected), "{findings:#?}");
    assert!(findings[0].message.contains(says), "{findings:#?}");
    findings[0].clone()
}

#[test]
fn config_ranges() {
    let rule = "config.range";
    check(rule, "32 to 128", [31, 32], |s, mb| {
        config(s).budget_mb = mb;
    });
    check(rule, "32 to 128", [129, 128], |s, mb| {
        config(s).budget_mb = mb;
    });
    check(rule, "windowSeconds", [0.0, 0.001], |s, v| {
        config(s).tide.window_seconds = Seconds(v);
    });
    check(rule, "evictionGraceSeconds", [-1.0, 1.0], |s, v| {
        config(s).tide.eviction_grace_seconds = Seconds(v);
    });
    check(rule, "Lengthen the period", [18.0, 17.999], |s, v| {
        config(s).tide.window_seconds = Seconds(v);
    });
    check(rule, "preloadLeadSeconds", [0.0, 1.0], |s, v| {
        config(s).tide.preload_lead_seconds = Seconds(v);
    });
    check(rule, "at most periodSeconds", [20.001, 20.0], |s, v| {
        config(s).tide.preload_lead_seconds = Seconds(v);
    });
    check(rule, "periodSeconds", [1e300, 1e6], |s, v| {
        config(s).tide.period_seconds = Seconds(v);
    });
    check(rule, "periodSeconds", [f64::NAN, 30.0], |s, v| {
        config(s).tide.period_seconds = Seconds(v);
    });
    check(rule, "west pier", [-0.5, 0.0], |s, v| {
        config(s).sockets[2].offset_seconds = Seconds(v);
    });
    check(rule, "0 sockets", [0, 1], |s, count| {
        config(s).sockets.truncate(count);
    });
    check(rule, "0 swings", [0, 1], |s, swings| {
        config(s).bands[0].swings = swings;
    });
    check(rule, "weight 0", [0, u32::MAX], |s, weight| {
        config(s).pool[0].weight = weight;
    });
    check(rule, "cannot be an id", ["Reef", "reef_2"], |s, id| {
        let mut band = config(s).bands[0].clone();
        band.id = id.into();
        config(s).bands.push(band);
    });
    check(
        rule,
        "limit of 1024",
        [limits::TEMPLATES + 1, limits::TEMPLATES],
        |s, count| {
            for index in 3..count {
                add_land(s, &format!("land{index}"));
            }
        },
    );
}

#[test]
fn too_many_sockets_name_the_limit() {
    let mut sources = sample_sources();
    config(&mut sources).sockets = vec![config(&mut sources).sockets[0].clone(); 300];
    assert!(sources.findings()[0].message.contains("the limit is 16"));
}

#[test]
fn config_lists() {
    check(
        "config.duplicate",
        "`shore` is in `bands` twice",
        ["shore", "reef"],
        |s, id| {
            let mut band = config(s).bands[0].clone();
            band.id = id.into();
            config(s).bands.push(band);
        },
    );
    check("config.duplicate", "`pool`", ["meadow", "crag"], |s, id| {
        config(s).pool[2].template = id.into();
    });
    check(
        "config.duplicate",
        "`startingTemplates`",
        ["meadow", "crag"],
        |s, id| {
            config(s).starting_templates.push(id.into());
        },
    );
    check(
        "config.reference",
        "Did you mean `crag`?",
        ["crab", "crag"],
        |s, id| config(s).pool[2].template = id.into(),
    );
    check(
        "config.reference",
        "`startingTemplates`",
        ["x", "dunes"],
        |s, id| config(s).starting_templates[0] = id.into(),
    );
    check("config.reference", "socket 4", [4, 3], |s, socket| {
        config(s).pool[0].sockets = Some(vec![0, socket]);
    });
    check("config.pool", "empty", [0, 1], |s, count| {
        config(s).pool.truncate(count);
    });
    check("config.socket", "the south pier", [3, 4], |s, count| {
        for entry in &mut config(s).pool {
            entry.sockets = Some((0..count).collect());
        }
    });
    check(
        "config.socket",
        "dock on its north side",
        [3, 4],
        |s, count| {
            config(s).pool = vec![PoolEntry::new("crag".into(), 1)];
            cells(s)
                .docks
                .retain(|dock| count == 4 || dock.side != Side::North);
        },
    );
    check(
        "config.template",
        "`crag` fits no socket",
        [0, 1],
        |s, count| cells(s).docks.truncate(count),
    );
    check(
        "config.template",
        "`meadow`",
        [vec![], vec![1]],
        |s, sockets| config(s).pool[0].sockets = Some(sockets),
    );
}

#[test]
fn templates() {
    check(
        "template.key",
        "`land/crag`",
        ["land/dunes", "land/crag"],
        |s, key| template(s).key = key.into(),
    );
    check(
        "template.key",
        "Rename the folder",
        ["9lives", "lives9"],
        add_land,
    );
    let finding = check(
        "template.count",
        "wants 41 nodes but has 40",
        [41, 40],
        |s, count| {
            template(s).node_counts.insert("shore".into(), count);
        },
    );
    assert_eq!(finding.template.as_deref(), Some("crag"));
    assert_eq!(
        finding.file.as_deref(),
        Some("data/lands/crag/template.json")
    );
    check(
        "template.count",
        "wants 9 enemies but has 8",
        [9, 8],
        |s, count| template(s).enemies.count = count,
    );
    check(
        "config.reference",
        "Did you mean `shore`?",
        ["shoer", "shore"],
        |s, band| {
            template(s).node_counts.insert(band.into(), 1);
        },
    );
    check(
        "config.reference",
        "no band `x`",
        ["x", "inland"],
        |s, band| {
            template(s).scatter_counts.insert(band.into(), 1);
        },
    );
    check("config.range", "no kinds", [0, 1], |s, count| {
        template(s).enemies.kinds.truncate(count);
    });
    check(
        "config.range",
        "`crab` has weight 0",
        [0, 1],
        |s, weight| template(s).enemies.kinds[0].weight = weight,
    );
    check("config.range", "speedPermille", [0, 1], |s, speed| {
        template(s).traversal.speed_permille = speed;
    });

    let field = || (0..100).flat_map(|y| (0..100).map(move |x| Cell::new(x, y)));
    let roomy = |s: &mut Sources| {
        config(s).pool.truncate(2);
        *cells(s) = Cells::new(Mask::from_cells(field()).unwrap());
        cells(s)
            .candidates
            .insert("shore".into(), field().collect());
        cells(s).spawn_points = field().collect();
        template(s).node_counts.clear();
    };
    check(
        "config.range",
        "limit of 8192",
        [8_193, 8_192],
        |s, count| {
            roomy(s);
            template(s).node_counts.insert("shore".into(), count);
        },
    );
    check("config.range", "limit of 256", [257, 256], |s, count| {
        roomy(s);
        template(s).enemies.count = count;
    });
}

#[test]
fn cells_of_a_land() {
    let finding = check("cells.walkable", "`shore` candidate", [6, 4], |s, x| {
        shore(s).push(Cell::new(x, 0));
    });
    assert_eq!(
        (finding.file.as_deref(), finding.cell),
        (Some("data/lands/crag/cells.json"), Some(Cell::new(6, 0)))
    );
    check("cells.walkable", "spawn point", [i32::MIN, 0], |s, x| {
        cells(s).spawn_points.push(Cell::new(x, 0));
    });
    check("cells.walkable", "dock cell at [5, 6]", [5, 4], |s, y| {
        cells(s).docks[0].cell.y = y;
    });
    check("cells.walkable", "dock cell", [i32::MAX, 5], |s, x| {
        cells(s).docks[0].cell.x = x;
    });
    // A corner does not connect.
    check("cells.reachable", "candidate at [6, 6]", [6, 5], |s, y| {
        cells(s).walkable = with(&cells(s).walkable, [6, y]);
        shore(s).push(Cell::new(6, y));
    });
    check("cells.reachable", "spawn point", [7, 6], |s, x| {
        cells(s).walkable = with(&cells(s).walkable, [x, 4]);
        cells(s).spawn_points.push(Cell::new(x, 4));
    });
    check("cells.reachable", "dock cell", [7, 6], |s, x| {
        cells(s).walkable = (-1..=1).fold(cells(s).walkable.clone(), |mask, y| with(&mask, [x, y]));
        cells(s).docks[0].cell.x = x;
    });
    check(
        "cells.overlap",
        "both `inland` and `shore`",
        [2, 3],
        |s, x| shore(s).push(Cell::new(x, 0)),
    );
    check("cells.overlap", "listed twice", [5, 4], |s, x| {
        shore(s).push(Cell::new(x, 0));
    });
    check("cells.overlap", "listed twice", [1, 0], |s, x| {
        cells(s).spawn_points.push(Cell::new(x, 0));
    });
    check(
        "config.duplicate",
        "second dock on the east",
        [0, 1],
        |s, index| {
            cells(s).docks[1] = cells(s).docks[index];
        },
    );
    check(
        "config.reference",
        "no band `reef`",
        ["reef", "inland"],
        |s, band| {
            cells(s).candidates.entry(band.into()).or_default();
        },
    );
}

#[test]
fn the_world() {
    // At the east pier, the crag's own origin lies at [18, 0].
    let finding = check(
        "world.overlap",
        "overlap home at [12, 1]",
        [1, 2],
        |s, y| {
            cells(s).drawn = Some(with(&cells(s).walkable, [-6, y]));
        },
    );
    assert_eq!(
        (finding.template.as_deref(), finding.cell),
        (Some("crag"), Some(Cell::new(-6, 1)))
    );
    check(
        "world.overlap",
        "overlap `crag` at the east pier",
        [5, 6],
        |s, x| {
            config(s).pool[2].sockets = Some(vec![0]);
            let dunes = cells_of(s, "dunes");
            dunes.drawn = Some(with(&dunes.walkable, [18, x - 17]));
            config(s).pool[1].sockets = Some(vec![1]);
        },
    );
    check(
        "world.overlap",
        "at the 1st east pier",
        [0, 2],
        |s, other| {
            config(s).sockets = [0, other]
                .map(|index| config(s).sockets[index].clone())
                .into();
        },
    );
    check("world.deposit", "not walkable home", [5, 4], |s, x| {
        config(s).sockets[0].deposit = Cell::new(x, 4);
    });
    check("world.deposit", "cut off", [6, 5], |s, x| {
        let home = s.home.as_mut().unwrap();
        home.walkable = with(&home.walkable, [x, 4]);
        config(s).sockets[0].deposit = Cell::new(x, 4);
    });
    for anchor in [[11, 0], [13, 0], [12, 1], [i32::MAX, i32::MIN]] {
        check("world.anchor", "east pier", [anchor, [12, 0]], |s, cell| {
            config(s).sockets[0].anchor = cell.into();
        });
    }
}

#[test]
fn piers_are_named_by_side_and_counted_where_they_share_one() {
    let mut sources = sample_sources();
    let config = config(&mut sources);
    config.sockets[1].side = Side::South;
    assert_eq!(
        [0, 1, 2, 3, 4].map(|index| config.socket_name(index)),
        [
            "east pier",
            "1st south pier",
            "west pier",
            "2nd south pier",
            "missing pier"
        ]
    );
}

#[test]
fn an_overlap_is_found_when_the_drawn_cells_leave_the_dock_out() {
    check("world.overlap", "overlap home", [-8, 0], |s, x| {
        cells(s).drawn = Some(with(&Mask::default(), [x, 0]));
    });
}

#[test]
fn all_findings_come_at_once() {
    let mut sources = sample_sources();
    config(&mut sources).budget_mb = 1;
    template(&mut sources).key.clear();
    shore(&mut sources).push(Cell::new(99, 99));
    config(&mut sources).sockets[1].deposit = Cell::new(99, 99);
    let rules: Vec<_> = sources
        .findings()
        .into_iter()
        .map(|finding| finding.rule)
        .collect();
    assert_eq!(
        rules,
        [
            "config.range",
            "template.key",
            "cells.walkable",
            "world.deposit"
        ]
    );
}

#[test]
fn a_file_that_was_not_read_fails_with_no_finding_of_its_own() {
    let unread: [fn(&mut Sources); 4] = [
        |s| s.config = None,
        |s| s.home = None,
        |s| s.lands.get_mut("crag").unwrap().cells = None,
        |s| s.lands.get_mut("crag").unwrap().template = None,
    ];
    for forget in unread {
        let mut sources = sample_sources();
        forget(&mut sources);
        assert_eq!(sources.validate().unwrap_err(), []);
    }
}

#[test]
fn a_relay_must_be_a_url() {
    let relays = ["relay.example.org", "https://relay.example.org"];
    check("config.relay", "Make it a URL", relays, |sources, relay| {
        sources.config.as_mut().unwrap().relay = Some(relay.to_owned());
    });
}
