//! Parses Tiled's files, and names each field of them that the reader did not ask for.
//!
//! A field of [`document`](super::document) that nothing uses is dead code to the compiler. So each
//! field of a file is used, or is named, or is in [`HARMLESS`].

use super::element::Element;
use crate::{
    notes::quoted,
    read::{MAX_ELEMENTS, shortened},
};
use serde::de::DeserializeOwned;
use serde_ignored::Path;
use std::collections::{BTreeMap, BTreeSet};

/// The fields of each thing that cannot matter to a land: the state of Tiled's own tools, what other
/// fields tell too, and what serves only an orientation that is refused or a parallax that is named.
const HARMLESS: [(&str, &str); 19] = [
    ("map", "type version tiledversion editorsettings"),
    ("map", "compressionlevel nextlayerid nextobjectid"),
    ("map", "hexsidelength staggeraxis staggerindex skewx skewy"),
    ("map", "parallaxoriginx parallaxoriginy"),
    ("layer", "id locked color encoding startx starty"),
    ("tileset", "type version tiledversion editorsettings"),
    ("tileset", "tilecount backgroundcolor transformations"),
    ("grid", "width height"),
    ("template", "type"),
    // Tiled sets it on each new text.
    ("text", "wrap"),
    ("tile", "probability"),
    ("image", "width height format"),
    ("terrain", "tile color probability"),
    ("wangset", "name type tile"),
    ("wangtile", "hflip vflip dflip"),
    ("project", "automappingRulesFile commands"),
    ("project", "compatibilityVersion extensionsPath"),
    ("propertyType", "id color drawFill storageType"),
    ("objecttype", "color"),
];
/// The same, of anything.
const HARMLESS_ANYWHERE: &str = "imagewidth imageheight propertytypes tilepropertytypes";

/// The names of what was met and not used, by what they are and what has them.
#[derive(Default)]
pub struct Unread(BTreeMap<(&'static str, String), BTreeSet<String>>);

impl Unread {
    /// Parses `text`, which holds a `root` such as "map". `from_xml` is for one that is not JSON.
    pub fn parse<T: DeserializeOwned>(
        &mut self,
        text: &str,
        root: &str,
        from_xml: fn(&Element) -> Result<T, String>,
    ) -> Result<T, String> {
        if !text.trim_start().starts_with(['{', '[']) {
            let element = Element::parse(text)?;
            let parsed = from_xml(&element)?;
            element.visit_unread(&mut |owner, field| self.add_field(owner, field));
            return Ok(parsed);
        }
        self.parse_json(text, root)
    }

    /// As [`parse`](Self::parse), for a file that has no form in XML.
    pub fn parse_json<T: DeserializeOwned>(&mut self, text: &str, root: &str) -> Result<T, String> {
        if text.matches('{').count() > MAX_ELEMENTS {
            return Err(format!(
                "it has more elements than the limit of {MAX_ELEMENTS}"
            ));
        }
        let mut json = serde_json::Deserializer::from_str(text);
        let parsed = serde_ignored::deserialize(&mut json, |path| {
            if let Path::Map { parent, key } = path {
                self.add_field(owner_at(parent).unwrap_or(root), &key);
            }
        });
        let parsed = parsed.and_then(|parsed| json.end().map(|()| parsed));
        parsed.map_err(|cause| format!("its JSON is wrong: {cause}"))
    }

    /// Such as the "properties" `speed` of "layers".
    pub fn add(&mut self, what: &'static str, name: &str, owners: &str) {
        if !name.is_empty() {
            let names = self.0.entry((what, owners.to_owned())).or_default();
            names.insert(shortened(name));
        }
    }

    fn add_field(&mut self, owner: &str, field: &str) {
        // XML and JSON have their own names for the same things.
        let owner = match owner.trim_end_matches('s') {
            "objectgroup" | "imagelayer" | "group" => "layer",
            "propertie" => "property",
            other if other.ends_with("color") => "terrain",
            other => other,
        };
        let is_in = |list: &str| list.split(' ').any(|name| name == field);
        let is_harmless = is_in(HARMLESS_ANYWHERE)
            || HARMLESS
                .iter()
                .any(|(of, list)| *of == owner && is_in(list))
            || field.starts_with("xmlns")
            || field.starts_with("xsi:");
        if !is_harmless {
            self.add("fields", field, &format!("Tiled's `{owner}`"));
        }
    }

    /// As [`Map::dropped`](crate::map::Map::dropped) has them.
    pub fn phrases(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|((what, owners), names)| {
            let names = quoted(names.iter().map(String::as_str));
            format!("the {what} {names} of {owners}")
        })
    }
}

/// The innermost name in `path`. A tile's id, which was a key before Tiled 1.2, is none.
fn owner_at<'a>(path: &'a Path) -> Option<&'a str> {
    match path {
        Path::Root => None,
        Path::Map { key, .. } if key.parse::<u32>().is_err() => Some(key),
        Path::Map { parent, .. }
        | Path::Seq { parent, .. }
        | Path::Some { parent }
        | Path::NewtypeStruct { parent }
        | Path::NewtypeVariant { parent } => owner_at(parent),
    }
}
