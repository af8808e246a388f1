//! Where a project keeps its files. Every path is relative to the project's folder.

/// The file that holds the world's [`Config`](super::Config).
pub const CONFIG: &str = "data/land-dock.json";
/// The folder of home, the island that never leaves.
pub const HOME: &str = "data/home";
/// The Fyrox scene that holds home's tile maps.
pub const HOME_PREFAB: &str = "data/home/home.rgs";
/// The file that holds home's [`Cells`](super::Cells).
pub const HOME_CELLS: &str = "data/home/cells.json";
/// The folder that holds one folder for each kind of land, named by its id.
pub const LANDS: &str = "data/lands";

/// The folder that holds the prefab and the declaration of each kind that has them.
pub const KINDS: &str = "data/kinds";

/// The folder of the land whose id is `template`.
pub fn folder(template: &str) -> String {
    format!("{LANDS}/{template}")
}

/// The Fyrox scene that holds the tile maps of the land whose id is `template`.
pub fn prefab(template: &str) -> String {
    format!("{LANDS}/{template}/land.rgs")
}

/// The file that holds the [`Template`](super::Template) of the land whose id is `template`.
pub fn template(template: &str) -> String {
    format!("{LANDS}/{template}/template.json")
}

/// The file that holds the [`Cells`](super::Cells) of the land whose id is `template`.
pub fn cells(template: &str) -> String {
    format!("{LANDS}/{template}/cells.json")
}

/// The file that makes the land whose id is `template` a draft, by being there. A game does not
/// see a draft.
pub fn draft(template: &str) -> String {
    format!("{LANDS}/{template}/draft.txt")
}

/// The Fyrox scene that stands for each node, scatter, enemy, object or entity of `kind`.
pub fn kind(kind: &str) -> String {
    format!("{KINDS}/{kind}.rgs")
}

/// The file that holds the [`Kind`](super::Kind) whose id is `kind`.
pub fn kind_definition(kind: &str) -> String {
    format!("{KINDS}/{kind}.json")
}
