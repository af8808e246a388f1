//! The options of an import, and `import.json`, which remembers them for the next one.

use fyrox::core::uuid::Uuid;
use serde::{Deserialize, Serialize};

/// The name of the [`Record`] in a land's folder.
pub const RECORD_FILE: &str = "import.json";

/// Tells [`Pipeline::import`](crate::Pipeline::import) which parts of a Tiled map block a walker.
///
/// Tiles with collision shapes, and layers called `Walls` or `Collision`, always do, so the default
/// suits a map that has those. If both lists are empty, the options of the land's last import
/// apply. To clear those, give one blank name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
#[non_exhaustive]
pub struct ImportOptions {
    /// The names of layers in which every tile and shape is a wall. Case is ignored.
    pub wall_layers: Vec<String>,
    /// The tiles that are walls wherever they are drawn. Each entry is a class, a terrain, a
    /// boolean property, a tile id or a range of ids such as `4-9`. Put `TILESET:` before it to
    /// match in that tile set only.
    pub wall_tiles: Vec<String>,
}

/// `import.json`: what the next import of a land needs to know of this one.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    version: u32,
    /// The seed of the land's resource ids, which stay the same from one import to the next.
    pub ids: Uuid,
    pub options: ImportOptions,
}

impl Record {
    /// The record of an import with `options`. `previous` is that of the land's last import.
    pub fn new(options: &ImportOptions, previous: Option<&Self>) -> Self {
        let ids = match previous {
            Some(previous) if *options == ImportOptions::default() => return previous.clone(),
            Some(previous) => previous.ids,
            None => Uuid::new_v4(),
        };
        Self {
            version: 1,
            ids,
            options: ImportOptions {
                wall_layers: without_blanks(&options.wall_layers),
                wall_tiles: without_blanks(&options.wall_tiles),
            },
        }
    }
}

/// `names`, trimmed, less those that are blank.
fn without_blanks(names: &[String]) -> Vec<String> {
    names
        .iter()
        .map(|name| name.trim().to_owned())
        .filter(|name| !name.is_empty())
        .collect()
}
