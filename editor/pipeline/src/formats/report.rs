//! `build-layout.json`, the build report: what a pack build made and measured, and from which files.
//!
//! The budget is worked out from it, and the next build reads it to skip lands that have not changed.

use crate::Island;
use driftlands::rules::{
    TemplateId,
    defs::{self, Config},
    limits,
};
use driftlands_project::layers::TILE_PIXELS;
use driftlands_project::{self as project, pack};
use fyrox::core::uuid::Uuid;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt, fs, path::Path};

pub const FILE: &str = project::BUILD_REPORT;
/// What stands for the hash of a file that cannot be read.
pub const ABSENT: &str = "absent";
const VERSION: u32 = 1;
/// Raise the revision with any change to a rule or to the bytes of a pack.
const BUILT_BY: &str = concat!(env!("CARGO_PKG_VERSION"), " revision 5");
/// The earlier releases whose builds still play, so that their reports still count.
const RELEASED_BUILDERS: [&str; 2] = ["0.1.0 revision 2", "0.1.0 revision 3"];

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Report {
    /// The version of this file's format.
    pub version: u32,
    /// The version of the pipeline. Another may pack or validate differently, so it builds
    /// everything again.
    pub built_by: String,
    /// The ids of the bands that the layers were checked against.
    pub bands: Vec<String>,
    /// The size of tile that the tile sets were checked against.
    pub tile_pixels: Option<u32>,
    /// How many errors the build ended with.
    pub errors: usize,
    pub home: Option<Measurement>,
    pub templates: BTreeMap<TemplateId, Measurement>,
}

impl Report {
    pub fn new(config: &Config) -> Self {
        Self {
            version: VERSION,
            built_by: BUILT_BY.into(),
            bands: band_ids(config),
            tile_pixels: Some(config.tile_pixels),
            ..Self::default()
        }
    }

    /// Reads the report in the folder `out`. The error completes "The build report …".
    pub fn read(out: &Path) -> Result<Self, String> {
        let bytes = driftlands_project::files::read(&out.join(FILE), limits::FILE_BYTES)
            .map_err(|cause| format!("cannot be read: {cause}"))?;
        if bytes.trim_ascii().is_empty() {
            return Err("is empty".into());
        }
        defs::parse(FILE, &bytes).map_err(|finding| {
            // The parser's advice is for files that people edit. This one is fixed by building again.
            let problem = finding.message.trim_end_matches(". Correct it there.");
            format!("cannot be read. {problem}")
        })
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a report has only string keys") + "\n"
    }

    /// Whether a build for `config` would measure each unchanged island as it does.
    pub fn is_reusable_for(&self, config: &Config) -> bool {
        self.built_by == BUILT_BY && self.is_for(config)
    }

    /// Whether it was built by this release or an earlier one, for the bands and tiles of `config`.
    pub fn is_for(&self, config: &Config) -> bool {
        (self.built_by == BUILT_BY || RELEASED_BUILDERS.contains(&self.built_by.as_str()))
            && self.bands == band_ids(config)
            && self.tile_pixels.unwrap_or(TILE_PIXELS) == config.tile_pixels
    }

    pub fn get(&self, island: &Island) -> Option<&Measurement> {
        match island {
            Island::Home => self.home.as_ref(),
            Island::Land(id) => self.templates.get(id),
        }
    }

    pub fn insert(&mut self, island: Island, measurement: Measurement) {
        match island {
            Island::Home => self.home = Some(measurement),
            Island::Land(id) => {
                self.templates.insert(id, measurement);
            }
        }
    }

    /// The lands, and then home.
    pub fn islands(&self) -> Vec<(Island, &Measurement)> {
        let mut islands = Vec::new();
        for (id, measurement) in &self.templates {
            islands.push((Island::Land(id.clone()), measurement));
        }
        if let Some(home) = &self.home {
            islands.push((Island::Home, home));
        }
        islands
    }
}

fn band_ids(config: &Config) -> Vec<String> {
    config.bands.iter().map(|band| band.id.clone()).collect()
}

/// What a build learnt about one island that could be loaded.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Measurement {
    /// Whether it passed every rule. Only then does a land have a pack.
    pub passed: bool,
    pub pack_bytes: u64,
    pub pack_hash: String,
    pub resident_bytes: u64,
    /// Largest first.
    pub assets: Vec<Asset>,
    pub atlases: Vec<Atlas>,
    /// The resident bytes of each shared asset that it uses. Home's include the kinds.
    #[serde(default)]
    pub shared: BTreeMap<String, u64>,
    /// The resources inside its own files, with a description of each. See [`layer_of_part`].
    pub embedded: BTreeMap<Uuid, String>,
    /// The hash of each file that was read, by [`hash_source`].
    pub sources: BTreeMap<String, String>,
    /// A PNG, in base 64.
    pub thumbnail: String,
}

impl Measurement {
    /// Why this no longer describes `island` of the project in `root` and its pack in `out`, if so.
    pub fn stale_reason(&self, island: &Island, root: &Path, out: &Path) -> Option<String> {
        if !self.sources.contains_key(&island.prefab()) {
            return Some(format!("it does not say what {} was", island.prefab()));
        }
        if *island == Island::Home {
            for kind in project::kinds(root) {
                let file = defs::paths::kind(&kind);
                if !self.sources.contains_key(&file) {
                    return Some(format!("{file} is new"));
                }
            }
        }
        for (file, hash) in &self.sources {
            let path = root.join(file);
            // Release 1 hashed a file with CRLF as it was.
            if hash_file(&path) != *hash && hash_source(&path) != *hash {
                return Some(format!("{file} has changed"));
            }
        }
        if let Island::Land(id) = island
            && self.passed
        {
            let pack = pack::file_name(id);
            if hash_file(&out.join(&pack)) != self.pack_hash {
                return Some(format!(
                    "{pack} is missing, or is not the one that was measured"
                ));
            }
        }
        None
    }
}

/// The name of the layer, if `part` is the entry of [`Measurement::embedded`] for a layer's tile
/// data. The report has no other record of which layer an id belongs to.
pub fn layer_of_part(part: &str) -> Option<&str> {
    part.strip_prefix("the tile data of `")?.strip_suffix('`')
}

/// What one file adds to a land's cost. See [`Charge::assets`](crate::Charge::assets).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Asset {
    /// Its path from the project's folder. A land's colliders are counted under its `cells.json`.
    pub file: String,
    /// The bytes that it takes in the land's pack file.
    pub pack_bytes: u64,
    /// The bytes that it takes once loaded, the GPU's copy included.
    pub resident_bytes: u64,
    /// A hash of the file's contents, in hexadecimal.
    pub hash: String,
}

impl Asset {
    /// A short name to show in a table: the file's name, or `colliders`.
    pub fn name(&self) -> &str {
        match self.file.rsplit('/').next() {
            Some("cells.json") => "colliders",
            name => name.unwrap_or_default(),
        }
    }

    /// Pack and resident bytes together.
    pub fn bytes(&self) -> u64 {
        self.pack_bytes.saturating_add(self.resident_bytes)
    }
}

/// The texture that holds a land's tiles, as it is in the pack. It displays as its size and format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Atlas {
    /// The path of its source picture, from the project's folder.
    pub file: String,
    /// Its Fyrox resource id.
    pub id: Uuid,
    /// Its width in pixels.
    pub width: u32,
    /// Its height in pixels.
    pub height: u32,
    /// Its format on the GPU.
    pub format: AtlasFormat,
    /// How much quality was lost, if the build compressed it.
    pub error: Option<Bc3Error>,
}

impl fmt::Display for Atlas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let format = match self.format {
            AtlasFormat::Rgba8 => "RGBA8",
            AtlasFormat::Bc3 => "BC3",
        };
        write!(f, "{}×{} {format}", self.width, self.height)?;
        if let Some(Bc3Error { rms, worst }) = self.error {
            write!(f, ", error {rms:.1} RMS and {worst} at worst")?;
        }
        Ok(())
    }
}

/// The GPU texture formats that an [`Atlas`] may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
#[non_exhaustive]
pub enum AtlasFormat {
    /// Exact, at four bytes a pixel.
    Rgba8,
    /// Block compressed (also called DXT5): lossy, at one byte a pixel.
    Bc3,
}

/// How far the visible pixels of a compressed [`Atlas`] are from its source picture's, on a scale
/// of 0 to 255. It measures lost quality, and is not a failure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bc3Error {
    /// The root mean square of the differences, over all channels.
    pub rms: f64,
    /// The largest difference in any channel of any pixel.
    pub worst: u8,
}

/// The hash of `bytes`, as the report writes it.
pub fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}

/// The hash of the file at `path`, or `absent` if it cannot be read.
pub fn hash_file(path: &Path) -> String {
    let mut hasher = blake3::Hasher::new();
    if let Ok(file) = fs::File::open(path)
        && hasher.update_reader(file).is_ok()
    {
        return hasher.finalize().to_hex().to_string();
    }
    ABSENT.into()
}

/// As [`hash_file`], but the same for a text file with LF or CRLF, since git may check out either.
pub fn hash_source(path: &Path) -> String {
    match driftlands_project::files::read(path, limits::FILE_BYTES) {
        Ok(bytes) => hash(&with_lf(bytes)),
        Err(_) => hash_file(path),
    }
}

/// `bytes` with LF for each CRLF, if they are text. As for git, text has no zero byte.
pub fn with_lf(bytes: Vec<u8>) -> Vec<u8> {
    if bytes.contains(&0) || !bytes.contains(&b'\r') {
        return bytes;
    }
    let mut text = Vec::with_capacity(bytes.len());
    for byte in bytes {
        if byte == b'\n' && text.last() == Some(&b'\r') {
            text.pop();
        }
        text.push(byte);
    }
    text
}
