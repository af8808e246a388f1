//! The window in which a sheet is set up: its controls at the left, and its picture at the right.

mod canvas;
mod controls;

use super::{form::Widget, section::Section};
use crate::model::{Action, Input, SheetAction, SheetView};
use canvas::SheetCanvas;
use driftlands_terrain::sheet::{Picture, SetupEditor};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{algebra::Vector2, pool::Handle, uuid::Uuid},
    fxhash::FxHashSet,
    gui::{
        Thickness, UiUpdateSwitches, UserInterface,
        grid::{Column, GridBuilder, Row},
        message::{KeyCode, UiMessage},
        scroll_viewer::ScrollViewerBuilder,
        stack_panel::StackPanelBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
    },
    resource::texture::{
        Texture, TextureKind, TextureMagnificationFilter, TextureMinificationFilter,
        TexturePixelKind, TextureResource,
    },
};

const MAX_SIZE: Vector2<f32> = Vector2::new(1240.0, 800.0);
/// What is left of the editor around the window.
const SURROUND: f32 = 50.0;
const CONTROLS_WIDTH: f32 = 340.0;
/// The window's frame, the hint and the scroll bars, which the picture cannot use.
const FRAME: Vector2<f32> = Vector2::new(40.0, 110.0);
const HINT_HEIGHT: f32 = 48.0;

pub struct SheetWindow {
    window: Handle<Window>,
    /// Each field is in a section that its own edits do not rebuild, so that it keeps the focus.
    gaps: Section,
    name: Section,
    size: Section,
    tools: Section,
    item: Section,
    list: Section,
    hint: Section,
    buttons: Section,
    canvas: SheetCanvas,
}

impl SheetWindow {
    pub fn open(ui: &mut UserInterface, editor: &SetupEditor) -> Self {
        let [size, gaps, tools, name, item, list, hint, buttons] =
            [(); 8].map(|()| Section::new(ui));
        let outer = (ui.screen_size() - Vector2::repeat(SURROUND)).inf(&MAX_SIZE);
        let room = outer - FRAME - Vector2::new(CONTROLS_WIDTH, 0.0);
        let canvas = SheetCanvas::new(ui, editor.picture(), room);

        let ctx = &mut ui.build_ctx();
        let parts = [&size, &gaps, &tools, &name, &item, &list].map(|section| section.widget);
        let column = StackPanelBuilder::new(WidgetBuilder::new().with_children(parts)).build(ctx);
        let controls = ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_content(column)
            .build(ctx);
        let picture = ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_content(canvas.widget)
            .with_horizontal_scroll_allowed(true)
            .build(ctx);
        let mut halves: Vec<Widget> = Vec::new();
        for (index, (children, rows)) in [
            (
                [controls.to_base(), buttons.widget],
                [Row::stretch(), Row::auto()],
            ),
            (
                [hint.widget, picture.to_base()],
                [Row::strict(HINT_HEIGHT), Row::stretch()],
            ),
        ]
        .into_iter()
        .enumerate()
        {
            ctx[children[1]].set_row(1);
            let widget = WidgetBuilder::new()
                .on_column(index)
                .with_margin(Thickness::uniform(4.0));
            let half = GridBuilder::new(widget.with_children(children))
                .add_rows(rows.into())
                .add_column(Column::stretch());
            halves.push(half.build(ctx).to_base());
        }
        let content = GridBuilder::new(WidgetBuilder::new().with_children(halves))
            .add_columns(vec![Column::strict(CONTROLS_WIDTH), Column::stretch()])
            .add_row(Row::stretch())
            .build(ctx);
        let title = format!("The sheet {}", editor.setup().picture);
        let window = WindowBuilder::new(
            WidgetBuilder::new()
                .with_width(outer.x)
                .with_height(outer.y),
        )
        .open(false)
        .can_close(false)
        .can_minimize(false)
        .with_remove_on_close(true)
        .with_title(WindowTitle::text(title))
        .with_content(content)
        .build(ctx);
        let open = WindowMessage::Open {
            alignment: WindowAlignment::Center,
            modal: true,
            focus_content: false,
        };
        ui.send(window, open);
        Self {
            window,
            gaps,
            name,
            size,
            tools,
            item,
            list,
            hint,
            buttons,
            canvas,
        }
    }

    pub fn close(self, ui: &UserInterface) {
        ui.send(self.window, WindowMessage::Close);
    }

    /// Whether a click on one of its buttons has begun, which would be lost if it were shown now.
    pub fn is_pressed(&self, ui: &UserInterface) -> bool {
        self.sections().iter().any(|section| section.is_pressed(ui))
    }

    /// `reloads` counts the changes that the fields did not make themselves.
    pub fn show(&mut self, ui: &mut UserInterface, view: &SheetView, reloads: u32) {
        let editor = view.editor;
        let (setup, selected) = (editor.setup(), editor.selected);
        let has_size = setup.grid.tile_size != 0;
        let key = setup.grid.tile_size;
        self.size.show(ui, key, |form| controls::size(form, view));
        let key = (reloads, has_size);
        self.gaps.show(ui, key, |form| controls::gaps(form, setup));
        let key = (editor.tool, editor.layout, has_size);
        self.tools
            .show(ui, key, |form| controls::tools(form, editor));
        let key = (reloads, selected);
        self.name.show(ui, key, |form| controls::name(form, editor));
        // Not by its name: the click that ends the typing of that may be on one of these controls.
        let key = (reloads, selected, setup.grid, &setup.land, &setup.coast);
        self.item.show(ui, key, |form| controls::item(form, editor));
        let key = (setup, selected);
        self.list.show(ui, key, |form| controls::list(form, editor));
        let key = (editor.tool, selected, has_size, view.message);
        self.hint.show(ui, key, |form| controls::hint(form, view));
        let key = (editor.can_undo(), editor.can_redo());
        self.buttons
            .show(ui, key, |form| controls::buttons(form, view));
        self.canvas.show(ui, view);
        // Fyrox finds the widget under a click by what it last drew.
        let only_draw = UiUpdateSwitches {
            node_overrides: Some(FxHashSet::default()),
        };
        ui.update(ui.screen_size(), 0.0, &only_draw);
    }

    /// What the user asked for, if `message` is their input to the window.
    pub fn action_for(
        &mut self,
        message: &UiMessage,
        ui: &mut UserInterface,
        editor: &SetupEditor,
    ) -> Option<(SheetAction, Input)> {
        if let Some(&WidgetMessage::KeyDown(key)) = message.data()
            && !message.handled()
        {
            // The editor would take the key for the scene behind the window.
            message.set_handled(true);
            let action = match key {
                KeyCode::KeyZ => SheetAction::Undo,
                KeyCode::KeyY => SheetAction::Redo,
                _ => return None,
            };
            let is_shortcut = ui.keyboard_modifiers().control;
            return is_shortcut.then_some((action, Input::Press));
        }
        if let Some(drag) = self.canvas.follow_mouse(message, ui, editor) {
            return Some((drag, Input::Press));
        }
        match self
            .sections()
            .iter()
            .find_map(|it| it.action_for(message))?
        {
            (Action::Sheet(action), input) => Some((action, input)),
            _ => None,
        }
    }

    fn sections(&self) -> [&Section; 7] {
        [
            &self.size,
            &self.gaps,
            &self.tools,
            &self.name,
            &self.item,
            &self.list,
            &self.buttons,
        ]
    }
}

/// With sharp pixels.
fn texture_of(picture: &Picture) -> Option<TextureResource> {
    let kind = TextureKind::Rectangle {
        width: picture.width,
        height: picture.height,
    };
    let bytes = picture.pixels.as_flattened().to_vec();
    let mut texture = Texture::from_bytes(kind, TexturePixelKind::RGBA8, bytes)?;
    texture.set_magnification_filter(TextureMagnificationFilter::Nearest);
    texture.set_minification_filter(TextureMinificationFilter::Nearest);
    texture.set_anisotropy_level(1.0);
    Some(TextureResource::new_ok(
        Uuid::new_v4(),
        ResourceKind::Embedded,
        texture,
    ))
}
