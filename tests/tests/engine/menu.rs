//! The ready menu and F3, worked with a mouse and keys.

use driftlands::{Event, Worlds, menu::Style, prelude::*};
use driftlands_tests::{Fixture, Window};
use fyrox::{core::algebra::Vector2, gui::font::BUILT_IN_ITALIC, keyboard::KeyCode};

const SEEDS: Key<Vec<String>> = Key::new("seeds");

/// Keeps the seed that was last planted.
struct Farm;

impl Game for Farm {
    type Command = String;
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, turn: &mut Turn<Self>, _: &Order, seed: String) -> Result<(), Refusal> {
        turn.set(Owner::World, SEEDS, &vec![seed])
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

fn project() -> Fixture {
    Fixture::new(|config| config.sockets.truncate(1))
}

fn flags(project: &Fixture, user: &str) -> Flags {
    let mut flags = Flags::default();
    flags.project = Some(project.root().to_owned());
    flags.user_folder = Some(project.path(user));
    flags
}

fn open(flags: Flags) -> Window<Farm> {
    Window::open(flags, Style::titled("Farm"), || Farm)
}

fn in_new_world(project: &Fixture, name: &str) -> Window<Farm> {
    let mut window = open(flags(project, "user"));
    window.click("New world");
    window.fill(name);
    window.click("Play alone");
    window.wait_for(Window::is_in_play);
    window
}

fn leave(window: &mut Window<Farm>) {
    window.press(KeyCode::Escape);
    window.click("Leave");
    window.wait_for_text("New world");
}

fn seed(window: &mut Window<Farm>) -> u64 {
    let world = window.menu.playing().unwrap().world().unwrap();
    world.schedule().seed()
}

fn is_paused(window: &mut Window<Farm>) -> bool {
    window.menu.playing().unwrap().world().unwrap().is_paused()
}

fn worlds(project: &Fixture) -> Worlds {
    let flags = flags(project, "user");
    Worlds::new(&flags.open_project().unwrap(), &flags)
}

/// A host with its pause menu open, and a guest who has joined it through the menu.
fn host_and_guest(project: &Fixture) -> (Window<Farm>, Window<Farm>) {
    let mut hosting = flags(project, "host");
    hosting.host = Some("127.0.0.1:0".to_owned());
    let mut host = open(hosting);
    host.wait_for(Window::is_in_play);
    host.press(KeyCode::Escape);
    let invitation = host
        .menu
        .playing()
        .unwrap()
        .invitation()
        .unwrap()
        .to_owned();
    assert!(host.text().contains(&invitation.replace(' ', "   ")));

    let mut guest = open(flags(project, "guest"));
    guest.click("Join a friend");
    guest.fill(&invitation);
    guest.press(KeyCode::Enter);
    guest.wait_for(|guest| {
        host.step();
        guest.is_in_play()
    });
    host.settle();
    (host, guest)
}

#[test]
fn a_deleted_world_comes_back_whole() {
    let project = project();
    let mut window = in_new_world(&project, "Turnips");
    let first_seed = seed(&mut window);
    leave(&mut window);
    window.click("More");
    window.click("Delete");
    assert!(window.buttons("Continue").is_empty());
    window.click("Deleted worlds");
    window.click("Restore");
    assert!(window.text().contains("Turnips is back."));
    window.click("Continue");
    window.wait_for(Window::is_in_play);
    assert_eq!(seed(&mut window), first_seed);
}

#[test]
fn a_taken_name_is_refused_on_the_page() {
    let project = project();
    worlds(&project).create("Turnips").unwrap();
    let refusal = worlds(&project).create("Turnips").unwrap_err();
    let mut window = open(flags(&project, "user"));
    window.click("New world");
    window.fill("Turnips");
    window.press(KeyCode::Enter);
    assert!(window.text().contains(&refusal.message));
    assert!(window.menu.playing().is_none());
}

#[test]
fn a_long_list_scrolls_in_any_window() {
    let project = project();
    for number in 0..16 {
        worlds(&project).create(&format!("World {number}")).unwrap();
    }
    for (width, height, button_height) in [(800.0, 500.0, 42.0), (3840.0, 2160.0, 126.0)] {
        let mut window = open(flags(&project, "user"));
        window.size = Vector2::new(width, height);
        window.settle();
        let quit = window.buttons("Quit")[0];
        assert_eq!(quit.h(), button_height);
        assert!(quit.y() + quit.h() < height);
        assert!(window.buttons("More")[15].y() > height);
        window.scroll_down(window.buttons("More")[0]);
        window.click_at(window.buttons("More")[15]);
        assert!(window.text().contains("Delete this world"));
    }
}

#[test]
fn a_font_is_used_if_it_can_be_read() {
    let project = project();
    worlds(&project).create("Turnips").unwrap();
    let button_width = |font| {
        let style = Style {
            font,
            ..Style::default()
        };
        Window::open(flags(&project, "user"), style, || Farm).buttons("Continue")[0].w()
    };
    let italic = &BUILT_IN_ITALIC.data_source.as_ref().unwrap().bytes;
    assert_ne!(button_width(Some(italic)), button_width(None));
    assert_eq!(button_width(Some(b"no font")), button_width(None));
}

#[test]
fn escape_pauses_a_player_who_is_alone() {
    let project = project();
    let mut window = in_new_world(&project, "Turnips");
    window.press(KeyCode::Escape);
    assert!(window.menu.is_open() && is_paused(&mut window));
    window.press(KeyCode::Escape);
    assert!(!window.menu.is_open() && !is_paused(&mut window));
}

#[test]
fn a_game_adds_a_row_to_the_pause_menu() {
    let project = project();
    let mut window = in_new_world(&project, "Turnips");
    let row = window.menu.add_row("Music: on", &["On", "Off"]);
    window.press(KeyCode::Escape);
    while window.menu.poll().is_some() {}
    window.click("Off");
    assert_eq!(
        window.menu.poll(),
        Some(MenuEvent::Pressed { row, button: 1 })
    );
    window.menu.set_row_text(row, "Music: off");
    window.settle();
    assert!(window.text().contains("Music: off"));
}

#[test]
fn f3_follows_the_values() {
    let project = project();
    let mut window = in_new_world(&project, "Turnips");
    window.press(KeyCode::F3);
    for seed in ["leek", "kale"] {
        window
            .menu
            .playing()
            .unwrap()
            .command(None, &seed.to_owned());
        window.wait_for_text(&format!("world · seeds = [\"{seed}\"]"));
    }
    window.wait_for_text("socket 0 cycle 0");
}

#[test]
fn a_refusal_is_shown() {
    let project = project();
    let mut window = in_new_world(&project, "Turnips");
    let lands = window.menu.playing().unwrap();
    lands.set_paused(true);
    lands.command(None, &"leek".to_owned());
    window.wait_for_text("That did nothing");
}

#[test]
fn a_guest_ends_the_hosts_pause() {
    let project = project();
    let (mut host, _guest) = host_and_guest(&project);
    assert!(host.menu.is_open() && !is_paused(&mut host));
}

#[test]
fn a_shown_notice_still_reaches_the_game() {
    let project = project();
    let (mut host, _guest) = host_and_guest(&project);
    let lands = host.menu.playing().unwrap();
    let notice = std::iter::from_fn(|| lands.poll()).find_map(|event| match event {
        Event::Notice(notice) => Some(notice),
        _ => None,
    });
    assert!(host.text().contains(&notice.unwrap()));
}

#[test]
fn the_host_bans_a_guest() {
    let project = project();
    let (mut host, mut guest) = host_and_guest(&project);
    host.click("Players");
    host.click("Ban");
    guest.wait_for(|guest| {
        host.step();
        guest.text().contains("Farm cannot go on")
    });
    guest.settle();
    guest.click("Back to the menu");
    assert!(guest.text().contains("Join a friend"));

    host.click("Unban");
    assert_eq!(host.menu.playing().unwrap().banned().count(), 0);
    host.click("Lock");
    assert!(!host.menu.playing().unwrap().admits_new_players());
}

#[test]
fn a_guest_waits_for_a_host_that_restarts() {
    let project = project();
    let (mut host, mut guest) = host_and_guest(&project);
    let session = host.menu.playing().unwrap().session_mut().unwrap();
    session.end(driftlands::rules::Ending::Restarting);
    guest.wait_for(|guest| {
        host.step();
        guest.text().contains("The host is restarting")
    });
    leave(&mut guest);
}

#[test]
fn closing_the_window_saves() {
    let project = project();
    let mut window = in_new_world(&project, "Turnips");
    let time_ms = window.menu.playing().unwrap().save().unwrap().time_ms();
    window.close();
    assert!(!window.is_running());
    let path = worlds(&project).save_path(&"Turnips".parse().unwrap());
    let file = SaveFile::open(path.unwrap()).unwrap();
    assert_eq!(file.save().unwrap().time_ms(), time_ms);
}

#[test]
fn a_broken_project_is_on_the_fatal_screen() {
    let project = project();
    project.write("data/land-dock.json", "{");
    let mut window = open(flags(&project, "user"));
    assert!(window.text().contains("data/land-dock.json"));
    assert!(window.buttons("Back to the menu").is_empty());
    window.click("Quit");
    assert!(!window.is_running());
}

#[test]
fn with_no_window_a_failure_ends_the_run() {
    let project = project();
    project.write("data/land-dock.json", "{");
    let mut flags = flags(&project, "user");
    flags.headless = true;
    let mut window = open(flags);
    assert!(matches!(window.menu.poll(), Some(MenuEvent::Failed(_))));
    assert!(!window.is_running());
}
