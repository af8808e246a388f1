//! What a host can do about its players, from the Players page or by typing at its console.

use crate::{Session, link_text};
use driftlands_rules::{Game, PlayerId};

/// Something that a host does about one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moderation {
    /// Ends their session. They can join again.
    Remove,
    /// Removes them, and keeps them out.
    Ban,
    /// Lets them back.
    Unban,
}

impl Moderation {
    /// Carries it out, and says what happened.
    pub fn apply<G: Game>(self, session: &mut Session<G>, player: PlayerId) -> String {
        let name = G::player_name(session.machine().world(), player);
        let outcome = match self {
            Self::Remove if session.remove_player(player) => "was removed",
            Self::Remove => "is not a guest here",
            Self::Ban if session.ban(player) => "is banned",
            Self::Ban => "is the host, and cannot be banned",
            Self::Unban if session.unban(player) => "may join again",
            Self::Unban => "was not banned",
        };
        format!("{name} {outcome}.")
    }
}

/// Carries `moderation` out on the player whose `id` was typed, and says what happened.
pub fn moderate<G: Game>(session: &mut Session<G>, moderation: Moderation, id: &str) -> String {
    match u64::from_str_radix(id, 16) {
        Ok(number) if id.len() == 16 => moderation.apply(session, PlayerId(number)),
        _ => "A player's id is 16 hexadecimal digits, as `players` shows it.".to_owned(),
    }
}

/// Who is here and who is banned, a line each.
pub fn list_players<G: Game>(session: &Session<G>) -> Vec<String> {
    let mut lines = vec![format!("Players here: {}", session.players().count())];
    for status in session.players() {
        let state = match session.link_to(&status) {
            Some(link) if status.is_away => format!("stopped, {}", link_text(&link)),
            Some(link) => link_text(&link),
            None => "at the host".to_owned(),
        };
        let who = id_and_name(session, status.player);
        lines.push(format!("  player {who}: {state}"));
    }
    for player in session.banned() {
        lines.push(format!("  banned {}", id_and_name(session, player)));
    }
    if !session.admits_new_players() {
        lines.push("The world is locked: no new players may join.".to_owned());
    }
    lines
}

fn id_and_name<G: Game>(session: &Session<G>, player: PlayerId) -> String {
    let id = format!("{:016x}", player.0);
    let name = G::player_name(session.machine().world(), player);
    if name == id {
        id
    } else {
        format!("{id} {name}")
    }
}
