//! Reads the file of a map editor into a [`Map`].
//!
//! The readers are our own, on `quick-xml` and `serde_json`. They must accept all that the editors
//! do, and judge each size before they allocate it.

mod ldtk;
mod tiled;
mod unused;

pub use tiled::WangSheet;
pub use unused::unused_names;

use crate::map::{Map, Properties};
use driftlands_project::files;
use driftlands_rules::{defs::Property, limits};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::path::{Component, Path, PathBuf};

/// The most objects, properties and the like in one file. Each takes some hundred bytes to hold.
const MAX_ELEMENTS: usize = 300_000;
/// The most tiles in all the layers of a map: eight full layers of the largest land.
const MAX_PLACED_TILES: usize = 8 << 20;

const MAX_LAYERS: usize = 1024;
/// The most properties of one thing, with each part of a list counted. The rest are not read.
const MAX_PROPERTIES: usize = 1024;
/// A longer name, of a layer or a property, is cut off.
const MAX_NAME_CHARS: usize = 200;

/// Reads the map at `path`. `level` picks a level of an LDtk project.
pub fn map(path: &Path, level: Option<&str>) -> Result<Map, String> {
    let extension = path.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("ldtkl") {
        return Err(
            "it is one level of an LDtk project. Import the .ldtk file, with --level".into(),
        );
    }
    let mut map = if is_ldtk(path) {
        parse_file(path, |text| ldtk::read(path, text, level))?
    } else {
        parse_file(path, |text| tiled::read(path, text))?
    };
    map.files.insert(path.to_owned());
    unused::note(&mut map);
    Ok(map)
}

/// Whether `path` names a project of LDtk, the only kind of map that has levels.
pub fn is_ldtk(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("ldtk")
}

/// Reads the file at `path` with `parse`.
fn parse_file<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T, String> {
    let text = files::read_text(path).map_err(|cause| cause.to_string())?;
    files::check_whole(text.as_bytes()).map_err(|damage| format!("it {damage}"))?;
    parse(&text)
}

fn parse_json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|cause| format!("its JSON is wrong: {cause}"))
}

/// The path of what `file` calls `reference`, which may have been written on Windows.
///
/// To the editors, `..` leaves a linked folder by the way that it was entered. To the system it
/// leaves the link's target, which is right if the map was made there.
fn path_beside(file: &Path, reference: &str) -> PathBuf {
    let by_system = file.with_file_name("").join(reference.replace('\\', "/"));
    let mut by_name = PathBuf::new();
    for part in by_system.components() {
        if part == Component::ParentDir && by_name.file_name().is_some() {
            by_name.pop();
        } else {
            by_name.push(part);
        }
    }
    if by_name.exists() { by_name } else { by_system }
}

/// Reads `#RRGGBB` or `#AARRGGBB` as red, green, blue and alpha. The `#` may be missing.
fn parse_colour(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, u8::MAX]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}

fn shortened(name: &str) -> String {
    name.chars().take(MAX_NAME_CHARS).collect()
}

fn check_layer_count(count: usize) -> Result<(), String> {
    if count > MAX_LAYERS {
        return Err(format!("it has more layers than the limit of {MAX_LAYERS}"));
    }
    Ok(())
}

/// Refuses `what` if it is larger than a land may be.
fn check_side(what: &str, width: u32, height: u32) -> Result<(), String> {
    let side = limits::LAND_SIDE_CELLS;
    if width.max(height) > side {
        return Err(format!(
            "{what} is {width}×{height} tiles, past the limit of {side}×{side}"
        ));
    }
    Ok(())
}

/// Adds `value` as the property `name`. Each part of a list or a class is a property of its own,
/// such as `loot.0` or `stats.life`.
fn add_property(properties: &mut Properties, name: &str, value: &Value) {
    if properties.len() >= MAX_PROPERTIES {
        return;
    }
    let name = shortened(name);
    let property = match value {
        Value::Null => return,
        Value::Bool(boolean) => Property::Boolean(*boolean),
        Value::Number(number) => Property::Number(number.as_f64().unwrap_or_default()),
        Value::String(text) => Property::Text(text.clone()),
        Value::Array(items) => {
            for (index, item) in items.iter().take(MAX_PROPERTIES).enumerate() {
                add_property(properties, &format!("{name}.{index}"), item);
            }
            return;
        }
        Value::Object(members) => {
            // This is how LDtk refers to an entity.
            let Some(Value::String(key)) = members.get("entityIid") else {
                for (member, value) in members {
                    add_property(properties, &format!("{name}.{member}"), value);
                }
                return;
            };
            Property::Object {
                object: key.clone(),
            }
        }
    };
    properties.insert(name, property);
}
