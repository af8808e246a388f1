//! A small project, made in code, for tests to play on.

use crate::{
    Cell, Definitions, Mask, Side, Sources,
    defs::{
        self, Band, Cells, Config, Dock, EnemyKind, LandSource, PoolEntry, Seconds, Socket,
        Template, Tide,
    },
    grid::Bounds,
};
use std::{collections::BTreeMap, sync::Arc};

/// How far home reaches from the origin, not counting its piers.
const HOME_RADIUS: i32 = 4;
/// How far from the origin each pier ends.
const PIER_END: i32 = 12;

/// A square land with its middle at the origin.
struct SampleLand {
    id: &'static str,
    weight: u32,
    radius: i32,
}

const LANDS: [SampleLand; 3] = [
    SampleLand {
        id: "meadow",
        weight: 5,
        radius: 3,
    },
    SampleLand {
        id: "dunes",
        weight: 3,
        radius: 4,
    },
    SampleLand {
        id: "crag",
        weight: 1,
        radius: 5,
    },
];

/// The definition files of a small valid project, for a test to edit and then validate.
///
/// If you need to edit only the config, or nothing, [`sample_definitions`] is shorter.
///
/// - Home is 9×9 cells around the origin, with four piers: east, north, west and south.
/// - Their sockets first dock at 6, 11, 16 and 21 s. The period is 20 s, the window 10 s, the
///   grace 2 s and the lead 5 s.
/// - `meadow` (known from the start), `dunes` and `crag` are squares with a dock on every side.
///   Each has 4 `shore` nodes of 3 swings, 2 `inland` nodes of 1 swing, and 3 enemies.
pub fn sample_sources() -> Sources {
    let mut lands = BTreeMap::new();
    for land in &LANDS {
        let source = LandSource {
            template: Some(land_template(land.id)),
            cells: Some(land_cells(land.radius)),
        };
        lands.insert(land.id.into(), source);
    }
    Sources {
        config: Some(config()),
        home: Some(home_cells()),
        lands,
        kinds: BTreeMap::new(),
    }
}

/// The project of [`sample_sources`], validated and ready for a [`Harness`](super::Harness).
///
/// `edit` can change the config first. Pass `|_| {}` to leave it as it is.
///
/// # Panics
/// With the findings, if the edit breaks a rule.
pub fn sample_definitions(edit: impl FnOnce(&mut Config)) -> Arc<Definitions> {
    let mut sources = sample_sources();
    edit(sources.config.as_mut().expect("the sample has a config"));
    match sources.validate() {
        Ok(definitions) => Arc::new(definitions),
        Err(findings) => panic!("the edited sample is not valid: {findings:#?}"),
    }
}

fn config() -> Config {
    let mut pool = Vec::new();
    for land in &LANDS {
        pool.push(PoolEntry::new(land.id.into(), land.weight));
    }
    Config {
        version: defs::VERSION,
        project_id: None,
        budget_mb: 64,
        tile_pixels: 32,
        tide: Tide {
            period_seconds: Seconds(20.0),
            window_seconds: Seconds(10.0),
            eviction_grace_seconds: Seconds(2.0),
            preload_lead_seconds: Seconds(5.0),
        },
        bands: vec![
            Band::new("shore", "driftwood", 3),
            Band::new("inland", "berry", 1),
        ],
        sockets: vec![
            socket(Side::East, Seconds(6.0)),
            socket(Side::North, Seconds(11.0)),
            socket(Side::West, Seconds(16.0)),
            socket(Side::South, Seconds(21.0)),
        ],
        pool,
        starting_templates: vec!["meadow".into()],
        repeats: crate::tide::Repeats::Allow,
        relay: None,
    }
}

fn socket(side: Side, offset_seconds: Seconds) -> Socket {
    Socket {
        side,
        anchor: from_origin(side, PIER_END),
        deposit: from_origin(side, HOME_RADIUS - 1),
        offset_seconds,
    }
}

fn home_cells() -> Cells {
    let walkable = square(PIER_END).filter(|&cell| {
        let is_on_pier = cell.x.abs() <= 1 || cell.y.abs() <= 1;
        is_on_pier || distance_from_origin(cell) <= HOME_RADIUS
    });
    bare_ground(walkable)
}

fn land_cells(radius: i32) -> Cells {
    let mut cells = bare_ground(square(radius));
    cells.candidates.insert("shore".into(), ring(radius));
    cells.candidates.insert("inland".into(), ring(2));
    cells.spawn_points = ring(1);
    for side in Side::ALL {
        let cell = from_origin(side, radius);
        cells.docks.push(Dock { side, cell });
    }
    cells
}

fn land_template(id: &str) -> Template {
    let mut template = Template::new(id);
    template.node_counts.insert("shore".into(), 4);
    template.node_counts.insert("inland".into(), 2);
    template.scatter_counts.insert("shore".into(), 5);
    template.enemies.count = 3;
    template.enemies.kinds = vec![
        EnemyKind {
            kind: "crab".into(),
            weight: 3,
        },
        EnemyKind {
            kind: "gull".into(),
            weight: 1,
        },
    ];
    template
}

fn bare_ground(walkable: impl Iterator<Item = Cell> + Clone) -> Cells {
    Cells::new(Mask::from_cells(walkable).expect("the sample is within the limits"))
}

/// The cells at most `radius` from the origin, row by row from the south.
fn square(radius: i32) -> impl Iterator<Item = Cell> + Clone {
    let bounds = Bounds {
        low: Cell::new(-radius, -radius),
        high: Cell::new(radius, radius),
    };
    bounds.cells()
}

/// The cells on the edge of [`square`], in the same order.
fn ring(radius: i32) -> Vec<Cell> {
    square(radius)
        .filter(|&cell| distance_from_origin(cell) == radius)
        .collect()
}

/// The distance when a diagonal step counts as one.
fn distance_from_origin(cell: Cell) -> i32 {
    cell.x.abs().max(cell.y.abs())
}

/// The cell that is `distance` steps from the origin toward `side`.
fn from_origin(side: Side, distance: i32) -> Cell {
    let step = side.step();
    Cell::new(step.x * distance, step.y * distance)
}
