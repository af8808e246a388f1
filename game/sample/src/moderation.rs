//! What a host can do about its players, from the Players page or by typing at its console.

use crate::{
    Lands, console,
    network_status::{id_text, link_text, name_of},
};
use driftlands::rules::PlayerId;
use std::{
    io::{self, BufRead},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

const HELP: &str = "The commands are: players, remove ID, ban ID, unban ID.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moderation {
    Remove,
    Ban,
    Unban,
}

impl Moderation {
    /// Carries it out, and says what happened.
    pub fn apply(self, lands: &mut Lands, player: PlayerId) -> String {
        let name = name_of(lands, player);
        let outcome = match self {
            Self::Remove if lands.remove_player(player) => "was removed",
            Self::Remove => "is not a guest here",
            Self::Ban if lands.ban(player) => "is banned",
            Self::Ban => "is the host, and cannot be banned",
            Self::Unban if lands.unban(player) => "may join again",
            Self::Unban => "was not banned",
        };
        format!("{name} {outcome}.")
    }
}

/// The lines that are typed at a headless host.
#[derive(Debug)]
pub struct HostConsole {
    lines: Receiver<String>,
}

impl HostConsole {
    /// Starts to read standard input, on a thread that ends with it.
    pub fn open() -> Self {
        // A shell would stop a background job that reads the terminal. With this, the read fails.
        #[cfg(unix)]
        // SAFETY: ignoring a signal runs no code of ours.
        unsafe {
            libc::signal(libc::SIGTTIN, libc::SIG_IGN);
        }
        let (sender, lines) = mpsc::sync_channel(16);
        thread::spawn(move || {
            for line in io::stdin().lock().split(b'\n') {
                let Ok(line) = line else {
                    // The job may yet be brought to the foreground.
                    thread::sleep(Duration::from_secs(1));
                    continue;
                };
                if sender.send(String::from_utf8_lossy(&line).into()).is_err() {
                    break;
                }
            }
        });
        Self { lines }
    }

    /// Carries out the next line, once the world is running. Call it in every frame.
    pub fn update(&self, lands: &mut Lands) {
        if lands.world().is_none() {
            return;
        }
        let Ok(line) = self.lines.try_recv() else {
            return;
        };
        let words: Vec<&str> = line.split_whitespace().collect();
        let answer = match words[..] {
            [] => return,
            ["players"] => list_players(lands),
            ["remove", id] => vec![moderate(lands, Moderation::Remove, id)],
            ["ban", id] => vec![moderate(lands, Moderation::Ban, id)],
            ["unban", id] => vec![moderate(lands, Moderation::Unban, id)],
            _ => vec![HELP.to_owned()],
        };
        for line in answer {
            console::print_line(&line);
        }
    }
}

fn moderate(lands: &mut Lands, moderation: Moderation, id: &str) -> String {
    match u64::from_str_radix(id, 16) {
        Ok(number) if id.len() == 16 => moderation.apply(lands, PlayerId(number)),
        _ => "A player's id is 16 hexadecimal digits, as `players` shows it.".to_owned(),
    }
}

fn list_players(lands: &Lands) -> Vec<String> {
    let mut lines = vec![format!("Players here: {}", lands.players().count())];
    for status in lands.players() {
        let state = match lands.link_to(&status) {
            Some(link) if status.is_away => format!("stopped, {}", link_text(&link)),
            Some(link) => link_text(&link),
            None => "at the host".to_owned(),
        };
        let name = name_of(lands, status.player);
        lines.push(format!(
            "  player {} {name}: {state}",
            id_text(status.player)
        ));
    }
    for player in lands.banned() {
        let name = name_of(lands, player);
        lines.push(format!("  banned {} {name}", id_text(player)));
    }
    lines
}
