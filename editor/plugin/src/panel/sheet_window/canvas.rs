//! The sheet's picture with its grid and what is set up in it, and the mouse over it.

use super::texture_of;
use crate::{
    model::{SheetAction, SheetView},
    panel::form::{Form, Widget},
};
use driftlands_terrain::sheet::{Grid, Item, Picture, Place, SetupEditor};
use fyrox::{
    core::{algebra::Vector2, color::Color},
    graph::SceneGraph,
    gui::{
        HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
        border::BorderBuilder,
        brush::Brush,
        canvas::CanvasBuilder,
        image::ImageBuilder,
        message::{MouseButton, UiMessage},
        widget::{WidgetBuilder, WidgetMessage},
    },
    resource::texture::TextureResource,
};

const NAME: &str = "DriftlandsSheet";
const MAX_FIRST_SCALE: f32 = 4.0;
const BACKGROUND: Color = Color::opaque(70, 74, 84);
const GRID_COLOUR: Color = Color::from_rgba(0, 0, 0, 110);
const FILL_COLOUR: Color = Color::opaque(125, 255, 130);
const ITEM_COLOUR: Color = Color::opaque(90, 200, 255);
const SELECTED_COLOUR: Color = Color::opaque(255, 220, 60);
const SOLID_COLOUR: Color = Color::from_rgba(255, 40, 30, 120);

pub struct SheetCanvas {
    /// It takes the mouse, and all that it holds is only drawn.
    pub widget: Widget,
    texture: Option<TextureResource>,
    /// Screen pixels for one of the picture: at first, and now.
    first_scale: f32,
    scale: f32,
    drawing: Option<Widget>,
    /// The frame around what a click would take.
    cursor: Option<Widget>,
    hovered: Option<Place>,
    pressed: Option<Place>,
}

impl SheetCanvas {
    /// The picture starts as large as fits in `room`.
    pub fn new(ui: &mut UserInterface, picture: &Picture, room: Vector2<f32>) -> Self {
        let fitting = room.component_div(&size_of_picture(picture)).min();
        let first_scale = fitting.floor().clamp(1.0, MAX_FIRST_SCALE);
        let widget = WidgetBuilder::new()
            .with_name(NAME)
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_vertical_alignment(VerticalAlignment::Top);
        Self {
            widget: Form::new(ui.build_ctx()).rectangle(widget, BACKGROUND),
            texture: texture_of(picture),
            first_scale,
            scale: first_scale,
            drawing: None,
            cursor: None,
            hovered: None,
            pressed: None,
        }
    }

    pub fn show(&mut self, ui: &mut UserInterface, view: &SheetView) {
        let (editor, setup) = (view.editor, view.editor.setup());
        self.scale = self.first_scale * 2_f32.powi(view.zoom.into());
        let size = size_of_picture(editor.picture()) * self.scale;
        ui[self.widget].set_width(size.x).set_height(size.y);

        let form = &mut Form::new(ui.build_ctx());
        let image = ImageBuilder::new(placed(Vector2::zeros(), size))
            .with_opt_texture(self.texture.clone())
            .with_keep_aspect_ratio(false)
            .with_sync_with_texture_size(false);
        let mut parts = vec![image.build(&mut form.ctx).to_base()];
        for (axis, count) in setup.grid.size(editor.picture()).into_iter().enumerate() {
            for index in 0..=count {
                let (mut at, mut line) = (Vector2::zeros(), size);
                at[axis] = setup.grid.corner([index; 2])[axis] as f32 * self.scale;
                line[axis] = 1.0;
                parts.push(form.rectangle(placed(at, line), GRID_COLOUR));
            }
        }
        for &place in setup.land.iter().chain(&setup.jetty) {
            parts.push(self.frame(form, setup.grid, &[place], FILL_COLOUR));
        }
        for item in setup.items() {
            let is_selected = editor.selected == Some(item);
            let colour = if is_selected {
                SELECTED_COLOUR
            } else {
                ITEM_COLOUR
            };
            parts.push(self.frame(form, setup.grid, &setup.places_of(item), colour));
            if let Item::Stamp(index) = item {
                for &place in &setup.stamps[index].solid {
                    parts.push(form.rectangle(self.around(setup.grid, &[place]), SOLID_COLOUR));
                }
            }
        }
        self.drawing = Some(self.replace(ui, self.drawing, parts));
        self.show_cursor(ui, editor);
    }

    /// Moves the cursor, and gives the drag that `message` ends.
    pub fn follow_mouse(
        &mut self,
        message: &UiMessage,
        ui: &mut UserInterface,
        editor: &SetupEditor,
    ) -> Option<SheetAction> {
        // A drag may end beyond the picture.
        if message.destination() != self.widget && self.pressed.is_none() {
            return None;
        }
        let origin = ui.try_get_node(self.widget).ok()?.screen_position();
        let place_at = |position: Vector2<f32>| {
            let pixel = (position - origin) / self.scale;
            let grid = editor.setup().grid;
            grid.place_at(editor.picture(), [pixel.x as u32, pixel.y as u32])
        };
        let before = (self.hovered, self.pressed);
        let mut drag = None;
        match *message.data::<WidgetMessage>()? {
            WidgetMessage::MouseMove { pos, .. } => self.hovered = place_at(pos),
            WidgetMessage::MouseLeave if self.pressed.is_none() => self.hovered = None,
            WidgetMessage::MouseDown {
                pos,
                button: MouseButton::Left,
            } if message.destination() == self.widget => self.pressed = place_at(pos),
            WidgetMessage::MouseUp {
                pos,
                button: MouseButton::Left,
            } => drag = self.pressed.take().zip(place_at(pos)),
            _ => {}
        }
        if (self.hovered, self.pressed) != before {
            self.show_cursor(ui, editor);
        }
        drag.map(|(from, to)| SheetAction::Drag(from, to))
    }

    fn show_cursor(&mut self, ui: &mut UserInterface, editor: &SetupEditor) {
        let mut parts = Vec::new();
        if let Some(to) = self.hovered {
            let places = editor.reach(self.pressed.unwrap_or(to), to);
            let form = &mut Form::new(ui.build_ctx());
            parts.push(self.frame(form, editor.setup().grid, &places, Color::WHITE));
        }
        self.cursor = Some(self.replace(ui, self.cursor, parts));
    }

    /// Puts `parts` in front of the rest, in place of `old`.
    fn replace(&self, ui: &mut UserInterface, old: Option<Widget>, parts: Vec<Widget>) -> Widget {
        if let Some(old) = old {
            ui.remove_node(old);
        }
        let widget = WidgetBuilder::new().with_hit_test_visibility(false);
        let layer = CanvasBuilder::new(widget.with_children(parts)).build(&mut ui.build_ctx());
        ui.link_nodes(layer, self.widget, false);
        layer.to_base()
    }

    fn frame(&self, form: &mut Form, grid: Grid, places: &[Place], colour: Color) -> Widget {
        let widget = self
            .around(grid, places)
            .with_background(Brush::Solid(Color::TRANSPARENT).into())
            .with_foreground(Brush::Solid(colour).into());
        BorderBuilder::new(widget)
            .with_stroke_thickness(Thickness::uniform(2.0).into())
            .build(&mut form.ctx)
            .to_base()
    }

    fn around(&self, grid: Grid, places: &[Place]) -> WidgetBuilder {
        let corners = places
            .iter()
            .map(|&it| Vector2::from(grid.corner(it)).cast::<f32>());
        let low = corners
            .clone()
            .reduce(|low, it| low.inf(&it))
            .unwrap_or_default();
        let high = corners.fold(low, |high, it| high.sup(&it));
        let size = high - low + Vector2::repeat(f32::from(grid.tile_size));
        placed(low * self.scale, size * self.scale)
    }
}

fn size_of_picture(picture: &Picture) -> Vector2<f32> {
    Vector2::new(picture.width as f32, picture.height as f32)
}

fn placed(position: Vector2<f32>, size: Vector2<f32>) -> WidgetBuilder {
    WidgetBuilder::new()
        .with_desired_position(position)
        .with_width(size.x)
        .with_height(size.y)
        .with_hit_test_visibility(false)
}
