//! A small project to play on.

use crate::{
    Cell, Definitions, Mask, Side, Sources,
    defs::{
        self, Band, Cells, Config, Dock, EnemyKind, LandSource, PoolEntry, Seconds, Socket,
        Template, Tide,
    },
};
use std::sync::Arc;

const HOME_RADIUS: i32 = 4;
const PIER_END: i32 = 12;
/// Each land's id, weight and radius.
const LANDS: [(&str, u32, i32); 3] = [("meadow", 5, 3), ("dunes", 3, 4), ("crag", 1, 5)];

/// A valid project, to use as it is or to edit.
///
/// - Home is 9×9 cells around the origin, with four piers: east, north, west and south.
/// - Their sockets first dock at 6, 11, 16 and 21 s. The period is 20 s, the window 10 s, the
///   grace 2 s and the lead 5 s.
/// - `meadow` (known from the start), `dunes` and `crag` are squares with a dock on every side.
///   Each has 4 `shore` nodes of 3 swings, 2 `inland` nodes of 1 swing, and 3 enemies.
pub fn sample_sources() -> Sources {
    let sockets = Side::ALL
        .into_iter()
        .zip([6.0, 11.0, 16.0, 21.0])
        .map(|(side, offset)| Socket {
            side,
            anchor: along(side, PIER_END),
            deposit: along(side, HOME_RADIUS - 1),
            offset_seconds: Seconds(offset),
        });
    let band = |id: &str, node: &str, swings| Band {
        id: id.into(),
        node: node.into(),
        swings,
    };
    let config = Config {
        version: defs::VERSION,
        budget_mb: 64,
        tide: Tide {
            period_seconds: Seconds(20.0),
            window_seconds: Seconds(10.0),
            eviction_grace_seconds: Seconds(2.0),
            preload_lead_seconds: Seconds(5.0),
        },
        bands: vec![band("shore", "driftwood", 3), band("inland", "berry", 1)],
        sockets: sockets.collect(),
        pool: LANDS
            .map(|(id, weight, _)| PoolEntry::new(id.into(), weight))
            .into(),
        starting_templates: vec!["meadow".into()],
    };
    let home = square(PIER_END)
        .filter(|&cell| ring(cell) <= HOME_RADIUS || cell.x.abs().min(cell.y.abs()) <= 1);
    Sources {
        config: Some(config),
        home: Some(ground(home)),
        lands: LANDS
            .map(|(id, _, radius)| (id.into(), land(id, radius)))
            .into(),
    }
}

/// [`sample_sources`] with its config edited, validated.
///
/// # Panics
/// With the findings, if the edit breaks a rule.
pub fn sample_definitions(edit: impl FnOnce(&mut Config)) -> Arc<Definitions> {
    let mut sources = sample_sources();
    edit(sources.config.as_mut().expect("the sample has a config"));
    Arc::new(
        sources
            .validate()
            .unwrap_or_else(|findings| panic!("the edited sample is not valid: {findings:#?}")),
    )
}

fn land(id: &str, radius: i32) -> LandSource {
    let at_ring = |distance| {
        square(radius)
            .filter(|&cell| ring(cell) == distance)
            .collect::<Vec<_>>()
    };
    let mut cells = ground(square(radius));
    cells.candidates = [
        ("shore".into(), at_ring(radius)),
        ("inland".into(), at_ring(2)),
    ]
    .into();
    cells.spawn_points = at_ring(1);
    cells.docks = Side::ALL
        .map(|side| Dock {
            side,
            cell: along(side, radius),
        })
        .into();

    let mut template = Template::new(id);
    template.node_counts = [("shore".into(), 4), ("inland".into(), 2)].into();
    template.scatter_counts = [("shore".into(), 5)].into();
    template.enemies.count = 3;
    template.enemies.kinds = [("crab", 3), ("gull", 1)]
        .map(|(kind, weight)| EnemyKind {
            kind: kind.into(),
            weight,
        })
        .into();
    LandSource {
        template: Some(template),
        cells: Some(cells),
    }
}

fn ground(cells: impl Iterator<Item = Cell> + Clone) -> Cells {
    Cells::new(Mask::from_cells(cells).expect("the sample is within the limits"))
}

/// The cells within `radius` of the origin, in (y, x) order.
fn square(radius: i32) -> impl Iterator<Item = Cell> + Clone {
    (-radius..=radius).flat_map(move |y| (-radius..=radius).map(move |x| Cell::new(x, y)))
}

fn ring(cell: Cell) -> i32 {
    cell.x.abs().max(cell.y.abs())
}

fn along(side: Side, distance: i32) -> Cell {
    Cell::new(side.step().x * distance, side.step().y * distance)
}
