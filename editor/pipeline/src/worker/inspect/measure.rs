//! Judging an island's atlas, packing it, and measuring what the pack loads as.

use super::{
    Inspection, Request, atlas,
    contents::{Contents, File},
    encode, paint,
    workbench::Workbench,
};
use crate::{
    Island,
    formats::report::{self, Asset, Atlas, AtlasFormat, Measurement},
};
use base64::prelude::{BASE64_STANDARD, Engine};
use driftlands::{
    rules::{Finding, Mask, TemplateId, defs::Cells},
    tooling::{self, Loaded, PackFiles, duplicate_tiles, pack},
};
use fyrox::resource::texture::{Texture, TexturePixelKind, TextureResource};
use std::{collections::BTreeMap, fs};

const THUMBNAIL_PIXELS: u32 = 160;

pub fn build(
    request: &Request,
    contents: &Contents,
    loaded: &Loaded,
    cells: Option<&Cells>,
    inspection: &mut Inspection,
) {
    let (island, findings) = (&request.island, &mut inspection.findings);
    let mut measure = Measurement {
        sources: contents.sources.clone(),
        ..Measurement::default()
    };
    let texture = |id| {
        loaded
            .dependencies
            .iter()
            .find(|dependency| dependency.resource.resource_uuid() == id)?
            .resource
            .try_cast::<Texture>()
    };
    let (mut pictures, mut files) = (Vec::new(), Vec::new());
    let layers = loaded.layers();
    // A misspelt marker layer brings the markers' picture in, and has its own finding.
    let misspelt = findings
        .iter()
        .any(|finding| ["prefab.misspelt", "prefab.unknown"].contains(&&*finding.rule));
    for file in contents
        .files
        .iter()
        .filter(|file| !(misspelt && file.path.starts_with(crate::scaffold::MARKERS)))
    {
        let embedded = file.tree.iter().flat_map(|tree| tree.resources().embedded);
        for id in embedded {
            pictures.extend(texture(id).map(|_| format!("one embedded in {}", file.path)));
            if Island::owning(&file.path).as_ref() == Some(island) {
                measure.embedded.insert(
                    id,
                    format!(
                        "a part of {}",
                        file.path.rsplit('/').next().unwrap_or_default()
                    ),
                );
            }
        }
        let bytes = match (texture(file.id), &file.tree) {
            (Some(texture), _) => {
                pictures.push(file.path.clone());
                let sampling = atlas::sampling(&request.root, &file.path);
                // Options that cannot be read give mips, whatever they say.
                let unread = sampling
                    .iter()
                    .any(|finding| finding.rule != "atlas.filter");
                let found = atlas::texture(island, &file.path, &texture.data_ref()).into_iter();
                findings.extend(
                    found
                        .filter(|finding| !(unread && finding.rule == "atlas.mips"))
                        .chain(sampling),
                );
                for_the_gpu(island, file, &texture, &mut measure.atlases)
            }
            (None, Some(tree)) => {
                let mut tree = tree.clone();
                let list = Some(duplicate_tiles::write(&tree.take_duplicate_tiles()))
                    .filter(|list| !list.is_empty());
                files.extend(list.map(|bytes| pack::File {
                    path: format!("{}{}", file.path, duplicate_tiles::SUFFIX),
                    id: None,
                    bytes,
                }));
                tree.to_binary()
            }
            (None, None) => Ok(file.bytes.clone()),
        };
        match bytes {
            Ok(bytes) => files.push(pack::File {
                path: file.path.clone(),
                id: Some(file.id),
                bytes,
            }),
            Err(cause) => findings.push(
                Finding::error(
                    "prefab.dependency",
                    format!("{} cannot be packed: {cause}. Restore it.", file.path),
                )
                .file(&file.path),
            ),
        }
        let options = format!("{}.options", file.path);
        // A checkout with CRLF must give the same pack.
        let text =
            fs::read_to_string(request.root.join(&options)).map(|text| text.replace("\r\n", "\n"));
        files.extend(text.ok().map(|text| pack::File {
            path: options,
            id: None,
            bytes: text.into(),
        }));
    }
    measure.embedded.extend(
        layers.iter().filter_map(|layer| {
            Some((layer.data_id?, format!("the tile data of `{}`", layer.name)))
        }),
    );
    findings.extend(atlas::count(&pictures));
    findings.extend(atlas::tile_sizes(&layers));
    findings.extend(layers.iter().filter_map(atlas::cropped));

    let Some(cells) = cells else {
        return inspection.measure = Some(measure);
    };
    let mut assets = BTreeMap::from([(
        island.cells(),
        (0, tooling::collider_bytes(&cells.walkable)),
    )]);
    match island {
        Island::Home => add_resident(loaded, &mut assets),
        Island::Land(id) => {
            match pack_and_load(request, id, &cells.walkable, &files, &mut assets) {
                Ok(pack) => {
                    (measure.pack_bytes, measure.pack_hash, inspection.output) =
                        (pack.len() as u64, report::hash(&pack), pack)
                }
                Err(cause) if findings.is_empty() => findings.push(Finding::error(
                    "prefab.pack",
                    format!("The land's pack {cause}."),
                )),
                Err(_) => {}
            }
        }
    }
    let asset = |(file, (pack_bytes, resident_bytes))| Asset {
        hash: contents.sources.get(&file).cloned().unwrap_or_default(),
        file,
        pack_bytes,
        resident_bytes,
    };
    measure.assets = assets.into_iter().map(asset).collect();
    measure
        .assets
        .sort_by_key(|asset| std::cmp::Reverse(asset.bytes()));
    measure.resident_bytes = measure
        .assets
        .iter()
        .map(|asset| asset.resident_bytes)
        .sum();
    measure.thumbnail = BASE64_STANDARD.encode(paint::png(
        &request.root,
        loaded,
        cells.drawn(),
        THUMBNAIL_PIXELS,
    ));
    measure.passed = inspection.cells.is_none() && !findings.iter().any(Finding::is_error);
    inspection.measure = Some(measure);
}

fn for_the_gpu(
    island: &Island,
    file: &File,
    texture: &TextureResource,
    atlases: &mut Vec<Atlas>,
) -> Result<Vec<u8>, String> {
    let texture = texture.data_ref();
    let (format, pixel_bytes) = match texture.pixel_kind() {
        TexturePixelKind::RGBA8 => (AtlasFormat::Rgba8, 4),
        TexturePixelKind::DXT5RGBA => (AtlasFormat::Bc3, 1),
        _ => return Ok(file.bytes.clone()),
    };
    let Some(size) = texture.kind().rectangle_size() else {
        return Ok(file.bytes.clone());
    };
    let mut atlas = Atlas {
        file: file.path.clone(),
        id: file.id,
        width: size.x,
        height: size.y,
        format,
        error: None,
    };
    // Fyrox notices a DDS that is cut short only when it uploads it.
    let pixels = texture
        .data()
        .get(..size.x as usize * size.y as usize * pixel_bytes)
        .ok_or("it is cut short")?;
    let bytes = match format {
        _ if *island == Island::Home || file.bytes.starts_with(b"DDS ") => file.bytes.clone(),
        AtlasFormat::Rgba8 => encode::dds(size.x, size.y, false, pixels),
        // It has failed already, and encoding it could take minutes. Fyrox's own encoding is as large.
        AtlasFormat::Bc3 if size.max() > 2048 => encode::dds(size.x, size.y, true, pixels),
        AtlasFormat::Bc3 => {
            let (bytes, error) =
                encode::bc3(&encode::decode(&file.bytes).ok_or("it is no picture")?);
            atlas.error = Some(error);
            bytes
        }
    };
    atlases.push(atlas);
    Ok(bytes)
}

/// Each file's pack bytes and resident bytes.
type Assets = BTreeMap<String, (u64, u64)>;

/// Makes the pack, and loads it as the game will: what is measured is what is played.
fn pack_and_load(
    request: &Request,
    id: &TemplateId,
    walkable: &Mask,
    files: &[pack::File],
    assets: &mut Assets,
) -> Result<Vec<u8>, String> {
    let (bytes, manifest) = pack::write(id, walkable, files)?;
    for entry in &manifest.files {
        assets
            .entry(
                entry
                    .path
                    .trim_end_matches(".options")
                    .trim_end_matches(duplicate_tiles::SUFFIX)
                    .to_owned(),
            )
            .or_default()
            .0 += u64::from(entry.packed_bytes);
    }
    let pack_files = PackFiles::default();
    let bench = Workbench::new(&request.root, BTreeMap::new(), Some(pack_files.clone()));
    let mut loaded = pack_files.load(bench.resources(), id, pack::read(&bytes, id, walkable)?);
    loaded.require_ground(walkable);
    loaded
        .prefab
        .as_ref()
        .map_err(|cause| format!("does not load: {cause}"))?;
    add_resident(&loaded, assets);
    Ok(bytes)
}

fn add_resident(loaded: &Loaded, assets: &mut Assets) {
    for dependency in &loaded.dependencies {
        let file = dependency.file.to_string_lossy().replace('\\', "/");
        assets.entry(file).or_default().1 += tooling::resident_bytes(&dependency.resource);
    }
}
