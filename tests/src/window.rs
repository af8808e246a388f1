//! A game that is only a [`Menu`], on an engine with no window, and a player's mouse and keyboard.

use crate::Stage;
use driftlands::{Flags, menu::Style, prelude::*};
use fyrox::{
    core::{algebra::Vector2, math::Rect, pool::Handle},
    engine::{ApplicationLoopController, input::InputState},
    event::Event,
    graph::SceneGraph,
    gui::{
        UiNode, UserInterface,
        button::Button,
        message::{ButtonState, MouseButton, OsEvent},
        text::{Text, TextMessage},
        text_box::TextBox,
    },
    keyboard::{KeyCode, PhysicalKey},
    plugin::PluginContext,
};
use std::{
    cell::Cell,
    thread,
    time::{Duration, Instant},
};

pub struct Window<G: Game = NoGame> {
    pub menu: Menu<G>,
    pub size: Vector2<f32>,
    stage: Stage,
    input: InputState,
    is_running: Cell<bool>,
}

impl<G: Game + 'static> Window<G> {
    /// A window of 800×500, after its first frames.
    pub fn open(flags: Flags, style: Style, new_game: fn() -> G) -> Self {
        let mut window = Self {
            menu: Menu::default(),
            size: Vector2::new(800.0, 500.0),
            stage: Stage::new(),
            input: InputState::default(),
            is_running: Cell::new(true),
        };
        let scene = window.stage.scene;
        window.with_context(|menu, context| {
            *menu = Menu::new(context, scene, flags, style, new_game);
            menu.leave_process_to_game();
        });
        window.settle();
        window
    }

    fn with_context(&mut self, call: impl FnOnce(&mut Menu<G>, &mut PluginContext)) {
        let engine = &mut self.stage.engine;
        let mut context = PluginContext {
            scenes: &mut engine.scenes,
            resource_manager: &engine.resource_manager,
            user_interfaces: &mut engine.user_interfaces,
            graphics_context: &mut engine.graphics_context,
            dt: 0.1,
            lag: &mut 0.0,
            serialization_context: &engine.serialization_context,
            widget_constructors: &engine.widget_constructors,
            dyn_type_constructors: &engine.dyn_type_constructors,
            performance_statistics: &Default::default(),
            elapsed_time: 0.0,
            script_processor: &engine.script_processor,
            loop_controller: ApplicationLoopController::Headless {
                running: &self.is_running,
            },
            task_pool: &mut engine.task_pool,
            input_state: &self.input,
        };
        call(&mut self.menu, &mut context);
    }

    /// One frame, in the order of Fyrox's executor.
    pub fn step(&mut self) {
        let size = self.size;
        self.with_context(|menu, context| {
            menu.update(context);
            let handles = context.user_interfaces.pair_iter().map(|(ui, _)| ui);
            for ui in Vec::from_iter(handles) {
                while let Some(message) = context.user_interfaces[ui].poll_message() {
                    menu.handle_ui_message(context, &message, ui);
                }
                context.user_interfaces[ui].update(size, 0.0, &Default::default());
            }
        });
        self.input = InputState::default();
        self.stage.step();
    }

    /// Steps until what the last input asked for is on the screen.
    pub fn settle(&mut self) {
        for _ in 0..4 {
            self.step();
        }
    }

    /// Steps until `done`, which may step other windows.
    pub fn wait_for(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(started.elapsed().as_secs() < 60, "{}", self.text());
            self.step();
            thread::sleep(Duration::from_millis(1));
        }
    }

    pub fn wait_for_text(&mut self, text: &str) {
        self.wait_for(|window| window.text().contains(text));
        self.settle();
    }

    /// Whether the session has its world, with this machine's player in it.
    pub fn is_in_play(&mut self) -> bool {
        let machine = self.menu.playing().and_then(|lands| lands.machine());
        machine.is_some_and(|machine| machine.local_entity().is_some())
    }

    pub fn is_running(&self) -> bool {
        self.is_running.get()
    }

    pub fn close(&mut self) {
        self.with_context(|menu, context| menu.handle_os_event(context, &Event::LoopExiting));
    }

    fn ui(&self) -> &UserInterface {
        self.stage.engine.user_interfaces.first()
    }

    fn visible<T: fyrox::core::reflect::Reflect + fyrox::gui::Control>(
        &self,
    ) -> Vec<(Handle<UiNode>, &T)> {
        let mut found = Vec::new();
        for (handle, node) in self.ui().traverse_iter(self.ui().root()) {
            if let Some(widget) = node.cast::<T>()
                && node.is_globally_visible()
            {
                found.push((handle, widget));
            }
        }
        found
    }

    /// Every text that is not hidden, a line each.
    pub fn text(&self) -> String {
        let texts = self.visible::<Text>().into_iter();
        Vec::from_iter(texts.map(|(_, text)| text.text())).join("\n")
    }

    /// Where the buttons with this label are, in pixels, from the top down.
    pub fn buttons(&self, label: &str) -> Vec<Rect<f32>> {
        let buttons = self.visible::<Button>().into_iter();
        let named = buttons.filter(|(_, button)| button.name() == label);
        let mut places = Vec::from_iter(named.map(|(_, button)| button.screen_bounds()));
        places.sort_by(|one, other| one.y().total_cmp(&other.y()));
        places
    }

    fn send(&mut self, event: &OsEvent) {
        let ui = self.stage.engine.user_interfaces.first_mut();
        ui.process_os_event(event);
        self.step();
    }

    /// Clicks the topmost button with this label.
    pub fn click(&mut self, label: &str) {
        let place = self.buttons(label).first().copied();
        self.click_at(place.unwrap_or_else(|| panic!("no {label} in:\n{}", self.text())));
    }

    pub fn click_at(&mut self, place: Rect<f32>) {
        let position = place.center();
        self.send(&OsEvent::CursorMoved { position });
        for state in [ButtonState::Pressed, ButtonState::Released] {
            let button = MouseButton::Left;
            self.send(&OsEvent::MouseInput { button, state });
        }
        self.settle();
    }

    /// Turns the wheel to the end of the list under `place`.
    pub fn scroll_down(&mut self, place: Rect<f32>) {
        let position = place.center();
        self.send(&OsEvent::CursorMoved { position });
        self.send(&OsEvent::MouseWheel(0.0, -100.0));
        self.settle();
    }

    pub fn press(&mut self, key: KeyCode) {
        let pressed = &mut self.input.keyboard.pressed_keys;
        pressed.insert(PhysicalKey::Code(key));
        self.settle();
    }

    /// Replaces the text of the field that has the focus.
    pub fn fill(&mut self, text: &str) {
        let mut fields = self.visible::<TextBox>().into_iter();
        let (field, _) = fields
            .find(|(_, field)| field.has_focus)
            .expect("a field has the focus");
        self.ui().send(field, TextMessage::Text(text.to_owned()));
        self.settle();
    }
}
