//! The Paint page: the brushes, stamps and objects, and the buttons that repaint the markers.

use crate::{
    model::{Action, Model, Tone},
    paint::{PaintAction, PaintModel, Tool},
    panel::{
        form::{Form, Widget},
        section::Section,
    },
};
use driftlands_terrain::{Brush, BrushSize, Cell, Meaning, Terrains, Tile, grid::FULL};
use fyrox::gui::{HorizontalAlignment, UserInterface};

const TOOLS_IN_A_ROW: usize = 3;
const PICTURE_SIDE: f32 = 24.0;
/// Room for two lines, so that the tools stay where they are when a hint wraps.
const HINT_HEIGHT: f32 = 34.0;
const SIZES: [(BrushSize, &str); 3] = [
    (BrushSize::Small, "Small"),
    (BrushSize::Medium, "Medium"),
    (BrushSize::Large, "Large"),
];

/// A tool's button.
struct Entry {
    name: String,
    tool: Tool,
    /// From back to front.
    picture: Vec<(Cell, Tile)>,
}

pub fn show(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let paint = &model.paint;
    let is_land = model.land().is_some();
    let files = (paint.revision, &paint.problem, &paint.atlas, &paint.kinds);
    let key = ("paint", is_land, files, &paint.tool, paint.size);
    section.show(ui, key, |form| {
        let mut widgets = Vec::new();
        if is_land {
            let buttons = [
                ("Propose markers", PaintAction::ProposeMarkers),
                ("Erase invalid markers", PaintAction::EraseInvalidMarkers),
            ]
            .map(|(label, action)| form.button(label, Action::Paint(action)));
            widgets.push(form.even_row(&buttons));
        }
        let hint = form.text(hint(paint.tool.as_ref()), Tone::Faint);
        form.ctx[hint].set_height(HINT_HEIGHT);
        widgets.push(hint);
        match (&paint.terrains, &paint.problem) {
            (Some(terrains), _) => {
                widgets.extend(build_tools(form, paint, brushes(terrains)));
                widgets.push(build_sizes(form, paint.size));
                let stamps = stamps(terrains);
                if !stamps.is_empty() {
                    widgets.push(form.text("Stamps", Tone::Faint));
                    widgets.extend(build_tools(form, paint, stamps));
                }
            }
            (None, Some(problem)) => widgets.push(form.text(problem, Tone::Error)),
            (None, None) => {
                let text = "This sheet has no brushes or stamps. Declare them in a terrain.json beside its tile set.";
                widgets.push(form.text(text, Tone::Warning));
            }
        }
        widgets.push(form.text("Objects", Tone::Faint));
        widgets.extend(build_tools(form, paint, objects(paint)));
        let add_kind = Action::Paint(PaintAction::AddKind);
        widgets.push(form.text_field("", "Another kind, then Enter", add_kind));
        widgets
    });
}

fn hint(tool: Option<&Tool>) -> &'static str {
    match tool {
        None => "Choose a tool, then drag in the viewport.",
        Some(Tool::Brush(Brush::Land)) => "Drag over the sea. Jetties move with the coast.",
        Some(Tool::Brush(Brush::Water)) => "Drag over the land, to cut bays into it.",
        Some(Tool::Brush(Brush::Bare | Brush::Terrain(_))) => "Drag over the land.",
        Some(Tool::Brush(Brush::Eraser)) => "Takes away stamps, objects, paths and ponds.",
        Some(Tool::Stamp(_)) => "Click for one, or drag for many. Red has no room.",
        Some(Tool::Jetty) => "Click off the coast. It replaces that side's dock.",
        Some(Tool::Object(_)) => "Click a cell, then edit it in the Inspector.",
    }
}

fn brushes(terrains: &Terrains) -> Vec<Entry> {
    let entry = |name: &str, brush, meanings: &[Meaning]| Entry {
        name: name.to_owned(),
        tool: Tool::Brush(brush),
        picture: meanings
            .iter()
            .filter_map(|&meaning| Some((Cell::default(), terrains.tile(meaning, 0)?)))
            .collect(),
    };
    let mut coast = vec![Meaning::Bare];
    let mut sea = Vec::new();
    if let Some(last_ring) = terrains.coast.rings.len().checked_sub(1) {
        // Mask 1 has the land in one corner, and 7 in three.
        coast = vec![Meaning::Coast { ring: 0, mask: 7 }];
        sea.push(Meaning::Coast {
            ring: last_ring,
            mask: if last_ring == 0 { 1 } else { FULL },
        });
    }
    let mut entries = vec![
        entry("Land", Brush::Land, &coast),
        entry("Water", Brush::Water, &sea),
        entry(&terrains.land.name, Brush::Bare, &[Meaning::Bare]),
    ];
    for (index, terrain) in terrains.terrains.iter().enumerate() {
        let full = Meaning::Terrain { index, mask: FULL };
        entries.push(entry(&terrain.name, Brush::Terrain(index), &[full]));
    }
    entries.push(entry("Eraser", Brush::Eraser, &[]));
    if let Some(jetty) = terrains.jetties.first() {
        entries.push(Entry {
            name: "Jetty".to_owned(),
            tool: Tool::Jetty,
            picture: vec![(Cell::default(), jetty.rows[0][1])],
        });
    }
    entries
}

fn stamps(terrains: &Terrains) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (index, stamp) in terrains.stamps.iter().enumerate() {
        let mut picture = Vec::new();
        for layer in &terrains.layers {
            let parts = stamp.parts.iter().filter(|part| part.layer == *layer);
            picture.extend(parts.flat_map(|part| part.tiles()));
        }
        entries.push(Entry {
            name: stamp.name.clone(),
            tool: Tool::Stamp(index),
            picture,
        });
    }
    entries
}

fn objects(paint: &PaintModel) -> Vec<Entry> {
    let mut entries = Vec::new();
    for kind in &paint.kinds {
        entries.push(Entry {
            name: kind.name.clone(),
            tool: Tool::Object(kind.clone()),
            picture: Vec::new(),
        });
    }
    entries
}

fn build_tools(form: &mut Form, paint: &PaintModel, entries: Vec<Entry>) -> Vec<Widget> {
    let mut buttons = Vec::new();
    for entry in entries {
        let mut content = form.label(&entry.name, Tone::Plain);
        match &paint.atlas {
            Some(atlas) if !entry.picture.is_empty() => {
                let picture = form.tile_picture(atlas, &entry.picture, PICTURE_SIDE);
                content = form.row([picture, content]);
            }
            _ => {
                form.ctx[content].set_horizontal_alignment(HorizontalAlignment::Center);
            }
        }
        let is_in_hand = paint.tool.as_ref() == Some(&entry.tool);
        let action = Action::Paint(PaintAction::Choose(entry.tool));
        buttons.push(form.list_item(content, is_in_hand, action));
    }
    while !buttons.len().is_multiple_of(TOOLS_IN_A_ROW) {
        buttons.push(form.column([]));
    }
    let rows = buttons.chunks(TOOLS_IN_A_ROW);
    rows.map(|row| form.even_row(row)).collect()
}

fn build_sizes(form: &mut Form, chosen: BrushSize) -> Widget {
    let buttons = SIZES.map(|(size, name)| {
        let label = form.label(name, Tone::Plain);
        form.ctx[label].set_horizontal_alignment(HorizontalAlignment::Center);
        let action = Action::Paint(PaintAction::SetSize(size));
        form.list_item(label, size == chosen, action)
    });
    form.labelled_row("Brush size", &buttons)
}
