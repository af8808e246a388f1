//! Writes each object's id under it, as widgets over the viewport that the mouse goes through.

use crate::scene;
use driftlands::{prefab::ObjectNode, rules::Point, to_world};
use fyrox::{
    core::{algebra::Vector2, color::Color, math::Rect, pool::Handle},
    gui::{
        HorizontalAlignment, Thickness, UiNode, UserInterface,
        border::BorderBuilder,
        brush::Brush,
        canvas::CanvasBuilder,
        text::TextBuilder,
        widget::{WidgetBuilder, WidgetMessage},
    },
    scene::node::Node,
};
use fyroxed_base::Editor;
use std::collections::HashMap;

const FONT_SIZE: f32 = 12.0;
const HEIGHT: f32 = 14.0;
/// About the width of a letter, by which a label that would cover another is left out.
const LETTER_WIDTH: f32 = 6.5;
/// With fewer pixels than this to a cell, labels would hide the land.
const MIN_CELL_PIXELS: f32 = 5.0;

pub struct Labels {
    canvas: Handle<UiNode>,
    /// Each label's widget and place, by its text.
    shown: HashMap<String, (Handle<UiNode>, Rect<f32>)>,
}

impl Labels {
    pub fn new(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let widget = WidgetBuilder::new()
            .with_name("DriftlandsLabels")
            .with_hit_test_visibility(false);
        let canvas = CanvasBuilder::new(widget).build(&mut ui.build_ctx());
        ui.link_nodes(canvas, editor.scene_viewer.frame(), false);
        Self {
            canvas: canvas.to_base(),
            shown: HashMap::new(),
        }
    }

    /// Labels those of `objects` that are in view. Call it on each tick.
    pub fn update(
        &mut self,
        objects: &[ObjectNode],
        selected: Option<Handle<Node>>,
        editor: &mut Editor,
    ) {
        let wanted = lay_out(objects, selected, editor).unwrap_or_default();
        let ui = editor.engine.user_interfaces.first_mut();
        let is_gone = |text: &String, _: &mut _| !wanted.contains_key(&**text);
        for (_, (widget, _)) in self.shown.extract_if(is_gone) {
            ui.send(widget, WidgetMessage::Remove);
        }
        for (text, place) in wanted {
            match self.shown.get_mut(text) {
                Some((_, old)) if *old == place => {}
                Some((widget, old)) => {
                    *old = place;
                    ui.send(*widget, WidgetMessage::DesiredPosition(place.position));
                }
                None => {
                    let widget = build(text, place, ui);
                    ui.link_nodes(widget, self.canvas, false);
                    self.shown.insert(text.to_owned(), (widget, place));
                }
            }
        }
    }
}

/// Where each label goes in the viewport. One that would hide another label or an object is left
/// out, unless it is the selected object's.
fn lay_out<'a>(
    objects: &'a [ObjectNode],
    selected: Option<Handle<Node>>,
    editor: &Editor,
) -> Option<HashMap<&'a str, Rect<f32>>> {
    let scene = scene::current(editor)?;
    let camera = &editor.engine.scenes[scene.scene].graph[scene.camera_controller.camera];
    let ui = editor.engine.user_interfaces.first();
    let size = editor.scene_viewer.frame_bounds(ui).size;
    let view = Rect::new(0.0, 0.0, size.x, size.y);
    let matrix = camera.view_projection_matrix();
    let in_view = |point: Point| {
        let at = matrix.transform_point(&to_world(point, 0.0).into());
        size.component_mul(&Vector2::new(1.0 + at.x, 1.0 - at.y)) / 2.0
    };

    let is_selected = |found: &&ObjectNode| Some(found.node) == selected;
    let middles = objects.iter().map(|found| in_view(found.object.middle()));
    let middles = Vec::from_iter(middles.filter(|&middle| view.contains(middle)));
    let mut places: HashMap<&str, Rect<f32>> = HashMap::new();
    for found in objects.iter().find(is_selected).into_iter().chain(objects) {
        let object = &found.object;
        let foot = Point::new(object.middle().x, object.cell.y as f32);
        let top = in_view(foot);
        let cell_pixels = (in_view(foot + Point::new(1.0, 0.0)) - top).norm();
        let width = (object.id.chars().count() as f32 * LETTER_WIDTH + 4.0).round();
        let place = Rect::new((top.x - width / 2.0).round(), top.y.round(), width, HEIGHT);
        if cell_pixels >= MIN_CELL_PIXELS
            && view.contains(top)
            && !places.values().any(|other| other.intersects(place))
            && (is_selected(&found) || !middles.iter().any(|&middle| place.contains(middle)))
        {
            places.insert(&object.id, place);
        }
    }
    Some(places)
}

fn build(text: &str, place: Rect<f32>, ui: &mut UserInterface) -> Handle<UiNode> {
    let ctx = &mut ui.build_ctx();
    let widget = WidgetBuilder::new()
        .with_hit_test_visibility(false)
        .with_foreground(Brush::Solid(Color::WHITE).into());
    let text = TextBuilder::new(widget)
        .with_text(text)
        .with_font_size(FONT_SIZE.into())
        .with_horizontal_text_alignment(HorizontalAlignment::Center)
        .build(ctx);
    let backing = WidgetBuilder::new()
        .with_hit_test_visibility(false)
        .with_background(Brush::Solid(Color::from_rgba(20, 20, 28, 190)).into())
        .with_min_size(place.size)
        .with_desired_position(place.position)
        .with_child(text);
    BorderBuilder::new(backing)
        .with_stroke_thickness(Thickness::zero().into())
        .build(ctx)
        .to_base()
}
