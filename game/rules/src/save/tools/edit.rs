//! The changes that `lands save edit` makes.

use super::{
    floats::{MAX_MODELS, follow_models},
    json::Json,
    names::player_name,
    stored_json::{from_json, to_json},
};
use crate::{
    Finding, Save,
    finding::did_you_mean,
    limits,
    save::{SavedIsland, SavedOwner, SavedValue},
    stored::Stored,
};
use std::{collections::BTreeSet, mem};

const PREVIEW_CHARS: usize = 300;

/// One change to a save, in the words that an admin typed.
#[derive(Clone, Debug)]
pub enum SaveEdit {
    /// Sets a value to this JSON.
    Set(ValueName, String),
    /// Sets [`Game::Saved`](crate::Game::Saved) to this JSON.
    SetGame(String),
    /// Removes a value.
    Remove(ValueName),
    /// Drops all of this player but their ban.
    Forget(String),
    /// Forgets all who are not among the recent players.
    ForgetPast,
    /// Drops the lasting values and kept things of this land.
    ForgetLand(String),
    /// Gives the first player's things to the second, whose own are kept under the first.
    MovePlayer(String, String),
}

/// Names a value, as [`SaveContents`](super::SaveContents) does.
#[derive(Clone, Debug)]
pub struct ValueName {
    /// Such as `world` or `entity:7`.
    pub owner: String,
    /// The name of its key.
    pub key: String,
    /// The one player who can see it, if it is private.
    pub viewer: Option<String>,
}

/// Which names that a save does not have yet may be given things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewNames {
    /// Keys and players that do not look like a misspelling of one that it has.
    UnlessTypos,
    /// Any key, player or object.
    Any,
}

impl Save {
    /// This world after all of `edits`, with a line about each.
    ///
    /// # Errors
    /// `save.edit`, for the first that cannot be made.
    #[doc(hidden)]
    pub fn edited(
        &self,
        edits: &[SaveEdit],
        new: NewNames,
    ) -> Result<(Self, Vec<String>), Box<Finding>> {
        let mut save = self.clone();
        let mut done = Vec::new();
        for edit in edits {
            let outcome = save.apply(edit, new);
            done.push(outcome.map_err(|message| Finding::error("save.edit", message))?);
        }
        save.drop_empty_owners();
        Ok((save, done))
    }

    fn apply(&mut self, edit: &SaveEdit, new: NewNames) -> Result<String, String> {
        match edit {
            SaveEdit::Set(name, json) => self.set(name, json, new),
            SaveEdit::SetGame(json) => {
                let typed = parse_value("`Game::Saved`", json, &[to_json(&self.game)])?;
                self.game = in_place_of(&self.game, typed);
                Ok(format!("Set `Game::Saved` to {}.", preview(&self.game)))
            }
            SaveEdit::Remove(name) => self.remove(name),
            SaveEdit::Forget(player) => {
                let player = self.known_player(player)?;
                let values = counted(self.forget(&BTreeSet::from([player])), "value");
                let name = player_name(player);
                Ok(format!("Forgot player {name}, with {values}."))
            }
            SaveEdit::ForgetPast => {
                let past = self.past_players()?;
                let players = counted(past.len(), "past player");
                let values = counted(self.forget(&past), "value");
                Ok(format!("Forgot {players}, with {values}."))
            }
            SaveEdit::ForgetLand(id) => self.forget_land(id),
            SaveEdit::MovePlayer(from, to) => {
                let from = self.known_player(from)?;
                let to = self.any_player(to, new)?;
                self.move_player(from, to)
            }
        }
    }

    fn set(&mut self, name: &ValueName, json: &str, new: NewNames) -> Result<String, String> {
        let owner = self.owner(&name.owner, new)?;
        let viewer = name.viewer.as_ref().map(|it| self.any_player(it, new));
        let viewer = viewer.transpose()?;
        let key = &name.key;
        let is_new_key = self.check_key(key, new)?;
        let what = describe(&owner, key, viewer);
        let (count, bytes) = self.value_totals();

        let mut models = self.values_like(&owner, key);
        let values = self.values_of(&owner);
        let index = index_of(values, key, viewer);
        let old = index.map(|index| values[index].stored.clone());
        if let Some(old) = &old {
            models.insert(0, to_json(old));
        }
        let mut stored = parse_value(&what, json, &models)?;
        if let Some(old) = &old {
            stored = in_place_of(old, stored);
        }
        check_room(count, bytes, old.as_ref(), &stored)
            .map_err(|limit| format!("There is no room for {what}: {limit}."))?;

        let mut done = format!("Set {what} to {}.", preview(&stored));
        if is_new_key {
            done += " No other value has that key.";
        }
        if let Some(index) = index {
            values[index].stored = stored;
            return Ok(done);
        }
        if values.iter().any(|value| value.name == *key) && viewer.is_none() {
            done += " Everyone can see it, and the private ones under that key are as they were.";
        }
        values.push(SavedValue {
            name: key.clone(),
            viewer,
            stored,
        });
        Ok(done)
    }

    fn remove(&mut self, name: &ValueName) -> Result<String, String> {
        if name.owner.starts_with("player:") {
            self.known_player(&name.owner)?;
        }
        let owner = self.owner(&name.owner, NewNames::UnlessTypos)?;
        let viewer = name.viewer.as_ref().map(|it| self.known_player(it));
        let viewer = viewer.transpose()?;
        let key = &name.key;
        let what = describe(&owner, key, viewer);
        let values = self.values_of(&owner);
        if let Some(index) = index_of(values, key, viewer) {
            values.remove(index);
            return Ok(format!("Removed {what}."));
        }
        let hint = match values.iter().find(|value| value.name == *key) {
            Some(SavedValue { viewer: None, .. }) => " It has one that everyone can see.".into(),
            Some(SavedValue {
                viewer: Some(other),
                ..
            }) => format!(" It has one that is private to {}.", player_name(*other)),
            None => did_you_mean(key, values.iter().map(|value| value.name.as_str())),
        };
        Err(format!("The save has no {what}.{hint}"))
    }

    /// The values of an owner that [`owner`](Self::owner) has found.
    fn values_of(&mut self, owner: &SavedOwner) -> &mut Vec<SavedValue> {
        let mut all = self.values_by_owner().into_iter();
        let found = all.find(|(other, _)| other == owner);
        found.expect("the owner was found in this save").1
    }

    /// Some values under `key` of the owners of the same kind, which are most likely of one type.
    fn values_like(&mut self, owner: &SavedOwner, key: &str) -> Vec<Json> {
        let mut found = Vec::new();
        for (other, values) in self.values_by_owner() {
            if mem::discriminant(&other) == mem::discriminant(owner) {
                found.extend(values.iter().filter(|value| value.name == key));
            }
        }
        let first = found.into_iter().take(MAX_MODELS);
        first.map(|value| to_json(&value.stored)).collect()
    }

    /// How many values it has, and their size together.
    pub(super) fn value_totals(&mut self) -> (usize, usize) {
        let mut count = 0;
        let mut bytes = 0;
        for (_, values) in self.values_by_owner() {
            count += values.len();
            bytes += values.iter().map(|it| it.stored.size()).sum::<usize>();
        }
        (count, bytes)
    }

    /// A host writes none of these.
    fn drop_empty_owners(&mut self) {
        let drop_from = |things: &mut SavedIsland| {
            things
                .objects
                .retain(|it| it.passable || !it.values.is_empty());
            things.enemies.retain(|(_, values)| !values.is_empty());
        };
        drop_from(&mut self.things.home);
        for land in &mut self.lands {
            drop_from(&mut land.things);
        }
        self.things.memory.templates.retain_mut(|template| {
            drop_from(&mut template.things);
            template.things != SavedIsland::default()
        });
        self.things.players.retain(|(_, values)| !values.is_empty());
    }
}

fn parse_value(what: &str, text: &str, models: &[Json]) -> Result<Stored, String> {
    let unfit = |cause: String| format!("What was given for {what} cannot be stored: {cause}.");
    let mut json = Json::parse(text).map_err(|cause| {
        if text.starts_with(char::is_alphabetic) {
            return unfit(cause) + " Text needs double quotes, which a shell needs quotes around.";
        }
        unfit(cause)
    })?;
    follow_models(&mut json, &Vec::from_iter(models));
    from_json(&json).map_err(unfit)
}

/// Only the game's type tells how much of a value is names, which count for less toward the limits.
/// So `typed` is taken to have as many as the value that it replaces.
fn in_place_of(old: &Stored, typed: Stored) -> Stored {
    if !typed.has_names {
        return typed;
    }
    let mut stored = old.clone();
    stored.bytes = typed.bytes;
    stored.has_names = true;
    stored.missed_conversions = typed.missed_conversions;
    stored
}

/// As in a running world, a value may always shrink. The error names the limit.
fn check_room(
    count: usize,
    bytes: usize,
    old: Option<&Stored>,
    new: &Stored,
) -> Result<(), String> {
    if old.is_none() && count >= limits::VALUES {
        return Err(format!("a world has at most {} values", limits::VALUES));
    }
    let growth = new.size().saturating_sub(old.map_or(0, Stored::size));
    if growth > 0 && new.size() > limits::VALUE_BYTES {
        let megabytes = limits::VALUE_BYTES >> 20;
        return Err(format!("one value takes at most {megabytes} MB"));
    }
    if growth > 0 && bytes + growth > limits::STATE_BYTES {
        let megabytes = limits::STATE_BYTES >> 20;
        return Err(format!("a world's values take at most {megabytes} MB"));
    }
    Ok(())
}

fn index_of(values: &[SavedValue], key: &str, viewer: Option<u64>) -> Option<usize> {
    let mut values = values.iter();
    values.position(|value| value.name == key && value.viewer == viewer)
}

/// How the JSON of `stored` begins.
pub(super) fn preview(stored: &Stored) -> String {
    let json = to_json(stored).to_string();
    match json.char_indices().nth(PREVIEW_CHARS) {
        Some((end, _)) => format!("{}…", &json[..end]),
        None => json,
    }
}

fn describe(owner: &SavedOwner, key: &str, viewer: Option<u64>) -> String {
    match viewer {
        Some(viewer) => format!("`{key}` of {owner} for {}", player_name(viewer)),
        None => format!("`{key}` of {owner}"),
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}
