//! The options of an import.

use serde::{Deserialize, Serialize};

/// Corrects what an import makes of a map.
///
/// The default suits a map that follows the usual conventions. What is left empty stays as it was
/// at the land's last import, with the two wall lists counting as one, and
/// `layers` adding to the old roles. To clear a list, give one
/// blank entry. Letter case is ignored in all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
#[non_exhaustive]
pub struct ImportOptions {
    /// The names of layers in which every tile and shape is a wall.
    pub wall_layers: Vec<String>,
    /// The tiles that are walls wherever they are drawn. Each entry is a class, a terrain, a
    /// boolean property, an IntGrid value, a tile id or a range of ids such as `4-9`. Put
    /// `TILESET:` before it to match in that tile set only.
    pub wall_tiles: Vec<String>,
    /// The tiles that are no walls, whatever they say of themselves. Entries are as in `wall_tiles`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub open_tiles: Vec<String>,
    /// What layers or groups are for, each as `NAME=ROLE`. A role is `floor`, `scenery`, `overhead`,
    /// `walls`, `marks` (walls that are not drawn), `objects` or `skip`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<String>,
    /// The level of an LDtk project. One that has a single level needs none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    /// A cell of the piece of ground that is to be walkable, as the map's `COLUMN,ROW`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ground_at: Option<String>,
}

impl ImportOptions {
    /// These options as the flags of `lands import`.
    pub(crate) fn to_flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        for (flag, values) in [
            ("--level", self.level.as_slice()),
            ("--wall-layer", &self.wall_layers),
            ("--wall-tiles", &self.wall_tiles),
            ("--open-tiles", &self.open_tiles),
            ("--layer", &self.layers),
            ("--ground-at", self.ground_at.as_slice()),
        ] {
            flags.extend(values.iter().map(|value| format!("{flag} {value:?}")));
        }
        flags
    }

    /// These options, with those of the last import where they say nothing.
    #[doc(hidden)]
    pub fn or(&self, last: &Self) -> Self {
        let has_walls = !self.wall_layers.is_empty() || !self.wall_tiles.is_empty();
        let walls = if has_walls { self } else { last };
        let open = if self.open_tiles.is_empty() {
            last
        } else {
            self
        };
        let ground_at = self.ground_at.as_ref().or(last.ground_at.as_ref());
        Self {
            ground_at: ground_at.filter(|cell| !cell.trim().is_empty()).cloned(),
            wall_layers: without_blanks(&walls.wall_layers),
            wall_tiles: without_blanks(&walls.wall_tiles),
            open_tiles: without_blanks(&open.open_tiles),
            layers: merged_roles(&self.layers, &last.layers),
            level: self.level.clone().or_else(|| last.level.clone()),
        }
    }
}

/// The roles of `last` for the layers that `given` does not name, and then `given`.
fn merged_roles(given: &[String], last: &[String]) -> Vec<String> {
    let layer_of = |entry: &str| {
        entry
            .rsplit_once('=')
            .map(|(name, _)| name.trim().to_lowercase())
    };
    let mut roles = last.to_vec();
    for entry in given {
        roles.retain(|old| !entry.trim().is_empty() && layer_of(old) != layer_of(entry));
        roles.push(entry.clone());
    }
    without_blanks(&roles)
}

/// `names`, trimmed, less those that are blank.
fn without_blanks(names: &[String]) -> Vec<String> {
    names
        .iter()
        .map(|name| name.trim().to_owned())
        .filter(|name| !name.is_empty())
        .collect()
}
