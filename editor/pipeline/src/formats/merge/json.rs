//! Merging a JSON file by key, and its lists by entry.

use super::{Merged, Merger, Side, Versions, by_key, keyed, sockets};
use driftlands::rules::defs;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, Visitor},
};
use serde_json::Value;
use std::fmt;

/// The keys that say which entry of a list an object is.
const ENTRY_KEYS: [&str; 5] = [sockets::ID_KEY, "template", "id", "kind", "name"];

/// Unlike `serde_json`'s value, it keeps the order of keys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Json {
    List(Vec<Json>),
    #[serde(serialize_with = "write_entries", deserialize_with = "read_entries")]
    Object(Vec<(String, Json)>),
    Plain(Value),
}

impl Json {
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Object(entries) = self else {
            return None;
        };
        entries.iter().find(|it| it.0 == key).map(|it| &it.1)
    }

    /// The entries of the list at `key`. There are none if that is no list.
    pub fn list_mut(&mut self, key: &str) -> Option<&mut Vec<Self>> {
        let Self::Object(entries) = self else {
            return None;
        };
        match entries.iter_mut().find(|it| it.0 == key) {
            Some((_, Self::List(list))) => Some(list),
            _ => None,
        }
    }

    fn text(&self) -> Option<String> {
        match self {
            Self::Plain(Value::String(text)) => Some(text.clone()),
            _ => None,
        }
    }
}

/// Merges a JSON file, and writes it in the layout of the definition files.
pub fn merge_json(files: Versions<&[u8]>, prefer: Option<Side>) -> Result<Merged, String> {
    let read = |bytes: &[u8], whose| {
        serde_json::from_slice::<Json>(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes))
            .map_err(|cause| format!("{whose} version cannot be merged: {cause}"))
    };
    let mut values = Versions {
        base: read(files.base, "the common")?,
        ours: read(files.ours, "our")?,
        theirs: read(files.theirs, "their")?,
    };
    sockets::name(&mut values);
    let mut merger = Merger::new(prefer);
    let mut merged = merger
        .json(values.as_ref().map(Some), "")
        .expect("both sides have a value");
    sockets::number(&mut merged);
    Ok(merger.finish(defs::to_json(&merged).into_bytes()))
}

impl Merger {
    /// `None` stands for a key or an entry that is not there.
    fn json(&mut self, values: Versions<Option<&Json>>, path: &str) -> Option<Json> {
        if let Some(agreed) = values.agreed() {
            return agreed.cloned();
        }
        let inside = |key: &str| format!("{path}.{key}");
        let are_in_both = values.ours.is_some() && values.theirs.is_some();
        let objects = values.map(|value| match value {
            Some(Json::Object(entries)) => {
                Some(Vec::from_iter(entries.iter().map(|(a, b)| (a, b))))
            }
            None if are_in_both => Some(Vec::new()),
            _ => None,
        });
        if let Some(objects) = objects.transpose() {
            let mut entries = Vec::new();
            for (key, value) in by_key(objects) {
                if let Some(value) = self.json(value, &inside(key)) {
                    entries.push((key.clone(), value));
                }
            }
            return Some(Json::Object(entries));
        }
        // A list that is absent need not mean an empty one: a pool entry with no sockets has them all.
        let lists = values.map(|value| match value {
            Some(Json::List(entries)) => Some(&entries[..]),
            _ => None,
        });
        if let Some(lists) = lists.transpose().and_then(|lists| keyed(lists, entry_key)) {
            let mut entries = Vec::new();
            for (key, entry) in by_key(lists) {
                entries.extend(self.json(entry, &inside(&key)));
            }
            return Some(Json::List(entries));
        }
        let place = format!("`{}`", path.trim_start_matches('.'));
        self.whole(values, &place).cloned()
    }
}

fn entry_key(entry: &Json) -> Option<String> {
    let key = ENTRY_KEYS.iter().find_map(|key| entry.get(key));
    key.unwrap_or(entry).text()
}

fn write_entries<S: Serializer>(entries: &[(String, Json)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(entries.iter().map(|(key, value)| (key, value)))
}

fn read_entries<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<(String, Json)>, D::Error> {
    struct Entries;
    impl<'de> Visitor<'de> for Entries {
        type Value = Vec<(String, Json)>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut entries = Vec::new();
            while let Some(entry) = map.next_entry()? {
                entries.push(entry);
            }
            Ok(entries)
        }
    }
    input.deserialize_map(Entries)
}
