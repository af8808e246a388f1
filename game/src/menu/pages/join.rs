//! The page that asks for a host's address and join code.

use super::worlds::under_main;
use crate::menu::page::{Action, Button, Field, Page, Tone};

/// `last_typed` is what the fields held at the last try, so that a typo can be mended.
pub fn join(last_typed: &[String]) -> Page {
    let labels = ["Invitation, or address such as 192.168.1.20", "Join code"];
    let mut fields = Vec::new();
    for (index, label) in labels.into_iter().enumerate() {
        let text = last_typed.get(index).cloned().unwrap_or_default();
        fields.push(Field { label, text });
    }
    let choices = vec![
        Button::new("Join", Action::Join),
        Button::new("Paste an invitation", Action::PasteInvitation),
    ];
    Page {
        message: Tone::Dim.line("Paste your host's invitation, or type it in."),
        fields,
        on_enter: Some(Action::Join),
        ..under_main("Join a friend", choices)
    }
}
