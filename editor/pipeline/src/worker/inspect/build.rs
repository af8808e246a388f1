//! The build task: checks an island's atlas, and turns its files into those of a pack.

use super::{
    Inspection, Request,
    contents::{Contents, SourceFile},
    dependency, encode,
    headless::HeadlessEngine,
    measure, paint,
};
use crate::{
    Island,
    checks::atlas,
    formats::{
        report::{self, Atlas, AtlasFormat, Measurement},
        visitor_tree::VisitorTree,
    },
    scaffold,
};
use base64::prelude::{BASE64_STANDARD, Engine};
use driftlands::loader::{Loaded, duplicate_tiles, tile_chunks};
use driftlands::rules::{Finding, defs::Cells};
use driftlands_project::pack;
use fyrox::{
    core::uuid::Uuid,
    resource::texture::{Texture, TexturePixelKind, TextureResource},
    scene::tilemap::TileMapData,
};

const THUMBNAIL_PIXELS: u32 = 160;

/// Adds the findings, the measurement and the pack to `inspection`. `contents` must be stripped.
/// With no `cells`, the files are checked and nothing is packed.
pub fn run(
    request: &Request,
    engine: &HeadlessEngine,
    contents: &Contents,
    loaded: &Loaded,
    cells: Option<&Cells>,
    inspection: &mut Inspection,
) {
    let mut build = Build {
        request,
        engine,
        contents,
        loaded,
        findings: &mut inspection.findings,
        pictures: Vec::new(),
        pack_files: Vec::new(),
        measurement: Measurement {
            sources: contents.hashes.clone(),
            ..Measurement::default()
        },
    };
    build.add_files(&contents.files);
    build.check_layers();
    for file in &contents.shared {
        let bytes = measure::resident_bytes_of(engine, file);
        build.measurement.shared.insert(file.path.clone(), bytes);
    }
    if let Some(cells) = cells {
        inspection.output = build.pack_and_measure(cells);
        let thumbnail = paint::png(&request.root, loaded, cells.drawn(), THUMBNAIL_PIXELS);
        build.measurement.thumbnail = BASE64_STANDARD.encode(thumbnail);
        let is_exported = inspection.cells.is_none();
        build.measurement.passed = is_exported && !build.findings.iter().any(Finding::is_error);
    }
    inspection.measure = Some(build.measurement);
}

/// A build in progress.
struct Build<'a> {
    request: &'a Request,
    engine: &'a HeadlessEngine,
    contents: &'a Contents,
    loaded: &'a Loaded,
    findings: &'a mut Vec<Finding>,
    /// A name for each picture so far. There should be exactly one.
    pictures: Vec<String>,
    pack_files: Vec<pack::File>,
    measurement: Measurement,
}

impl Build<'_> {
    fn add_files(&mut self, files: &[SourceFile]) {
        let has_misspelt_layer = atlas::has_misspelt_layer(self.findings);
        for file in files {
            if has_misspelt_layer && file.path.starts_with(scaffold::MARKERS) {
                continue;
            }
            self.record_embedded_resources(file);
            self.add_file(file);
            self.add_import_options(file);
        }
    }

    /// Records the resources inside `file`, whose ids no other island may share.
    fn record_embedded_resources(&mut self, file: &SourceFile) {
        let Some(tree) = &file.tree else {
            return;
        };
        let is_own_file = Island::owning(&file.path).as_ref() == Some(&self.request.island);
        let file_name = file.path.rsplit('/').next().unwrap_or_default();
        for id in tree.resources().embedded {
            // An instance of a shared prefab repeats what that embeds.
            if dependency(self.loaded, id).is_some_and(|dependency| dependency.is_shared) {
                continue;
            }
            if self.texture(id).is_some() {
                self.pictures.push(format!("one embedded in {}", file.path));
            }
            if is_own_file {
                self.measurement
                    .embedded
                    .insert(id, format!("a part of {file_name}"));
            }
        }
    }

    fn add_file(&mut self, file: &SourceFile) {
        let bytes = if let Some(texture) = self.texture(file.id) {
            let texture = texture.data_ref();
            let Request { root, island, .. } = self.request;
            self.pictures.push(file.path.clone());
            self.findings
                .extend(atlas::check_texture(root, island, &file.path, &texture));
            self.encode_atlas(file, &texture)
        } else if let Some(tree) = &file.tree {
            self.encode_tree(file, tree.clone())
        } else {
            // A checkout with CRLF must give the same pack.
            Ok(report::with_lf(file.bytes.clone()))
        };
        match bytes {
            Ok(bytes) => self.pack_files.push(pack::File {
                path: file.path.clone(),
                id: Some(file.id),
                bytes,
            }),
            Err(cause) => {
                let message = format!("{} cannot be packed: {cause}. Restore it.", file.path);
                self.findings
                    .push(Finding::error("prefab.dependency", message).file(&file.path));
            }
        }
    }

    fn add_import_options(&mut self, file: &SourceFile) {
        let path = format!("{}.options", file.path);
        if let Ok(text) = driftlands_project::files::read_text(&self.request.root.join(&path)) {
            self.pack_files.push(pack::File {
                path,
                id: None,
                // A checkout with CRLF must give the same pack.
                bytes: text.replace("\r\n", "\n").into_bytes(),
            });
        }
    }

    /// The binary form of a file in Fyrox's own format. A tile set's duplicate tiles and the tiles of
    /// the land's layers go into pack files of their own, because Fyrox reads both in quadratic time.
    fn encode_tree(&mut self, file: &SourceFile, mut tree: VisitorTree) -> Result<Vec<u8>, String> {
        let mut own_layers = Vec::new();
        for dependency in &self.loaded.dependencies {
            if !dependency.is_shared && dependency.resource.try_cast::<TileMapData>().is_some() {
                own_layers.push(dependency.resource.resource_uuid());
            }
        }
        let duplicates = duplicate_tiles::write(&tree.take_duplicate_tiles());
        let tiles = tree.take_tiles(&own_layers);
        for (suffix, bytes) in [
            (duplicate_tiles::SUFFIX, duplicates),
            (tile_chunks::SUFFIX, tiles),
        ] {
            if !bytes.is_empty() {
                let path = format!("{}{suffix}", file.path);
                self.pack_files.push(pack::File {
                    path,
                    id: None,
                    bytes,
                });
            }
        }
        tree.to_binary()
    }

    /// The picture `file` as a DDS, which the game uploads without decoding it. One that is in no
    /// format for an atlas has a finding already, and stays as it is.
    fn encode_atlas(&mut self, file: &SourceFile, texture: &Texture) -> Result<Vec<u8>, String> {
        let format = match texture.pixel_kind() {
            TexturePixelKind::RGBA8 => AtlasFormat::Rgba8,
            TexturePixelKind::DXT5RGBA => AtlasFormat::Bc3,
            _ => return Ok(file.bytes.clone()),
        };
        let Some(size) = texture.kind().rectangle_size() else {
            return Ok(file.bytes.clone());
        };
        let bytes_per_pixel = match format {
            AtlasFormat::Rgba8 => 4,
            AtlasFormat::Bc3 => 1,
        };
        // Fyrox notices a DDS that is cut short only when it uploads it.
        let data_bytes = size.x as usize * size.y as usize * bytes_per_pixel;
        let data = texture.data().get(..data_bytes).ok_or("it is cut short")?;

        let mut error = None;
        let bytes = if self.request.island == Island::Home || atlas::is_dds(&file.bytes) {
            file.bytes.clone()
        } else if format == AtlasFormat::Bc3 && size.max() <= atlas::MAX_LAND_SIDE {
            let image = encode::decode(&file.bytes).ok_or("it is no picture")?;
            let compressed = encode::bc3(&image);
            error = Some(compressed.error);
            compressed.dds
        } else {
            // RGBA8, or a BC3 atlas that has failed for its size. Compressing that could take
            // minutes, and Fyrox's own encoding is as large.
            encode::dds(size.x, size.y, format, data.to_vec())
        };
        self.measurement.atlases.push(Atlas {
            file: file.path.clone(),
            id: file.id,
            width: size.x,
            height: size.y,
            format,
            error,
        });
        Ok(bytes)
    }

    /// Checks how the layers use the pictures that [`Self::add_files`] has found.
    fn check_layers(&mut self) {
        let layers = self.loaded.layers();
        for layer in &layers {
            if let Some(id) = layer.data_id {
                let name = format!("the tile data of `{}`", layer.name);
                self.measurement.embedded.insert(id, name);
            }
        }
        if let Some(finding) = atlas::check_count(&self.pictures) {
            self.findings.push(finding);
        }
        self.findings
            .extend(atlas::check_tiles(&layers, self.request.tile_pixels));
    }

    /// Fills in the measurement's sizes, and returns the pack. It is empty for home, which has
    /// none, and for a land whose pack fails.
    fn pack_and_measure(&mut self, cells: &Cells) -> Vec<u8> {
        let Request { root, island, .. } = self.request;
        let mut sizes = measure::FileSizes::of_colliders(island, cells);
        for file in &self.contents.files {
            // Only a script or a node of the game's own refers to such a file, so no load here finds it.
            if dependency(self.loaded, file.id).is_none() {
                sizes.add(&file.path, measure::resident_bytes_of(self.engine, file));
            }
        }
        let mut pack = Vec::new();
        match island {
            Island::Home => sizes.add_resident(self.loaded),
            Island::Land(id) => {
                match measure::pack_and_load(
                    root,
                    id,
                    &cells.walkable,
                    self.contents,
                    &self.pack_files,
                    &mut sizes,
                ) {
                    Ok(bytes) => {
                        self.measurement.pack_bytes = bytes.len() as u64;
                        self.measurement.pack_hash = report::hash(&bytes);
                        pack = bytes;
                    }
                    Err(cause) if self.findings.is_empty() => {
                        let message = format!("The land's pack {cause}.");
                        self.findings.push(Finding::error("prefab.pack", message));
                    }
                    // An earlier finding is the likely reason.
                    Err(_) => {}
                }
            }
        }
        let assets = sizes.into_assets(&self.measurement.sources);
        self.measurement.resident_bytes = assets.iter().map(|asset| asset.resident_bytes).sum();
        self.measurement.assets = assets;
        pack
    }

    fn texture(&self, id: Uuid) -> Option<TextureResource> {
        dependency(self.loaded, id)?.resource.try_cast::<Texture>()
    }
}
