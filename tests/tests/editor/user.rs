//! A user of the real editor, which runs headless in a process of its own: its working folder is the project.

use driftlands::{
    rules::{Cell, defs::paths},
    to_world,
};
use driftlands_editor::LandsPlugin;
use driftlands_tests::{Fixture, PROGRAMS_ARE_BUILT, build_programs, worker};
use fyrox::{
    core::{algebra::Vector2, log::Log, pool::Handle},
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{
        UiNode, UserInterface,
        message::{ButtonState, KeyCode, KeyboardModifiers, MouseButton, OsEvent},
        scroll_viewer::{ScrollViewer, ScrollViewerMessage},
        test::UserInterfaceTestingExtension,
        text::Text,
        text_box::TextBox,
    },
};
use fyroxed_base::{
    Editor, StartupData, plugin::EditorPlugin, scene::GameScene, settings::Settings,
};
use std::{
    collections::VecDeque,
    env,
    path::Path,
    process::Command,
    sync::{Arc, Mutex, Weak},
    thread,
    time::{Duration, Instant},
};
use tempfile::TempDir;

pub const PROJECT: &str = "DRIFTLANDS_TEST_PROJECT";
const OWN_TEMP_FOLDER: &str = "DRIFTLANDS_TEST_TEMP_FOLDER";
const TIMEOUT: Duration = Duration::from_secs(120);
/// Ticks that the editor gets to lay out and to answer after each step.
const SETTLE_TICKS: u32 = 6;
const PANEL: &str = "DriftlandsLands";
const DRAWERS: [&str; 2] = ["LandsDrawer", "MoreDrawer"];

type Step = Box<dyn FnMut(&mut Editor) -> bool>;

/// Steps, each tried once a tick until it gives `true`.
#[derive(Default)]
pub struct User {
    steps: VecDeque<(String, Step)>,
    waiting_since: Option<Instant>,
    ticks_since_step: u32,
    /// Of the editor, if not the usual one.
    pub window_size: Option<Vector2<f32>>,
}

/// Makes a project with `fixture`, and runs the calling test again in it to do what `script` says.
/// One of the test's processes is given the project afterwards.
pub fn in_editor(
    fixture: impl FnOnce() -> Fixture,
    script: impl FnOnce(&mut User),
) -> Option<Fixture> {
    if let Some(folder) = env::var_os(PROJECT) {
        let mut user = User::default();
        script(&mut user);
        run_editor(Path::new(&folder), user);
        return None;
    }
    if env::var_os(OWN_TEMP_FOLDER).is_some() {
        let fixture = fixture();
        run_test_again(&[(PROJECT, fixture.root())]);
        return Some(fixture);
    }
    let shared = shared_temp_folder();
    let own = tempfile::tempdir_in(shared.path()).unwrap().keep();
    run_test_again(&[(OWN_TEMP_FOLDER, &own), ("TMPDIR", &own), ("TMP", &own)]);
    None
}

/// Fyrox's editor sorts the folders around a project as it starts, and panics if one goes meanwhile.
/// So each test has a temporary folder of its own in this one, which stays while any test runs.
fn shared_temp_folder() -> Arc<TempDir> {
    static SHARED: Mutex<Weak<TempDir>> = Mutex::new(Weak::new());
    let mut shared = SHARED.lock().unwrap();
    if let Some(folder) = shared.upgrade() {
        return folder;
    }
    let folder = Arc::new(tempfile::tempdir().unwrap());
    *shared = Arc::downgrade(&folder);
    folder
}

fn run_test_again(variables: &[(&str, &Path)]) {
    build_programs();
    let ran = Command::new(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap()])
        .env(PROGRAMS_ARE_BUILT, "")
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&ran.stdout);
    assert!(
        ran.status.success() && said.contains("1 passed"),
        "{said}{}",
        String::from_utf8_lossy(&ran.stderr)
    );
}

/// Opens the project in `folder`, and returns when `user` has done all its steps.
pub fn run_editor(folder: &Path, user: User) {
    let plugin = LandsPlugin::with_worker(worker());
    env::set_current_dir(folder).unwrap();
    Log::enable_writing_to_stdout(false);
    let mut settings = Settings::default();
    settings.windows.window_size = user.window_size.unwrap_or(Vector2::new(1600.0, 900.0));
    let mut editor = Editor::new_with_settings(
        Some(StartupData {
            working_directory: env::current_dir().unwrap(),
            scenes: Vec::new(),
            named_objects: false,
        }),
        settings,
    );
    editor.add_editor_plugin(plugin);
    editor.add_editor_plugin(user);
    editor.run_headless();
}

fn ui(editor: &mut Editor) -> &mut UserInterface {
    editor.engine.user_interfaces.first_mut()
}

fn text_of(node: &UiNode) -> Option<String> {
    text_in(node).filter(|_| node.is_globally_visible() && node.screen_bounds().w() > 0.0)
}

fn text_in(node: &UiNode) -> Option<String> {
    node.cast::<Text>().map(Text::text)
}

/// The matching texts that are shown under `root`. The open land's name, which opens a drawer, is
/// not among them.
fn labels(
    ui: &UserInterface,
    root: Handle<UiNode>,
    matches: impl Fn(&str) -> bool,
) -> Vec<Handle<UiNode>> {
    ui.traverse_iter(root)
        .filter(|(_, node)| text_of(node).is_some_and(|text| matches(&text)))
        .map(|(label, _)| label)
        .filter(|&label| ui.find_up_by_name(label, "LandsDrawerButton").is_none())
        .collect()
}

/// The text `words` in one of the panel's drawers, open or shut.
fn in_drawers(ui: &UserInterface, words: &str) -> Option<Handle<UiNode>> {
    DRAWERS.iter().find_map(|name| {
        let (drawer, _) = ui.find_by_name_from_root(name)?;
        let mut nodes = ui.traverse_iter(drawer);
        let (label, _) = nodes.find(|(_, node)| text_in(node).as_deref() == Some(words))?;
        Some(label)
    })
}

/// If `label` is in a shut drawer, or is scrolled out of the panel, this takes a step towards it.
fn is_within_reach(ui: &mut UserInterface, label: Handle<UiNode>) -> bool {
    if !ui[label].is_globally_visible() {
        for name in DRAWERS {
            if ui.find_up_by_name(label, name).is_some()
                && let Some((_, button)) = ui.find_by_name_from_root(&format!("{name}Button"))
            {
                let centre = near_centre(button);
                ui.click(centre);
            }
        }
        return false;
    }
    let is_in_panel = ui.find_up_by_name(label, PANEL).is_some();
    let viewer = ui.find_up(label, &mut |node| node.cast::<ScrollViewer>().is_some());
    let Some((viewer, node)) = viewer.filter(|_| is_in_panel) else {
        return true;
    };
    let (view, centre) = (node.screen_bounds(), near_centre(&ui[label]));
    if (view.y()..view.y() + view.h()).contains(&centre.y) {
        return true;
    }
    let content = &ui[node.cast::<ScrollViewer>().unwrap().content];
    let scroll = centre.y - content.screen_position().y - view.h() / 2.0;
    ui.send(viewer, ScrollViewerMessage::VerticalScroll(scroll));
    false
}

/// The texts of the list of lands, whether or not its drawer is open.
pub fn listed(editor: &mut Editor) -> Vec<String> {
    let ui = ui(editor);
    let (list, _) = ui.find_by_name_from_root(DRAWERS[0]).unwrap();
    ui.traverse_iter(list)
        .filter_map(|(_, node)| text_in(node))
        .collect()
}

/// The very centre is on the edge between two triangles, which Fyrox's picking may miss.
pub fn near_centre(node: &UiNode) -> Vector2<f32> {
    node.screen_bounds().center() + Vector2::new(0.25, 0.0)
}

fn panel(ui: &UserInterface) -> Option<Handle<UiNode>> {
    let (panel, _) = ui.find_by_name_from_root(PANEL)?;
    Some(panel)
}

/// The texts of the Lands panel, each with its place and width.
fn describe_panel(editor: &mut Editor) -> String {
    let ui = ui(editor);
    let mut lines = String::new();
    for (_, node) in ui.traverse_iter(panel(ui).unwrap_or(ui.root())) {
        if let Some(text) = text_of(node).or(node.cast::<TextBox>().map(TextBox::text)) {
            let bounds = node.screen_bounds();
            lines += &format!("\n{} {} {}: {text}", bounds.x(), bounds.y(), bounds.w());
        }
    }
    lines
}

/// Every text that is on the screen.
pub fn texts(editor: &mut Editor) -> Vec<String> {
    let ui = ui(editor);
    ui.traverse_iter(ui.root())
        .filter_map(|(_, node)| text_of(node))
        .collect()
}

/// Where the middle of `cell` is on the screen.
pub fn on_screen(editor: &mut Editor, cell: Cell) -> Option<Vector2<f32>> {
    let frame = editor
        .scene_viewer
        .frame_bounds(editor.engine.user_interfaces.first());
    let scene = editor
        .scenes
        .current_scene_controller_ref()
        .downcast_ref::<GameScene>()?;
    let camera = &editor.engine.scenes[scene.scene].graph[scene.camera_controller.camera];
    let at = camera
        .view_projection_matrix()
        .transform_point(&to_world(cell.centre(), 0.0).into());
    Some(
        frame.position
            + frame
                .size
                .component_mul(&Vector2::new(1.0 + at.x, 1.0 - at.y))
                / 2.0,
    )
}

impl User {
    pub fn until(
        &mut self,
        what: &str,
        step: impl FnMut(&mut Editor) -> bool + 'static,
    ) -> &mut Self {
        self.steps.push_back((what.to_owned(), Box::new(step)));
        self
    }

    pub fn then(&mut self, step: impl FnOnce(&mut Editor) + 'static) -> &mut Self {
        let mut step = Some(step);
        self.until("a step", move |editor| {
            let Some(step) = step.take() else {
                return false;
            };
            step(editor);
            true
        })
    }

    pub fn sees(&mut self, words: &'static str) -> &mut Self {
        self.until(words, move |editor| {
            texts(editor).iter().any(|text| text.contains(words))
        })
    }

    fn click_where(
        &mut self,
        what: &str,
        is_target: impl Fn(&UserInterface, &UiNode) -> bool + 'static,
    ) -> &mut Self {
        self.until(what, move |editor| {
            let ui = ui(editor);
            let matching = ui
                .traverse_iter(ui.root())
                .filter(|(_, node)| is_target(ui, node));
            let Some((_, node)) = matching.last() else {
                return false;
            };
            let bounds = node.screen_bounds();
            ui.click(bounds.position + Vector2::new(bounds.w().min(16.0), bounds.h()) / 2.0);
            true
        })
    }

    /// Clicks the text that starts with `words`. Of several, it takes one in the Lands panel.
    pub fn clicks(&mut self, words: &'static str) -> &mut Self {
        self.reaches_and_clicks(words, move |ui| {
            let last_in = |root| labels(ui, root, |text| text.starts_with(words)).pop();
            let is_exact = |&label: &Handle<UiNode>| text_in(&ui[label]).as_deref() == Some(words);
            let shown = panel(ui).and_then(last_in);
            (shown.filter(is_exact))
                .or_else(|| in_drawers(ui, words))
                .or(shown)
                .or_else(|| last_in(ui.root()))
        })
    }

    /// Clicks the text that is just `words`.
    pub fn clicks_exactly(&mut self, words: &'static str) -> &mut Self {
        self.reaches_and_clicks(words, move |ui| {
            let shown = labels(ui, ui.root(), |text| text == words);
            shown.first().copied().or_else(|| in_drawers(ui, words))
        })
    }

    /// Clicks the label that `find` gives. It first opens its drawer, and scrolls to it, if it must.
    fn reaches_and_clicks(
        &mut self,
        what: &str,
        find: impl Fn(&UserInterface) -> Option<Handle<UiNode>> + 'static,
    ) -> &mut Self {
        let mut ticks_to_wait = 0;
        self.until(what, move |editor| {
            if ticks_to_wait > 0 {
                ticks_to_wait -= 1;
                return false;
            }
            let ui = ui(editor);
            let Some(label) = find(ui) else {
                return false;
            };
            if !is_within_reach(ui, label) {
                ticks_to_wait = SETTLE_TICKS;
                return false;
            }
            ui.click(near_centre(&ui[label]));
            true
        })
    }

    /// Clicks the picture button whose tooltip starts with `words`.
    pub fn clicks_tool(&mut self, words: &'static str) -> &mut Self {
        self.click_where(words, move |ui, node| {
            let says = |node: &UiNode| {
                node.cast::<Text>()
                    .is_some_and(|text| text.text().starts_with(words))
            };
            node.is_globally_visible()
                && node.tooltip().is_some_and(|tooltip| {
                    ui.traverse_iter(tooltip.handle())
                        .any(|(_, node)| says(node))
                })
        })
    }

    /// Clicks the control that is `right` pixels to the right of the start of the label `words`.
    pub fn clicks_beside(&mut self, words: &'static str, right: f32) -> &mut Self {
        self.until(words, move |editor| {
            let ui = ui(editor);
            let found = ui
                .traverse_iter(ui.root())
                .find(|(_, node)| text_of(node).is_some_and(|text| text.trim() == words));
            let Some((label, _)) = found else {
                return false;
            };
            if !is_within_reach(ui, label) {
                return false;
            }
            let bounds = ui[label].screen_bounds();
            ui.click(bounds.position + Vector2::new(right, bounds.h() / 2.0));
            true
        })
    }

    pub fn points_at_cell(&mut self, x: i32, y: i32) -> &mut Self {
        self.until("a cell", move |editor| {
            let Some(position) = on_screen(editor, Cell::new(x, y)) else {
                return false;
            };
            ui(editor).process_os_event(&OsEvent::CursorMoved { position });
            true
        })
    }

    fn sets_left_button(&mut self, state: ButtonState) -> &mut Self {
        self.then(move |editor| {
            ui(editor).process_os_event(&OsEvent::MouseInput {
                button: MouseButton::Left,
                state,
            });
        })
    }

    pub fn clicks_cell(&mut self, x: i32, y: i32) -> &mut Self {
        self.points_at_cell(x, y)
            .sets_left_button(ButtonState::Pressed)
            .sets_left_button(ButtonState::Released)
    }

    /// Presses on the cell `from`, moves to `to` with one stop half way, and lets go there.
    pub fn drags_cells(&mut self, from: [i32; 2], to: [i32; 2]) -> &mut Self {
        self.points_at_cell(from[0], from[1])
            .sets_left_button(ButtonState::Pressed)
            .points_at_cell((from[0] + to[0]) / 2, (from[1] + to[1]) / 2)
            .points_at_cell(to[0], to[1])
            .sets_left_button(ButtonState::Released)
    }

    pub fn types(&mut self, text: &'static str) -> &mut Self {
        self.then(move |editor| ui(editor).type_text(text))
    }

    pub fn presses(&mut self, button: KeyCode) -> &mut Self {
        self.then(move |editor| {
            for state in [ButtonState::Pressed, ButtonState::Released] {
                ui(editor).process_os_event(&OsEvent::KeyboardInput {
                    button,
                    state,
                    text: String::new(),
                });
            }
        })
    }

    pub fn presses_ctrl(&mut self, button: KeyCode) -> &mut Self {
        let hold = |control| {
            move |editor: &mut Editor| {
                ui(editor).process_os_event(&OsEvent::KeyboardModifiers(KeyboardModifiers {
                    control,
                    ..Default::default()
                }));
            }
        };
        self.then(hold(true)).presses(button).then(hold(false))
    }

    /// Waits until `id` is the current scene and the panel has framed it, which it ends by selecting `Ground`.
    pub fn has_open(&mut self, id: &'static str) -> &mut Self {
        self.until(id, move |editor| {
            let entry = editor.scenes.current_scene_entry_ref();
            entry
                .path
                .as_ref()
                .is_some_and(|path| path.ends_with(paths::prefab(id)))
                && !entry.selection.is_empty()
        })
    }
}

impl EditorPlugin for User {
    fn on_post_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        self.ticks_since_step += 1;
        let Some((what, step)) = self.steps.front_mut() else {
            controller.exit();
            return;
        };
        if self.ticks_since_step <= SETTLE_TICKS {
            return;
        }
        if step(editor) {
            self.ticks_since_step = 0;
            self.waiting_since = None;
            self.steps.pop_front();
        } else {
            assert!(
                self.waiting_since
                    .get_or_insert_with(Instant::now)
                    .elapsed()
                    < TIMEOUT,
                "waited in vain for {what}, seeing {}",
                describe_panel(editor)
            );
        }
    }
}
