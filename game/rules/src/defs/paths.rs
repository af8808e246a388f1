//! Where a project keeps its files, from the project's folder.

/// The config.
pub const CONFIG: &str = "data/land-dock.json";
/// Home's folder.
pub const HOME: &str = "data/home";
/// Home's prefab.
pub const HOME_PREFAB: &str = "data/home/home.rgs";
/// Home's exported cells.
pub const HOME_CELLS: &str = "data/home/cells.json";
/// The folder that holds one folder a template.
pub const LANDS: &str = "data/lands";

/// A template's folder.
pub fn folder(template: &str) -> String {
    format!("{LANDS}/{template}")
}

/// A template's prefab.
pub fn prefab(template: &str) -> String {
    format!("{LANDS}/{template}/land.rgs")
}

/// A template's counts, enemies and traversal.
pub fn template(template: &str) -> String {
    format!("{LANDS}/{template}/template.json")
}

/// A template's exported cells.
pub fn cells(template: &str) -> String {
    format!("{LANDS}/{template}/cells.json")
}
