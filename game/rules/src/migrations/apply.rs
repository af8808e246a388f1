//! Brings the values of a save up to what the game has declared.

use super::{Converted, KeyMigration, Migrations, SAVED_STATE};
use crate::{
    Cause, Finding, Game, Save,
    save::{KeyHistory, SavedOwner, SavedValue},
    stored::Stored,
};
use std::collections::{BTreeMap, BTreeSet};

/// What is left to do for one key in one save.
struct Pending<'a> {
    key: &'a KeyMigration,
    /// The former names that the save may still use.
    old_names: Vec<&'a str>,
    conversions_done: u32,
}

/// Something that happened to a value, of which the host must hear.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Remark {
    Retired,
    KeptItsName,
    LostAField,
    HasUnknownField,
    AlreadyNew,
    Unreadable,
}

/// For each key and remark, how many values it is true of, and the details of the first.
#[derive(Default)]
struct Remarks(BTreeMap<(String, Remark), (usize, String)>);

impl Remarks {
    fn add(&mut self, name: &str, remark: Remark, owner: &SavedOwner, detail: &str) {
        let first = || (0, format!("{owner}{detail}"));
        let entry = self.0.entry((name.to_owned(), remark));
        entry.or_insert_with(first).0 += 1;
    }

    fn into_warnings(self) -> Vec<Finding> {
        let mut warnings = Vec::new();
        for ((name, remark), (count, first)) in self.0 {
            let what = match remark {
                Remark::Retired => "are dropped, because the game has retired that key",
                Remark::KeptItsName => "keep that old name, because the new one is taken",
                Remark::LostAField => "had a field that their conversion has dropped",
                Remark::HasUnknownField => {
                    "have a field that this version lacks, and drops when it sets them"
                }
                Remark::AlreadyNew => "were not converted, because they fit only the new type",
                Remark::Unreadable => "cannot be read, and are kept as they are",
            };
            let message =
                format!("Values of `{name}` {what}: {count} in all, the first of {first}.");
            let mut warning = Finding::warning("save.value", message);
            if matches!(remark, Remark::Retired | Remark::LostAField) {
                warning = warning.cause(Cause::DropsState);
            }
            warnings.push(warning);
        }
        warnings
    }
}

impl<G: Game> Migrations<G> {
    /// Migrates `save`, and gives a warning for each key of which anything was dropped or failed.
    ///
    /// # Errors
    /// If a later version of the game has migrated the save, or [`Game::Saved`] cannot be converted.
    pub(crate) fn apply(&self, save: &mut Save) -> Result<Vec<Finding>, Box<Finding>> {
        self.refuse_if_ahead(save)?;
        let history = save.origin.keys.clone();
        let pending: Vec<Pending> = self.keys.iter().map(|key| key.pending(&history)).collect();
        let mut remarks = Remarks::default();
        if let Some(state) = pending.iter().find(|it| it.key.name == SAVED_STATE) {
            save.game = state.convert(&SavedOwner::World, &save.game, &mut remarks).map_err(|cause| {
                let message = format!(
                    "The game's state in the save cannot be migrated: {cause}. The save was left as it is."
                );
                Finding::error("save.game", message)
            })?;
        }

        let by_name: BTreeMap<&str, &Pending> =
            pending.iter().map(|it| (&*it.key.name, it)).collect();
        let mut new_names = BTreeMap::new();
        for it in &pending {
            new_names.extend(it.old_names.iter().map(|old| (*old, &*it.key.name)));
        }
        let mut retired = self.retired.clone();
        retired.retain(|name| !save.origin.retired_keys.contains(name));
        for (owner, values) in save.values_by_owner() {
            for value in values.extract_if(.., |value| retired.contains(&value.name)) {
                remarks.add(&value.name, Remark::Retired, &owner, "");
            }
            rename(&owner, values, &new_names, &mut remarks);
            for value in values {
                let Some(pending) = by_name.get(&*value.name) else {
                    continue;
                };
                match pending.convert(&owner, &value.stored, &mut remarks) {
                    Ok(stored) => value.stored = stored,
                    Err(cause) => {
                        value.stored.missed_conversions = pending.missed_by(&value.stored);
                        remarks.add(
                            &value.name,
                            Remark::Unreadable,
                            &owner,
                            &format!(": {cause}"),
                        );
                    }
                }
            }
        }
        self.record_in(&mut save.origin);
        Ok(remarks.into_warnings())
    }

    /// Refuses a save that holds values which went through a migration that this game lacks.
    fn refuse_if_ahead(&self, save: &mut Save) -> Result<(), Box<Finding>> {
        let mut names_in_use = BTreeSet::from([SAVED_STATE.to_owned()]);
        for (_, values) in save.values_by_owner() {
            names_in_use.extend(values.iter().map(|value| value.name.clone()));
        }
        for saved in &save.origin.keys {
            let is_known = self.keys.iter().any(|key| key.knows(saved));
            if is_known || self.retired.contains(&saved.name) || !names_in_use.contains(&saved.name)
            {
                continue;
            }
            let message = format!(
                "The save is from a later version of the game, which has renamed or converted `{}` in a way that this one's `Game::migrate` lacks. \
                It was left as it is. Play it with that version, or go back to the copy from before that update.",
                saved.name
            );
            return Err(Box::new(Finding::error("save.version", message)));
        }
        Ok(())
    }
}

impl KeyMigration {
    fn has_had_name(&self, name: &str) -> bool {
        self.name == name || self.former_names.iter().any(|former| former == name)
    }

    /// Whether this key has been through all that `saved` records.
    fn knows(&self, saved: &KeyHistory) -> bool {
        self.has_had_name(&saved.name)
            && saved.conversions as usize <= self.conversions.len()
            && saved.former_names.iter().all(|it| self.has_had_name(it))
    }

    fn pending(&self, history: &[KeyHistory]) -> Pending<'_> {
        // A former name can be another key's by now, so the key's own record comes first.
        let own = history.iter().find(|saved| saved.name == self.name);
        let saved = own
            .filter(|saved| self.knows(saved))
            .or_else(|| history.iter().find(|saved| self.knows(saved)));
        let mut old_names: Vec<&str> = self.former_names.iter().map(String::as_str).collect();
        if let Some(saved) = saved {
            old_names.retain(|name| !saved.former_names.iter().any(|done| done == name));
        }
        Pending {
            key: self,
            old_names,
            conversions_done: saved.map_or(0, |saved| saved.conversions),
        }
    }
}

impl Pending<'_> {
    /// How many of the key's conversions `stored` has yet to go through.
    fn missed_by(&self, stored: &Stored) -> u32 {
        let all = self.key.conversions.len() as u32;
        let done = self.conversions_done;
        all - done.saturating_sub(stored.missed_conversions)
    }

    /// `stored` as the key's present type, or the first cause why it cannot be had.
    fn convert(
        &self,
        owner: &SavedOwner,
        stored: &Stored,
        remarks: &mut Remarks,
    ) -> Result<Stored, String> {
        let key = self.key;
        let first = key.conversions.len() - self.missed_by(stored) as usize;
        let mut stored = stored.clone();
        stored.missed_conversions = 0;
        if !stored.has_names {
            stored = key.add_names_as_declared.unwrap_or(key.add_names)(&stored)?;
        }
        for conversion in &key.conversions[first..] {
            match conversion(&stored)? {
                Converted::To {
                    stored: converted,
                    dropped_field,
                } => {
                    stored = converted;
                    if let Some(field) = dropped_field {
                        remarks.add(
                            &key.name,
                            Remark::LostAField,
                            owner,
                            &format!(": `{field}`"),
                        );
                    }
                }
                Converted::AlreadyNew => remarks.add(&key.name, Remark::AlreadyNew, owner, ""),
            }
        }
        if let Some(field) = (key.check)(&stored)? {
            remarks.add(
                &key.name,
                Remark::HasUnknownField,
                owner,
                &format!(": `{field}`"),
            );
        }
        Ok(stored)
    }
}

/// Gives one owner's values their new names, but never the name of one that is there already.
fn rename(
    owner: &SavedOwner,
    values: &mut [SavedValue],
    new_names: &BTreeMap<&str, &str>,
    remarks: &mut Remarks,
) {
    let mut taken = BTreeSet::new();
    for value in values.iter() {
        if !new_names.contains_key(&*value.name) {
            taken.insert((value.name.clone(), value.viewer));
        }
    }
    for value in values {
        let Some(&new_name) = new_names.get(&*value.name) else {
            continue;
        };
        if taken.insert((new_name.to_owned(), value.viewer)) {
            value.name = new_name.to_owned();
        } else {
            remarks.add(&value.name, Remark::KeptItsName, owner, "");
        }
    }
}
