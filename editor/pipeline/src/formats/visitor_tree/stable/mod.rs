//! Rewrites what Fyrox has saved so that it differs from the file before only where it was edited.
//!
//! Fyrox writes each hash map in a new order, numbers shared pointers as it meets them, leaves gaps
//! for the editor's own nodes, and stores where the editor's camera was. None of that is an edit.

mod handles;
mod pointers;

use super::VisitorTree;
use driftlands_project::files::{Damage, check_whole};
use fyrox::core::algebra::{Quaternion, UnitQuaternion};
use pointers::Pointers;
use std::collections::HashMap;

const SOUND_STATE: [&str; 8] = [
    "__ROOT__",
    "Scene",
    "Graph",
    "SoundContext",
    "Native",
    "State",
    "Data",
    "ArcData",
];
const LISTENER_AT_REST: &str =
    "Listener[Basis<mat3:1; 0; 0; 0; 1; 0; 0; 0; 1>Position<vec3f32:0; 0; 0>]";

/// `saved`, a scene or a tile set that Fyrox has just written, with the lines and the line ends of
/// `previous` wherever the two mean the same. Fyrox loads the result as it would load `saved`.
///
/// A `previous` that is binary or damaged counts as none, and a binary `saved` is given back as it is.
///
/// # Errors
/// If `saved` is not whole.
pub fn stable_scene(previous: Option<&[u8]>, saved: &[u8]) -> Result<Vec<u8>, Damage> {
    check_whole(saved)?;
    let Some(mut tree) = VisitorTree::from_saved_text(saved) else {
        return Ok(saved.to_vec());
    };
    let mut old = previous
        .and_then(VisitorTree::from_saved_text)
        .unwrap_or_default();
    let Some(mut pointers) = Pointers::take(&mut tree, &mut old) else {
        return Ok(saved.to_vec());
    };
    tree.drop_editor_state(&mut old);
    handles::keep_places(&mut tree, &mut old);
    tree.follow(Some(&old), &mut pointers);

    let mut text = tree.to_saved_text();
    let first_line = previous.and_then(|bytes| bytes.split(|&byte| byte == b'\n').next());
    if first_line.is_some_and(|line| line.ends_with(b"\r")) {
        text = text.replace('\n', "\r\n");
    }
    Ok(text.into_bytes())
}

impl VisitorTree {
    /// The listener follows the editor's camera, and the sources are made from the scene's sound
    /// nodes. A game sets the first in each frame, and never reads the second.
    fn drop_editor_state(&mut self, old: &mut Self) {
        let Some(state) = self.find(&SOUND_STATE) else {
            return;
        };
        let mut kept = vec![Self::leaf(LISTENER_AT_REST)];
        let is_editor_state = |child: &Self| matches!(child.name(), "Listener" | "Sources");
        if let Some(old_state) = old.find(&SOUND_STATE) {
            kept.clone_from(&old_state.children);
            kept.retain(|child| is_editor_state(child) && !child.has_pointer());
        }
        state.children.retain(|child| !is_editor_state(child));
        state.children.splice(..0, kept);
    }

    /// Gives this, and all under it, the order and the spelling that `old` has.
    fn follow(&mut self, old: Option<&Self>, pointers: &mut Pointers) {
        let old_pointee = pointers.put_back(self, old);
        let old = old_pointee.as_ref().or(old);
        if let Some(old) = old
            && is_same_line(&old.line, &self.line)
        {
            self.line.clone_from(&old.line);
        }

        let old_children = old.map_or(&[][..], |old| &old.children);
        let is_map = self.is_map();
        let mut by_identity = HashMap::new();
        for child in old_children {
            by_identity.insert(child.identity(is_map), child);
        }
        if is_map {
            self.order_items(old_children);
        }
        for child in &mut self.children {
            let counterpart = by_identity.get(&child.identity(is_map)).copied();
            child.follow(counterpart, pointers);
        }
    }

    /// What tells this from its siblings, from one save to the next.
    fn identity(&self, is_in_map: bool) -> String {
        match self.key() {
            Some(key) if is_in_map => key,
            _ => self.name().to_owned(),
        }
    }

    fn is_map(&self) -> bool {
        self.fields() == format!("[Count<u32:{}>]", self.children.len())
            && (self.children.iter())
                .all(|item| item.name().starts_with("Item") && item.key().is_some())
    }

    /// The key of an item of a map, as text.
    fn key(&self) -> Option<String> {
        if let Some(rest) = self.fields().strip_prefix("[Key<") {
            let key = rest.split_once(">Value<").map_or(rest, |(key, _)| key);
            return Some(key.to_owned());
        }
        let key = self.children.first().filter(|key| key.name() == "Key")?;
        Some(key.to_saved_text())
    }

    /// Puts each item of this map where `old_items` have its key. An item's line holds its place,
    /// so a gap is filled by a new item or by the last one, and not by moving all that follow.
    fn order_items(&mut self, old_items: &[Self]) {
        let old_places: HashMap<_, _> = old_items.iter().map(Self::key).zip(0..).collect();
        let mut places = vec![None; self.children.len()];
        let mut unplaced = Vec::new();
        for item in self.children.drain(..) {
            let old_place: Option<usize> = old_places.get(&item.key()).copied();
            match old_place.and_then(|place| places.get_mut(place)) {
                Some(place @ None) => *place = Some(item),
                _ => unplaced.push(item),
            }
        }
        unplaced.sort_by_cached_key(Self::key);
        let mut unplaced = unplaced.into_iter();
        for (index, place) in places.into_iter().enumerate() {
            if let Some(mut item) = place.or_else(|| unplaced.next()) {
                item.line = format!("Item{index}{}", item.fields());
                self.children.push(item);
            }
        }
    }
}

/// Whether Fyrox writes the line `saved` after reading `old`. It normalises each rotation that it
/// reads, which can change the last digit again at each save.
fn is_same_line(old: &str, saved: &str) -> bool {
    if old.contains("<str:") {
        return false;
    }
    let (Some((before, read, after)), Some((saved_before, written, saved_after))) =
        (split_rotation(old), split_rotation(saved))
    else {
        return false;
    };
    (before, after) == (saved_before, saved_after)
        && *UnitQuaternion::new_normalize(read).quaternion() == written
}

/// The first rotation in `line`, between the text before and after it.
fn split_rotation(line: &str) -> Option<(&str, Quaternion<f32>, &str)> {
    let (before, rest) = line.split_once("<quat:")?;
    let (numbers, after) = rest.split_once('>')?;
    let mut numbers = numbers.split("; ").map(|number| number.parse().ok());
    let [i, j, k, w] = [(); 4].map(|()| numbers.next().flatten());
    Some((before, Quaternion::new(w?, i?, j?, k?), after))
}
