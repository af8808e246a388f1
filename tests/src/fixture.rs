//! Projects in temporary folders.

use crate::{add_sprite, named_at};
use driftlands::{
    Clip, Flipbook, Project,
    rules::{
        Cell, Point,
        defs::{self, Cells, Config, Object, Template, paths},
        harness::sample_sources,
    },
};
use driftlands_pipeline::{
    Pipeline, Worker,
    scaffold::{self, Ids, LayerPlan},
};
use driftlands_project as project;
use driftlands_project::layers::{GROUND, LAND_TAG, TILE_PIXELS};
use fyrox::{
    core::{log::Log, math::Rect, uuid::Uuid},
    scene::graph::Graph,
};
use image::{Rgba, RgbaImage};
use std::{
    fs,
    path::{Path, PathBuf},
};
use tempfile::TempDir;
use walkdir::WalkDir;

/// A project in a folder whose name has a space and an accent.
pub struct Fixture(TempDir);

/// An island's files, before they are written.
pub struct Sketch {
    pub ids: Ids,
    pub tag: &'static str,
    /// Tile 0 is ground, and tile 1 is solid.
    pub atlas: RgbaImage,
    pub compressed: bool,
    /// The tiles that stand upright, each with its row.
    pub standing: Vec<(u16, u8)>,
    pub layers: Vec<LayerPlan>,
    pub objects: Vec<Object>,
    /// Runs on the prefab's graph before it is written.
    pub edit_graph: Box<dyn FnOnce(&mut Graph)>,
}

impl Sketch {
    fn new(name: &str, tag: &'static str, cells: &Cells) -> Self {
        let ids = Ids(Ids(Uuid::nil()).of(name));
        let tiles = cells.walkable.cells().map(|cell| (cell, 0)).collect();
        let mut layers = vec![LayerPlan {
            name: GROUND.into(),
            z: 0.0,
            tiles,
            columns: 2,
            tile_set: ids.of("tile set"),
        }];
        if tag == LAND_TAG {
            let bands: Vec<_> = cells
                .candidates
                .iter()
                .map(|(band, cells)| (band.as_str(), cells.clone()))
                .collect();
            let docks: Vec<_> = cells
                .docks
                .iter()
                .flat_map(|dock| dock.cell.abreast(dock.side))
                .collect();
            layers.extend(scaffold::marker_layers(&bands, &cells.spawn_points, &docks));
        }
        Self {
            ids,
            tag,
            atlas: atlas(name, 64, 32),
            compressed: false,
            standing: Vec::new(),
            layers,
            objects: Vec::new(),
            edit_graph: Box::new(|_| {}),
        }
    }

    pub fn layer(&mut self, name: &str) -> &mut LayerPlan {
        self.layers
            .iter_mut()
            .find(|layer| layer.name == name)
            .unwrap()
    }

    pub fn paint(&mut self, layer: &str, tile: u16, cells: impl IntoIterator<Item = Cell>) {
        self.layer(layer)
            .tiles
            .extend(cells.into_iter().map(|cell| (cell, tile)));
    }

    fn write(self, prefab: &Path) {
        let sheet = scaffold::TileSheet {
            solid: &[1],
            standing: &self.standing,
            compressed: self.compressed,
            ..scaffold::TileSheet::new(&self.atlas, TILE_PIXELS)
        };
        sheet.write(prefab.parent().unwrap(), self.ids).unwrap();
        let mut scene = scaffold::island_scene(self.ids, self.tag, &self.layers);
        scaffold::add_objects(&mut scene.graph, &self.objects);
        (self.edit_graph)(&mut scene.graph);
        scaffold::write_scene(prefab, self.ids, scene).unwrap();
    }
}

/// Noise that differs from name to name.
pub fn atlas(name: &str, width: u32, height: u32) -> RgbaImage {
    let mut noise =
        driftlands::rules::tide::SplitMix64::new(Ids(Uuid::nil()).of(name).as_u64_pair().0);
    RgbaImage::from_fn(width, height, |_, _| {
        Rgba((noise.next_u64() as u32 | 0xff00_0000).to_le_bytes())
    })
}

/// The cells from `low` to `high`.
pub fn rectangle(low: [i32; 2], high: [i32; 2]) -> impl Iterator<Item = Cell> + Clone {
    (low[1]..=high[1]).flat_map(move |y| (low[0]..=high[0]).map(move |x| Cell::new(x, y)))
}

impl Fixture {
    pub fn empty() -> Self {
        Log::enable_writing_to_stdout(false);
        Self(
            tempfile::Builder::new()
                .prefix("île de ")
                .tempdir()
                .unwrap(),
        )
    }

    /// The project of [`sample_sources`] with real prefabs, its config edited.
    pub fn new(edit: impl FnOnce(&mut Config)) -> Self {
        let fixture = Self::empty();
        let sources = sample_sources();
        let mut config = sources.config.unwrap();
        edit(&mut config);
        fixture.write(paths::CONFIG, defs::to_json(&config));
        scaffold::write_tile_set(
            &fixture.path(scaffold::MARKERS),
            scaffold::MARKER_IDS,
            &atlas("markers", 256, 32),
            &[],
            false,
        )
        .unwrap();
        fixture.paint_home(|_| {});
        for (id, land) in &sources.lands {
            fixture.write(&paths::template(id), defs::to_json(&land.template));
            fixture.paint(id, |_| {});
        }
        fixture.export();
        fixture
    }

    /// One socket, east, at which only `meadow` docks: it preloads at 1 s, docks at 6, closes at 16 and goes at 18.
    pub fn meadow() -> Self {
        Self::new(|config| {
            config.sockets.truncate(1);
            config.pool.truncate(1);
        })
    }

    /// Writes a studio's own sheet, with its terrains beside it, and gives the picture's path.
    pub fn write_own_sheet(&self) -> &'static str {
        let terrains = include_str!("../../editor/terrain/tests/fixtures/v1/terrain.json");
        self.write("art/terrain.json", terrains);
        self.write(
            "art/volcano.png",
            scaffold::png(&atlas("volcano", 512, 160)),
        );
        "art/volcano.png"
    }

    /// A copy of the repository's own `data/`.
    pub fn sample() -> Self {
        let fixture = Self::empty();
        // Cargo runs a test in its package's folder, and a benchmark where it is asked to.
        let data = if Path::new("data").exists() {
            "data"
        } else {
            "../data"
        };
        copy(Path::new(data), &fixture.path("data"));
        fixture
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.root().join(file)
    }

    pub fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.path(file)).unwrap()
    }

    pub fn json(&self, file: &str) -> serde_json::Value {
        serde_json::from_slice(&self.read(file)).unwrap()
    }

    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), bytes).unwrap();
    }

    pub fn remove(&self, file: &str) {
        fs::remove_file(self.path(file)).unwrap();
    }

    /// Replaces `from`, which must be there, in a text file.
    pub fn replace(&self, file: &str, from: &str, to: &str) {
        let text = String::from_utf8(self.read(file)).unwrap();
        assert!(text.contains(from), "{file} has no {from}");
        self.write(file, text.replace(from, to));
    }

    pub fn copy(&self, from: &str, to: &str) {
        copy(&self.path(from), &self.path(to));
    }

    /// Every file in the project's `folder`, with its bytes.
    pub fn files(&self, folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
        Self::files_in(&self.path(folder))
    }

    /// Every file in `folder`, by its path from there, with its bytes.
    pub fn files_in(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
        let mut files = Vec::new();
        for file in walk(folder) {
            let relative = file.strip_prefix(folder).unwrap().to_owned();
            files.push((relative, fs::read(file).unwrap()));
        }
        files
    }

    pub fn edit_config(&self, edit: impl FnOnce(&mut Config)) {
        let mut config = project::read_definition(self.root(), paths::CONFIG).unwrap();
        edit(&mut config);
        self.write(paths::CONFIG, defs::to_json(&config));
    }

    pub fn edit_template(&self, id: &str, edit: impl FnOnce(&mut Template)) {
        let mut template = project::read_definition(self.root(), &paths::template(id)).unwrap();
        edit(&mut template);
        self.write(&paths::template(id), defs::to_json(&template));
    }

    /// Writes the sample land `id` afresh, edited. It exports nothing.
    pub fn paint(&self, id: &str, edit: impl FnOnce(&mut Sketch)) {
        self.paint_as(id, id, edit);
    }

    /// The same for a land `id` that starts from the shape of the sample land `like`.
    pub fn paint_as(&self, id: &str, like: &str, edit: impl FnOnce(&mut Sketch)) {
        let mut sketch = Sketch::new(
            id,
            LAND_TAG,
            sample_sources().lands[like].cells.as_ref().unwrap(),
        );
        edit(&mut sketch);
        sketch.write(&self.path(&paths::prefab(id)));
    }

    pub fn paint_home(&self, edit: impl FnOnce(&mut Sketch)) {
        let mut sketch = Sketch::new("home", "home", &sample_sources().home.unwrap());
        edit(&mut sketch);
        sketch.write(&self.path(paths::HOME_PREFAB));
    }

    /// Writes a prefab of the nodes that `build` adds, which must all have different names.
    pub fn write_prefab(&self, file: &str, build: impl FnOnce(&mut Graph)) {
        let ids = Ids(Ids(Uuid::nil()).of(file));
        let mut scene = scaffold::island_scene(ids, "", &[]);
        build(&mut scene.graph);
        scaffold::write_scene(&self.path(file), ids, scene).unwrap();
    }

    /// Gives `kind` a prefab: a sprite with a flipbook.
    pub fn write_sprite_kind(&self, kind: &str) {
        let texture = self.write_sprite("data/sprites/things.png");
        self.write_prefab(&paths::kind(kind), |graph| {
            let clips = (0..4).map(|clip| Clip::new(Rect::new(0, clip * 8, 8, 8), 1, 0.0));
            let base = named_at(kind, Point::default()).with_script(Flipbook::new(clips.collect()));
            add_sprite(graph, base, texture);
        });
    }

    /// Writes a picture of 32×32 px, and gives its id.
    pub fn write_sprite(&self, file: &str) -> Uuid {
        let id = Ids(Uuid::nil()).of(file);
        scaffold::write_texture(&self.path(file), id, &atlas(file, 32, 32), false).unwrap();
        id
    }

    /// Deletes the lands that are not in the pool.
    pub fn without_spare_lands(self) -> Self {
        let config: Config = project::read_definition(self.root(), paths::CONFIG).unwrap();
        for id in sample_sources()
            .lands
            .keys()
            .filter(|&id| config.pool.iter().all(|entry| entry.template != *id))
        {
            fs::remove_dir_all(self.path(&paths::folder(id))).unwrap();
        }
        self
    }

    pub fn pipeline(&self) -> Pipeline<'static> {
        Pipeline::new(self.root(), crate::worker())
    }

    /// Packs into `packs/`, deletes every loose file that a pack holds, and opens the project.
    pub fn ship(&self) -> Project {
        let packing = self.pipeline().pack(&self.path("packs")).unwrap();
        assert_eq!(packing.findings, []);
        for file in walk(&self.path(paths::LANDS)) {
            if file.extension().unwrap() != "json" {
                fs::remove_file(file).unwrap();
            }
        }
        fs::remove_dir_all(self.path(scaffold::MARKERS)).unwrap();
        Project::open_packed(self.root(), self.path("packs")).unwrap()
    }

    pub fn export(&self) {
        for done in Pipeline::new(self.root(), Worker::in_process())
            .export(&[], true)
            .unwrap()
        {
            assert_eq!(done.findings, []);
        }
    }
}

/// Every file under `folder`, in path order.
fn walk(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry.unwrap();
        if !entry.file_type().is_dir() {
            files.push(entry.into_path());
        }
    }
    files
}

fn copy(from: &Path, to: &Path) {
    for file in walk(from) {
        let target = to.join(file.strip_prefix(from).unwrap());
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        fs::copy(file, target).unwrap();
    }
}
