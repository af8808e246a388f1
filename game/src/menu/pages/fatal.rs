//! The screen that lists why the game cannot go on.

use crate::menu::{
    Style,
    page::{Action, Button, Layout, Page, Row, Tone},
};
use driftlands_rules::{Cause, Finding};

/// The screen lists no more findings than this. The terminal has them all.
const MAX_SHOWN: usize = 100;

/// If `has_menu`, it has a button to go back to the menu.
pub fn fatal(findings: &[Finding], has_menu: bool, style: &Style) -> Page {
    let mut buttons = vec![Button::new("Quit", Action::Quit)];
    if has_menu {
        buttons.insert(0, Button::new("Back to the menu", Action::ShowMain));
    }
    let way_out = buttons[0].action.clone();
    Page {
        layout: Layout::Fatal,
        title: format!("{} cannot go on", style.title),
        message: Tone::Dim.line(summary(findings)),
        rows: findings.iter().take(MAX_SHOWN).map(row).collect(),
        buttons: vec![buttons],
        on_enter: Some(way_out.clone()),
        on_escape: Some(way_out),
        ..Page::default()
    }
}

fn summary(findings: &[Finding]) -> String {
    // The finding cannot give this advice itself, because the rules know nothing of the flags.
    let is_identity_in_use = findings
        .iter()
        .any(|finding| finding.cause == Some(Cause::IdentityInUse));
    if is_identity_in_use {
        return "For a second player on this machine, start the game with --identity FILE.".into();
    }

    let count = findings.len();
    if count == 1 {
        "This is why.".to_owned()
    } else if count > MAX_SHOWN {
        format!("{count} things must be mended first. These are the first {MAX_SHOWN}.")
    } else {
        format!("{count} things must be mended first.")
    }
}

/// One finding: its rule and its location on one line, and its message below.
fn row(finding: &Finding) -> Row {
    let mut parts = vec![finding.rule.to_string()];
    if let Some(template) = &finding.template {
        parts.push(template.clone());
    }
    if let Some(file) = &finding.file {
        parts.push(file.clone());
    }
    if let Some(cell) = finding.cell {
        parts.push(format!("cell {cell}"));
    }
    let tone = if finding.is_error() {
        Tone::Error
    } else {
        Tone::Warning
    };
    Row {
        name: tone.line(parts.join("  ·  ")),
        detail: Tone::Plain.line(&finding.message),
        buttons: Vec::new(),
    }
}
