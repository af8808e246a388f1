//! The menu that Escape opens during play.

use crate::{
    Driftlands,
    menu::page::{Action, Button, Layout, Page, Row, Tone},
};
use driftlands_rules::{Game, World};

/// One through a relay is longer, and is meant to be pasted.
const LONGEST_SHOWN_INVITATION: usize = 72;

pub fn pause<G: Game>(lands: &Driftlands<G>, game_rows: &[Row]) -> Page {
    let (title, message) = if lands.world().is_some_and(World::is_paused) {
        ("Paused", "The tide waits for you.")
    } else {
        ("Menu", "The tide goes on for everyone.")
    };
    let mut rows = Vec::new();
    let mut last_line = vec![Button::new("Leave", Action::Leave)];
    if let Some(invitation) = lands.invitation() {
        let detail = if invitation.len() > LONGEST_SHOWN_INVITATION {
            "Send it to your friends.".to_owned()
        } else {
            // One space is too narrow to show where the port ends.
            invitation.replace(' ', "   ")
        };
        let copy = Button::new("Copy", Action::CopyInvitation);
        rows.push(Row::new("Invitation", detail, vec![copy]));
        last_line.insert(0, Button::new("Players", Action::ShowPlayers));
    }
    rows.extend_from_slice(game_rows);
    Page {
        layout: Layout::InPlay,
        title: title.to_owned(),
        message: Tone::Dim.line(message),
        rows,
        buttons: vec![vec![Button::new("Resume", Action::Resume)], last_line],
        on_enter: Some(Action::Resume),
        on_escape: Some(Action::Resume),
        ..Page::default()
    }
}
