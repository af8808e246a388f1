//! From the names that an admin types to the players, owners and keys of a save. Each error is a
//! whole message.

use super::NewNames;
use crate::{
    PlayerId, Save,
    finding::did_you_mean,
    limits,
    save::{SavedObject, SavedOwner},
};
use std::collections::BTreeSet;

/// A player's id as a host's console shows it.
pub(super) fn player_name(player: u64) -> String {
    format!("{player:016x}")
}

fn parse_player(digits: &str) -> Option<u64> {
    let is_whole = digits.len() == 16 && digits.chars().all(|digit| digit.is_ascii_hexdigit());
    if !is_whole && digits != "0" {
        return None;
    }
    u64::from_str_radix(digits, 16).ok()
}

impl Save {
    /// The player `typed`, of whom the save must know.
    pub(super) fn known_player(&mut self, typed: &str) -> Result<u64, String> {
        let player = self.any_player(typed, NewNames::Any)?;
        if self.players().contains(&player) {
            return Ok(player);
        }
        let hint = self.player_hint(&player_name(player));
        Err(format!("The save has no player `{typed}`.{hint}"))
    }

    /// The player `typed`, who may be new to the save.
    pub(super) fn any_player(&mut self, typed: &str, new: NewNames) -> Result<u64, String> {
        let digits = typed.strip_prefix("player:").unwrap_or(typed);
        let Some(player) = parse_player(digits) else {
            let hint = self.player_hint(digits);
            return Err(format!(
                "`{digits}` is not a player's id, which is 16 hexadecimal digits.{hint}"
            ));
        };
        if new == NewNames::Any || self.players().contains(&player) {
            return Ok(player);
        }
        let hint = self.player_hint(&player_name(player));
        if hint.is_empty() {
            return Ok(player);
        }
        Err(format!(
            "The save has no player `{digits}`.{hint} If it is no typo, add `--new`."
        ))
    }

    fn player_hint(&mut self, typed: &str) -> String {
        let names: Vec<String> = self.players().into_iter().map(player_name).collect();
        did_you_mean(typed, names.iter().map(String::as_str))
    }

    /// The owner `typed`. One that has no list of values yet gets an empty one.
    pub(super) fn owner(&mut self, typed: &str, new: NewNames) -> Result<SavedOwner, String> {
        if typed.starts_with("player:") {
            let player = self.any_player(typed, new)?;
            let players = &mut self.things.players;
            if let Err(index) = players.binary_search_by_key(&player, |(id, _)| *id) {
                players.insert(index, (player, Vec::new()));
            }
            return Ok(SavedOwner::Player(PlayerId(player)));
        }
        let mut names = Vec::new();
        for (owner, _) in self.values_by_owner() {
            let name = owner.to_string();
            if name == typed {
                return Ok(owner);
            }
            names.push(name);
        }
        if let Some(owner) = self.add_lasting_owner(typed, new) {
            return Ok(owner);
        }
        if new == NewNames::Any
            && let Some(owner) = self.add_object(typed)
        {
            return Ok(owner);
        }
        let mut hint = did_you_mean(typed, names.iter().map(String::as_str));
        if parse_player(typed).is_some() {
            hint = format!(" Did you mean `player:{typed}`?");
        } else if typed.starts_with("object:") && new != NewNames::Any {
            hint += " To give an object its first value, add `--new`.";
        } else if typed.starts_with("land:") && new != NewNames::Any {
            hint += " To give it its first value, add `--new`.";
        } else if hint.is_empty() {
            hint += " `lands save show` names the owners.";
        }
        Err(format!("The save has no owner `{typed}`.{hint}"))
    }

    /// Only the project knows which objects an island has, so any id is taken on trust.
    fn add_object(&mut self, typed: &str) -> Option<SavedOwner> {
        let (_, id) = typed.split_once('/')?;
        let mut islands = vec![(None, &mut self.things.home)];
        for land in &mut self.lands {
            islands.push((Some(land.id), &mut land.things));
        }
        for (land, things) in islands {
            let owner = SavedOwner::Object(land, id.to_owned());
            if owner.to_string() == typed && !id.is_empty() {
                things.objects.push(SavedObject {
                    id: id.to_owned(),
                    passable: false,
                    values: Vec::new(),
                });
                return Some(owner);
            }
        }
        None
    }

    /// Checks that a value may be set under `key`, and says whether that is new to the save.
    pub(super) fn check_key(&mut self, key: &str, new: NewNames) -> Result<bool, String> {
        let mut keys = BTreeSet::new();
        for (_, values) in self.values_by_owner() {
            keys.extend(values.iter().map(|value| value.name.clone()));
        }
        if keys.contains(key) {
            return Ok(false);
        }
        if key.len() > limits::ID_CHARS {
            let most = limits::ID_CHARS;
            return Err(format!("A key's name has at most {most} bytes."));
        }
        let mut history = self.origin.keys.iter();
        let hint = match history.find(|it| it.former_names.iter().any(|name| name == key)) {
            Some(renamed) => format!(" The game has renamed it to `{}`.", renamed.name),
            None => did_you_mean(key, keys.iter().map(String::as_str)),
        };
        if hint.is_empty() || new == NewNames::Any {
            return Ok(true);
        }
        Err(format!(
            "No value in the save has the key `{key}`.{hint} If it is no typo, add `--new`."
        ))
    }
}
