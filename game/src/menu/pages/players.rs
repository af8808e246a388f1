//! The page on which a host sees its guests, removes or bans them, and locks its world.

use crate::{
    Driftlands,
    menu::page::{Action, Button, Layout, Page, Row, Tone},
    overlay::name_of,
};
use driftlands_rules::Game;
use driftlands_server::{Moderation, path_text};

pub fn players<G: Game>(lands: &Driftlands<G>) -> Page {
    let mut rows = vec![lock_row(lands.admits_new_players())];
    for status in lands.players().filter(|status| status.peer.is_some()) {
        let link = lands.link_to(&status).unwrap_or_default();
        let state = if status.is_away {
            "their game has stopped".to_owned()
        } else {
            format!("{}, {} ms", path_text(&link), link.round_trip_ms)
        };
        let buttons = vec![
            Button::new(
                "Remove",
                Action::Moderate(Moderation::Remove, status.player),
            ),
            Button::new("Ban", Action::Moderate(Moderation::Ban, status.player)),
        ];
        rows.push(Row::new(name_of(lands, status.player), state, buttons));
    }
    for player in lands.banned() {
        let unban = Button::new("Unban", Action::Moderate(Moderation::Unban, player));
        rows.push(Row::new(name_of(lands, player), "banned", vec![unban]));
    }
    let message = if rows.len() == 1 {
        "No one else is here."
    } else {
        "Someone who is banned stays out."
    };
    let buttons = vec![
        Button::new("Back", Action::ShowPause),
        Button::new("Resume", Action::Resume),
    ];
    Page {
        layout: Layout::InPlay,
        title: "Players".to_owned(),
        message: Tone::Dim.line(message),
        rows,
        buttons: vec![buttons],
        on_enter: Some(Action::Resume),
        on_escape: Some(Action::Resume),
        ..Page::default()
    }
}

fn lock_row(admits_new_players: bool) -> Row {
    let (name, detail, label) = if admits_new_players {
        (
            "The world is open",
            "Anyone with the invitation may join.",
            "Lock",
        )
    } else {
        (
            "The world is locked",
            "Only those who have been here may join.",
            "Unlock",
        )
    };
    let button = Button::new(label, Action::AdmitNewPlayers(!admits_new_players));
    Row::new(name, detail, vec![button])
}
