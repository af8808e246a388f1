//! Runs `convert` on a map. Every place here is a (column, row) of the map.

use driftlands_import::{
    Error, ImportOptions, ImportedIsland, KindNames, Previous, Request, convert, flip_y,
};
use driftlands_project::read_sources;
use driftlands_rules::{
    Cell,
    defs::{Cells, Object, paths},
};
use std::{
    fs,
    path::{Path, PathBuf},
};
use tempfile::TempDir;

const CONFIG: &str = include_str!("../maps/land-dock.json");

/// Imports a map of `maps/cases`, such as `spec/hidden.tmx`, with no flags.
pub fn import(map: &str) -> Imported {
    Case::new(map).import()
}

/// A copy of one folder of `maps/cases` in a new project, which a test may change.
pub struct Case {
    project: TempDir,
    pub map: PathBuf,
    pub options: ImportOptions,
    pub kind_names: KindNames,
}

impl Case {
    /// `map` is a folder of `maps/cases` and a file, which [`Self::write`] may add later.
    pub fn new(map: &str) -> Self {
        let project = tempfile::tempdir().unwrap();
        let root = project.path();
        fs::create_dir(root.join("data")).unwrap();
        fs::write(root.join(paths::CONFIG), CONFIG).unwrap();
        let (folder, name) = map.split_once('/').unwrap();
        let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/maps/cases");
        for file in fs::read_dir(cases.join(folder)).unwrap() {
            let file = file.unwrap();
            fs::copy(file.path(), root.join(file.file_name())).unwrap();
        }
        Self {
            map: root.join(name),
            project,
            options: ImportOptions::default(),
            kind_names: KindNames::default(),
        }
    }

    /// Adds or replaces a file beside the map.
    pub fn write(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.project.path().join(name), content).unwrap();
        self
    }

    /// Replaces the first `old` in the map's text.
    pub fn replace(self, old: &str, new: &str) -> Self {
        let text = fs::read_to_string(&self.map).unwrap();
        assert!(text.contains(old), "the map has no {old}");
        fs::write(&self.map, text.replacen(old, new, 1)).unwrap();
        self
    }

    pub fn import(&self) -> Imported {
        self.try_import().unwrap()
    }

    /// Imports it in place of the land that `last` made.
    pub fn update(&self, last: &Imported) -> Imported {
        let mut cells = Cells::new(last.island.walkable.clone());
        cells.drawn = Some(last.island.picture().unwrap().1);
        let previous = Previous {
            cells: Some(&cells),
            is_of_another_map: false,
            object_ids: &last.island.object_ids,
            reserved_ids: Vec::new(),
            kept_tiles: &[],
            has_own_layer: &|_| false,
        };
        self.convert(Some(previous)).unwrap()
    }

    pub fn try_import(&self) -> Result<Imported, Error> {
        self.convert(None)
    }

    fn convert(&self, previous: Option<Previous>) -> Result<Imported, Error> {
        let (sources, _) = read_sources(self.project.path());
        let mut island = convert(&Request {
            map: &self.map,
            options: &self.options,
            is_home: false,
            config: sources.config.as_ref().unwrap(),
            sources: &sources,
            kinds_with_prefabs: &[],
            kind_names: &self.kind_names,
            max_atlas_pixels: 2048,
            previous,
            is_cancelled: &|| false,
        })?;
        let notes = std::mem::take(&mut island.notes).into_lines().join("\n");
        Ok(Imported { island, notes })
    }
}

pub struct Imported {
    pub island: ImportedIsland,
    /// One a line.
    pub notes: String,
}

impl Imported {
    /// Whether it has a floor and no wall.
    pub fn is_open(&self, column: i32, row: i32) -> bool {
        self.island.open.contains(cell(column, row))
    }

    /// Whether players can get to it.
    pub fn is_walkable(&self, column: i32, row: i32) -> bool {
        self.island.walkable.contains(cell(column, row))
    }

    /// The places of a square map that are not open, row by row.
    pub fn blocked(&self, side: i32) -> Vec<(i32, i32)> {
        let places = (0..side * side).map(|index| (index % side, index / side));
        places.filter(|&(x, y)| !self.is_open(x, y)).collect()
    }

    pub fn object(&self, id: &str) -> &Object {
        let objects = &self.island.objects;
        let found = objects.iter().find(|object| object.id == id);
        found.unwrap_or_else(|| panic!("no `{id}` among {objects:#?}"))
    }

    /// The colour that is drawn in the middle of a place.
    pub fn colour(&self, column: i32, row: i32) -> [u8; 4] {
        let (picture, drawn) = self.island.picture().unwrap();
        let side = self.island.atlas.side;
        let cell = cell(column, row);
        let x = cell.x.abs_diff(drawn.low().x) * side + side / 2;
        let y = drawn.high().y.abs_diff(cell.y) * side + side / 2;
        picture.get_pixel(x, y).0
    }

    #[track_caller]
    pub fn assert_note(&self, text: &str) {
        assert!(self.notes.contains(text), "no {text} in:\n{}", self.notes);
    }

    #[track_caller]
    pub fn assert_no_note(&self, text: &str) {
        assert!(!self.notes.contains(text), "{text} is in:\n{}", self.notes);
    }
}

/// The land's cell of a place.
pub fn cell(column: i32, row: i32) -> Cell {
    flip_y(Cell::new(column, row))
}
