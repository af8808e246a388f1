//! The Paint page: the brushes, stamps and objects, and the buttons that repaint the markers.

use super::select;
use crate::{
    model::{Action, Model, Prompt, Tone},
    objects::ObjectAction,
    paint::{PaintAction, PaintModel, Tool},
    panel::{
        form::{Form, Widget},
        section::Section,
    },
};
use driftlands_pipeline::thumbnails::stamp_tiles;
use driftlands_terrain::{Brush, BrushSize, Cell, Meaning, Terrains, Tile, grid::FULL};
use fyrox::gui::UserInterface;

const TOOLS_IN_A_ROW: usize = 3;
const PICTURE_SIDE: f32 = 22.0;
const SIZE_LABEL_WIDTH: f32 = 80.0;
/// Room for two lines, so that the tools stay where they are when a hint wraps.
const HINT_HEIGHT: f32 = 34.0;
const SIZES: [(BrushSize, &str); 4] = [
    (BrushSize::Small, "Small"),
    (BrushSize::Medium, "Medium"),
    (BrushSize::Large, "Large"),
    (BrushSize::Fill, "Fill"),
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
    let key = (
        "paint",
        is_land,
        files,
        &paint.tool,
        paint.size,
        paint.select,
        &model.pictures.kinds,
    );
    section.show(ui, key, |form| {
        let mut widgets = Vec::new();
        widgets.push(select::tools(form, paint));
        let hint = form.text(hint(paint), Tone::Faint);
        form.ctx[hint].set_height(HINT_HEIGHT);
        widgets.push(hint);
        match (&paint.terrains, &paint.problem) {
            (Some(terrains), _) => {
                widgets.push(build_tools(form, model, brushes(terrains)));
                widgets.push(build_sizes(form, paint.size));
                let stamps = stamps(terrains);
                if !stamps.is_empty() {
                    widgets.push(form.text("Stamps", Tone::Faint));
                    widgets.push(build_tools(form, model, stamps));
                }
            }
            (None, Some(problem)) => widgets.push(form.text(problem, Tone::Error)),
            (None, None) => {
                let text = "This sheet has no brushes or stamps. Declare them in a terrain.json beside its tile set.";
                widgets.push(form.text(text, Tone::Warning));
            }
        }
        widgets.push(form.text("Objects", Tone::Faint));
        widgets.push(build_tools(form, model, objects(paint)));
        let add_kind = Action::Paint(PaintAction::AddKind);
        let another = form.text_field("", "Another kind, then Enter", add_kind);
        let buttons = [
            form.button("New kind", Action::OpenPrompt(Prompt::NewKind)),
            form.button("Edit a kind", Action::Object(ObjectAction::ListKinds)),
        ];
        let buttons = form.even_row(&buttons);
        widgets.push(form.even_row(&[another, buttons]));
        if is_land {
            let buttons = [
                ("Propose markers", PaintAction::ProposeMarkers),
                ("Erase invalid markers", PaintAction::EraseInvalidMarkers),
            ]
            .map(|(label, action)| form.button(label, Action::Paint(action)));
            widgets.push(form.even_row(&buttons));
        }
        widgets
    });
}

fn hint(paint: &PaintModel) -> &'static str {
    match &paint.tool {
        Some(Tool::Select) => select::hint(paint.select),
        Some(Tool::Brush(_)) if paint.size == BrushSize::Fill => {
            "Click to fill all that is like that spot and joined to it."
        }
        None => "Choose a tool, then drag in the viewport.",
        Some(Tool::Brush(Brush::Land)) => "Drag over the sea. Jetties move with the coast.",
        Some(Tool::Brush(Brush::Water)) => "Drag over the land, to cut bays into it.",
        Some(Tool::Brush(Brush::Bare | Brush::Terrain(_))) => "Drag over the land.",
        Some(Tool::Brush(Brush::Eraser)) => "Takes away stamps, objects, paths and ponds.",
        Some(Tool::Stamp(_)) => "Click for one, or drag for many. Red has no room.",
        Some(Tool::Jetty) => "Click off the coast. It replaces that side's dock.",
        Some(Tool::Object(_)) => "Click a cell, then fill in its fields above.",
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
        entries.push(Entry {
            name: stamp.name.clone(),
            tool: Tool::Stamp(index),
            picture: stamp_tiles(terrains, stamp),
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

fn build_tools(form: &mut Form, model: &Model, entries: Vec<Entry>) -> Widget {
    let mut buttons = Vec::new();
    for entry in entries {
        let picture = match (&entry.tool, &model.paint.atlas) {
            (Tool::Object(kind), _) => {
                form.thumbnail(model.pictures.kinds.get(&kind.name), PICTURE_SIDE)
            }
            (_, Some(atlas)) => form.tile_picture(atlas, &entry.picture, PICTURE_SIDE),
            (_, None) => form.thumbnail(None, PICTURE_SIDE),
        };
        let label = form.label(&entry.name, Tone::Plain);
        let content = form.row([picture, label]);
        let is_in_hand = model.paint.tool.as_ref() == Some(&entry.tool);
        let action = Action::Paint(PaintAction::Choose(entry.tool));
        buttons.push(form.list_item(content, is_in_hand, action));
    }
    form.grid(&buttons, TOOLS_IN_A_ROW)
}

fn build_sizes(form: &mut Form, chosen: BrushSize) -> Widget {
    let buttons = SIZES.map(|(size, name)| {
        let action = Action::Paint(PaintAction::SetSize(size));
        form.choice(name, size == chosen, action)
    });
    let label = form.label("Brush size", Tone::Plain);
    let buttons = form.even_row(&buttons);
    form.headed_row(label, SIZE_LABEL_WIDTH, buttons)
}
