//! No edit of the definitions makes validation panic.

use crate::{
    util::seeded,
    validation::{cells, config, shore, template},
};
use driftlands_rules::{
    Cell, LandInstance, Mask, Side,
    defs::{Cells, Dock, Seconds},
    harness::sample_sources,
    tide::Schedule,
};
use proptest::prelude::*;

fn any_cell() -> impl Strategy<Value = Cell> {
    let coordinate =
        || prop_oneof![6 => -13..=13, 1 => any::<i32>(), 1 => Just(i32::MIN), 1 => Just(i32::MAX)];
    (coordinate(), coordinate()).prop_map(|(x, y)| Cell::new(x, y))
}

proptest! {
    #![proptest_config(seeded(400))]

    /// What passes must also be safe to schedule and lay out.
    #[test]
    fn no_edit_panics(
        edits in prop::collection::vec(
            (0..14_u8, any_cell(), 0..4_usize, prop_oneof![0.0..40.0, prop::num::f64::ANY], any::<u32>()),
            1..4,
        ),
    ) {
        let mut sources = sample_sources();
        let s = &mut sources;
        for (edit, cell, index, seconds, number) in edits {
            let lone = || Mask::from_cells([cell].into_iter()).unwrap_or_default();
            match edit {
                0 => config(s).sockets[index].anchor = cell,
                1 => config(s).sockets[index].deposit = cell,
                2 => config(s).sockets[index].offset_seconds = Seconds(seconds),
                3 => config(s).tide.period_seconds = Seconds(seconds),
                4 => config(s).tide.window_seconds = Seconds(seconds),
                5 => config(s).pool[index % 3].weight = number,
                6 => config(s).pool[index % 3].sockets = Some(vec![number as u8, index as u8]),
                7 => cells(s).docks[index] = Dock { side: Side::ALL[number as usize % 4], cell },
                8 => shore(s).push(cell),
                9 => cells(s).walkable = lone(),
                10 => cells(s).drawn = Some(lone()),
                11 => s.home = Some(Cells::new(lone())),
                12 => _ = template(s).scatter_counts.insert("shore".into(), number),
                _ => _ = template(s).node_counts.insert("inland".into(), number),
            }
        }
        match sources.validate() {
            Err(findings) => prop_assert!(!findings.is_empty()),
            Ok(definitions) => {
                let schedule = Schedule::new(1, definitions.plan());
                for socket in schedule.sockets() {
                    let docking = schedule.upcoming(socket, 1 << 40).next().unwrap();
                    let land = definitions.land(&docking.template).unwrap();
                    let instance = LandInstance::new(&definitions.config().bands, &land.template, &land.cells, 1);
                    prop_assert_eq!(instance.nodes.len(), land.template.node_counts.values().sum::<u32>() as usize);
                }
            }
        }
    }
}
