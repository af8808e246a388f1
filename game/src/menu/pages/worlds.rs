//! The main menu, which lists the worlds, and the pages that make, delete and restore one.

use crate::menu::{
    Style,
    page::{Action, Button, Field, Layout, Page, Row, Tone},
};
use driftlands_server::{Mode, WorldEntry, WorldName, Worlds};

pub fn main(worlds: &Worlds, style: &Style) -> Page {
    let entries = worlds.list();
    let mut rows = Vec::new();
    for entry in &entries {
        let name = &entry.name;
        let buttons = vec![
            Button::new("Continue", Action::Start(Mode::Solo(name.clone()))),
            Button::new("Host", Action::Start(Mode::Host(name.clone()))),
            Button::new("More", Action::ShowWorld(name.clone())),
        ];
        rows.push(Row::new(name.to_string(), last_played(entry), buttons));
    }
    let mut last_line = vec![Button::new("Quit", Action::Quit)];
    if !worlds.deleted().is_empty() {
        last_line.insert(0, Button::new("Deleted worlds", Action::ShowDeleted));
    }
    let first_line = vec![
        Button::new("New world", Action::ShowNewWorld),
        Button::new("Join a friend", Action::ShowJoin),
    ];
    let on_enter = match entries.first() {
        Some(latest) => Action::Start(Mode::Solo(latest.name.clone())),
        None => Action::ShowNewWorld,
    };
    Page {
        layout: Layout::Main,
        title: style.title.clone(),
        message: Tone::Dim.line(&style.tagline),
        rows,
        buttons: vec![first_line, last_line],
        on_enter: Some(on_enter),
        on_escape: Some(Action::Quit),
        ..Page::default()
    }
}

pub fn new_world(worlds: &Worlds) -> Page {
    let play = Action::Create { hosts: false };
    let choices = vec![
        Button::new("Play alone", play.clone()),
        Button::new("Host for friends", Action::Create { hosts: true }),
    ];
    Page {
        message: Tone::Dim.line("You can play any world alone or with friends."),
        fields: vec![Field {
            label: "Name",
            text: worlds.free_name().to_string(),
        }],
        on_enter: Some(play),
        ..under_main("New world", choices)
    }
}

/// What is seldom done to a world.
pub fn world(worlds: &Worlds, name: &WorldName) -> Page {
    let mut rows = Vec::new();
    let entries = worlds.list();
    if entries.iter().any(|it| it.name == *name && it.has_code) {
        let button = Button::new("New join code", Action::NewCode(name.clone()));
        let detail = "Those that you gave out stop working.";
        rows.push(Row::new("End its invitations", detail, vec![button]));
    }
    let button = Button::new("Delete", Action::Delete(name.clone()));
    let detail = "You can restore it from Deleted worlds.";
    rows.push(Row::new("Delete this world", detail, vec![button]));
    Page {
        rows,
        ..under_main(&name.to_string(), Vec::new())
    }
}

pub fn deleted(worlds: &Worlds) -> Page {
    let mut rows = Vec::new();
    for world in worlds.deleted() {
        let name = world.name.to_string();
        let button = Button::new("Restore", Action::Restore(world));
        rows.push(Row::new(name, "", vec![button]));
    }
    Page {
        message: Tone::Dim.line("Each is kept as it was. The latest is first."),
        rows,
        ..under_main("Deleted worlds", Vec::new())
    }
}

/// A page with a line of `choices`, and the way back to the main menu.
pub(super) fn under_main(title: &str, choices: Vec<Button>) -> Page {
    let mut buttons = vec![choices, vec![Button::new("Back", Action::ShowMain)]];
    buttons.retain(|line| !line.is_empty());
    Page {
        title: title.to_owned(),
        buttons,
        on_escape: Some(Action::ShowMain),
        ..Page::default()
    }
}

fn last_played(entry: &WorldEntry) -> String {
    let Some(played) = entry.played else {
        return String::new();
    };
    let minutes = played.elapsed().unwrap_or_default().as_secs() / 60;
    match minutes {
        0..2 => "Played just now".to_owned(),
        2..120 => format!("Played {minutes} minutes ago"),
        120..2880 => format!("Played {} hours ago", minutes / 60),
        _ => format!("Played {} days ago", minutes / 1440),
    }
}
