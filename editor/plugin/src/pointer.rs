//! Takes the viewport's mouse for one of the panel's tools, as an interaction mode of the editor.

use driftlands::{from_world, rules::Point};
use fyrox::{
    core::{TypeUuidProvider, algebra::Vector2, pool::Handle, uuid::Uuid},
    engine::Engine,
    gui::{
        BuildContext,
        button::{Button, ButtonBuilder},
        widget::WidgetBuilder,
    },
};
use fyroxed_base::{
    Editor,
    interaction::{InteractionMode, move_mode::MoveInteractionMode},
    scene::{GameScene, Selection, controller::SceneController},
    settings::Settings,
};
use std::sync::mpsc::{self, Receiver, Sender};

/// What the mouse did in the viewport. Points are in the island's grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointerEvent {
    Pressed(Point),
    Moved(Point),
    Released,
    /// It has left the viewport, so no release may follow.
    Left,
}

/// One tool's hold on the mouse. While it has the mouse, a click selects and moves no node.
pub struct Pointer {
    mode_id: Uuid,
    sender: Sender<PointerEvent>,
    receiver: Receiver<PointerEvent>,
}

impl Default for Pointer {
    fn default() -> Self {
        let (sender, receiver) = mpsc::channel();
        Self {
            mode_id: Uuid::new_v4(),
            sender,
            receiver,
        }
    }
}

impl Pointer {
    /// Takes the mouse in the current scene, from whichever tool has it.
    pub fn take_over(&self, editor: &mut Editor) {
        let entry = editor.scenes.current_scene_entry_mut();
        if entry.interaction_modes.get(&self.mode_id).is_none() {
            entry.interaction_modes.add(ForwardingMode {
                id: self.mode_id,
                sender: self.sender.clone(),
            });
        }
        entry.set_interaction_mode(&mut editor.engine, Some(self.mode_id));
    }

    /// Gives the mouse back to the editor's Move tool, unless another tool has taken it.
    pub fn release(&self, editor: &mut Editor) {
        if self.is_active(editor) {
            let entry = editor.scenes.current_scene_entry_mut();
            entry.set_interaction_mode(&mut editor.engine, Some(MoveInteractionMode::type_uuid()));
        }
    }

    /// Whether it has the mouse. It loses it when the user picks another tool or scene.
    pub fn is_active(&self, editor: &Editor) -> bool {
        let entry = editor.scenes.current_scene_entry_ref();
        entry.current_interaction_mode == Some(self.mode_id)
    }

    /// What has happened since the last call.
    pub fn events(&self) -> Vec<PointerEvent> {
        self.receiver.try_iter().collect()
    }
}

struct ForwardingMode {
    id: Uuid,
    sender: Sender<PointerEvent>,
}

impl ForwardingMode {
    fn send(&self, event: PointerEvent) {
        // The panel is gone only while the editor exits.
        _ = self.sender.send(event);
    }
}

/// Where the mouse's ray meets the plane of the layers.
pub fn point_under(
    scene: &GameScene,
    engine: &Engine,
    mouse: Vector2<f32>,
    frame_size: Vector2<f32>,
) -> Option<Point> {
    let camera = &engine.scenes[scene.scene].graph[scene.camera_controller.camera];
    let ray = camera.make_ray(mouse, frame_size);
    let point = from_world(ray.get_point(-ray.origin.z / ray.dir.z));
    point.is_finite().then_some(point)
}

impl InteractionMode for ForwardingMode {
    fn on_left_mouse_button_down(
        &mut self,
        _: &Selection,
        controller: &mut dyn SceneController,
        engine: &mut Engine,
        mouse: Vector2<f32>,
        frame_size: Vector2<f32>,
        _: &Settings,
    ) {
        // The view holds the mouse until the frame after a stroke, and so can get a click on a panel.
        let is_in_view =
            (0.0..=frame_size.x).contains(&mouse.x) && (0.0..=frame_size.y).contains(&mouse.y);
        if is_in_view
            && let Some(scene) = controller.downcast_ref::<GameScene>()
            && let Some(point) = point_under(scene, engine, mouse, frame_size)
        {
            self.send(PointerEvent::Pressed(point));
        }
    }

    fn on_left_mouse_button_up(
        &mut self,
        _: &Selection,
        _: &mut dyn SceneController,
        _: &mut Engine,
        _: Vector2<f32>,
        _: Vector2<f32>,
        _: &Settings,
    ) {
        self.send(PointerEvent::Released);
    }

    fn on_mouse_move(
        &mut self,
        _: Vector2<f32>,
        mouse: Vector2<f32>,
        _: &Selection,
        controller: &mut dyn SceneController,
        engine: &mut Engine,
        frame_size: Vector2<f32>,
        _: &Settings,
    ) {
        if let Some(scene) = controller.downcast_ref::<GameScene>()
            && let Some(point) = point_under(scene, engine, mouse, frame_size)
        {
            self.send(PointerEvent::Moved(point));
        }
    }

    fn on_mouse_leave(
        &mut self,
        _: Vector2<f32>,
        _: &Selection,
        _: &mut dyn SceneController,
        _: &mut Engine,
        _: Vector2<f32>,
        _: &Settings,
    ) {
        self.send(PointerEvent::Left);
    }

    // Its tools are chosen in the panel, so it shows nothing in the toolbar.
    fn make_button(&mut self, ctx: &mut BuildContext, _: bool) -> Handle<Button> {
        ButtonBuilder::new(WidgetBuilder::new().with_visibility(false)).build(ctx)
    }

    fn uuid(&self) -> Uuid {
        self.id
    }
}
