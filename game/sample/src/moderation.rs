//! What a host can do about its players, from the Players page or by typing at its console.

use crate::{
    Lands,
    network_status::{id_text, link_text, name_of},
};
use driftlands::rules::PlayerId;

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

/// Carries `moderation` out on the player whose `id` was typed, and says what happened.
pub fn moderate(lands: &mut Lands, moderation: Moderation, id: &str) -> String {
    match u64::from_str_radix(id, 16) {
        Ok(number) if id.len() == 16 => moderation.apply(lands, PlayerId(number)),
        _ => "A player's id is 16 hexadecimal digits, as `players` shows it.".to_owned(),
    }
}

/// Who is here and who is banned, a line each.
pub fn list_players(lands: &Lands) -> Vec<String> {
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
    if !lands.admits_new_players() {
        lines.push("The world is locked: no new players may join.".to_owned());
    }
    lines
}
