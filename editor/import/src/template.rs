//! The settings of an imported land.

use crate::{markers::Markers, notes::Notes};
use driftlands_rules::defs::Template;

/// Nodes of each band on a land that is imported for the first time.
const DEFAULT_NODE_COUNT: u32 = 4;
/// Scatter of each band on a land that is imported for the first time.
const DEFAULT_SCATTER_COUNT: u32 = 6;

/// The settings of a land that is imported for the first time.
pub fn first(id: &str, markers: &Markers) -> Template {
    let mut template = Template::new(id);
    for band in &markers.bands {
        let nodes = DEFAULT_NODE_COUNT.min(band.candidates.len() as u32);
        template.node_counts.insert(band.id.clone(), nodes);
        template
            .scatter_counts
            .insert(band.id.clone(), DEFAULT_SCATTER_COUNT);
    }
    template
}

/// Lowers the counts of nodes and enemies to the number of markers that the land has for them.
pub fn lower_counts_to_fit(template: &mut Template, markers: &Markers, notes: &mut Notes) {
    let mut lower = |what: &str, count: &mut u32, room: usize| {
        let room = room as u32;
        if *count > room {
            notes.add(format!(
                "Lowered the {what} from {count} to {room}, as there is room for no more."
            ));
            *count = room;
        }
    };
    for (id, count) in &mut template.node_counts {
        if let Some(band) = markers.bands.iter().find(|band| band.id == *id) {
            lower(&format!("`{id}` nodes"), count, band.candidates.len());
        }
    }
    lower("enemies", &mut template.enemies.count, markers.spawns.len());
}
