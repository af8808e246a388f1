//! The controls at the left of the sheet's window, and the hint above its picture.

use super::texture_of;
use crate::{
    model::{Action, SheetAction, SheetView, Tone},
    panel::form::{Form, Widget},
};
use driftlands_terrain::sheet::{Item, Layout, Setup, SetupEditor, Tool};

const SMALLEST_TILE: u16 = 8;
const PREVIEW_HEIGHT: f32 = 96.0;
const TOOLS: [(Tool, &str); 5] = [
    (Tool::Land, "Land's fill"),
    (Tool::Coast, "Coast"),
    (Tool::Terrain, "A terrain"),
    (Tool::Stamp, "A stamp"),
    (Tool::Jetty, "Jetty's deck"),
];

fn choice(form: &mut Form, label: &str, is_chosen: bool, action: SheetAction) -> Widget {
    let label = form.label(label, Tone::Plain);
    form.list_item(label, is_chosen, Action::Sheet(action))
}

pub fn size(form: &mut Form, view: &SheetView) -> Vec<Widget> {
    let pixels = u16::try_from(view.tile_pixels).unwrap_or(u16::MAX);
    let chosen = view.editor.setup().grid.tile_size;
    let sizes = (SMALLEST_TILE.min(pixels)..=pixels).filter(|&size| pixels.is_multiple_of(size));
    let mut choices = Vec::new();
    for size in sizes {
        let action = SheetAction::SetTileSize(size);
        choices.push(choice(form, &format!("{size} px"), size == chosen, action));
    }
    vec![form.labelled_row("Tile size", &choices)]
}

pub fn gaps(form: &mut Form, setup: &Setup) -> Vec<Widget> {
    if setup.grid.tile_size == 0 {
        return Vec::new();
    }
    let fields = [
        (setup.grid.margin, SheetAction::SetMargin),
        (setup.grid.spacing, SheetAction::SetSpacing),
    ];
    let fields = fields.map(|(pixels, action)| {
        form.number_field(pixels.into(), u8::MAX.into(), Action::Sheet(action))
    });
    vec![form.labelled_row("Margin, spacing", &fields)]
}

pub fn tools(form: &mut Form, editor: &SetupEditor) -> Vec<Widget> {
    if editor.setup().grid.tile_size == 0 {
        return Vec::new();
    }
    let tools = TOOLS.map(|(tool, label)| {
        choice(
            form,
            label,
            tool == editor.tool,
            SheetAction::PickTool(tool),
        )
    });
    let layouts = Layout::ALL.map(|layout| {
        let action = SheetAction::PickLayout(layout);
        choice(form, layout.name(), layout == editor.layout, action)
    });
    vec![
        form.text("A click on the picture sets up:", Tone::Faint),
        form.even_row(&tools[..3]),
        form.even_row(&tools[3..]),
        form.text("The layout of a coast or a terrain:", Tone::Faint),
        form.even_row(&layouts),
    ]
}

fn name_of(setup: &Setup, item: Item) -> &str {
    match item {
        Item::Coast => "The coast",
        Item::Terrain(index) => &setup.terrains[index].name,
        Item::Stamp(index) => &setup.stamps[index].name,
    }
}

pub fn name(form: &mut Form, editor: &SetupEditor) -> Vec<Widget> {
    let Some(item) = editor.selected.filter(|item| *item != Item::Coast) else {
        return Vec::new();
    };
    // It is empty, so that a name can be typed with no need to erase one.
    let name = name_of(editor.setup(), item);
    let field = form.text_field("", name, Action::Sheet(SheetAction::Rename(item)));
    vec![form.labelled_row("Its name", &[field])]
}

pub fn item(form: &mut Form, editor: &SetupEditor) -> Vec<Widget> {
    let (setup, Some(item)) = (editor.setup(), editor.selected) else {
        return Vec::new();
    };
    let (label, is_set) = match item {
        Item::Coast => (
            "Water is inside it",
            setup.coast.as_ref().is_some_and(|it| it.lake),
        ),
        Item::Terrain(index) => ("It blocks the way", setup.terrains[index].solid),
        Item::Stamp(index) => ("It lies flat", setup.stamps[index].flat),
    };
    let label = form.label(label, Tone::Plain);
    let option = form.check_box(is_set, label, Action::Sheet(SheetAction::SetOption(item)));
    let remove = form.button("Take it out", Action::Sheet(SheetAction::Remove(item)));
    let mut widgets = vec![form.even_row(&[option, remove])];
    if let Some(texture) = editor.preview().as_ref().and_then(texture_of) {
        widgets.push(form.picture(&texture, PREVIEW_HEIGHT));
    }
    widgets
}

pub fn list(form: &mut Form, editor: &SetupEditor) -> Vec<Widget> {
    let setup = editor.setup();
    let mut rows = Vec::new();
    for items in setup.items().chunks(2) {
        let mut row = Vec::new();
        for &item in items {
            let is_selected = editor.selected == Some(item);
            row.push(choice(
                form,
                name_of(setup, item),
                is_selected,
                SheetAction::Select(item),
            ));
        }
        row.resize_with(2, || form.column([]));
        rows.push(form.even_row(&row));
    }
    rows
}

pub fn hint(form: &mut Form, view: &SheetView) -> Vec<Widget> {
    if let Some((tone, text)) = view.message {
        return vec![form.text(text, *tone)];
    }
    let text = match (view.editor.tool, view.editor.selected) {
        _ if view.editor.setup().grid.tile_size == 0 => {
            "How large are the tiles of this sheet? Choose the size whose grid fits them."
        }
        (Tool::Land, _) => {
            "Click the tile of plain ground, and any variants of it. Another click takes one out."
        }
        (Tool::Coast, _) => {
            "Choose the layout, and click the top left tile of the block in which land meets water."
        }
        (Tool::Terrain, _) => {
            "Choose the layout, and click the top left tile of the block of a terrain, such as a path."
        }
        (Tool::Stamp, Some(Item::Stamp(_))) => {
            "Click the cells of this stamp that block the way, or drag around the next one."
        }
        (Tool::Stamp, _) => "Drag a rectangle around a tree, a house or the like.",
        (Tool::Jetty, _) => "Click the tile of a jetty's deck. With none, it is of plain planks.",
    };
    vec![form.text(text, Tone::Plain)]
}

pub fn buttons(form: &mut Form, view: &SheetView) -> Vec<Widget> {
    let small = [
        (view.editor.can_undo(), "Undo", SheetAction::Undo),
        (view.editor.can_redo(), "Redo", SheetAction::Redo),
        (true, "Zoom in", SheetAction::Zoom(1)),
        (true, "Zoom out", SheetAction::Zoom(-1)),
    ];
    let small = small.map(|(enabled, label, it)| form.button_if(enabled, label, Action::Sheet(it)));
    let save = if view.makes_a_land {
        "Make the land"
    } else {
        "Save the sheet"
    };
    let large = [(save, SheetAction::Save), ("Discard", SheetAction::Close)];
    let large = large.map(|(label, action)| form.button(label, Action::Sheet(action)));
    vec![form.even_row(&small), form.even_row(&large)]
}
