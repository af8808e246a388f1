//! `build-layout.json`: what a pack build made and measured, and from which sources.

use crate::Island;
use driftlands::{
    rules::{TemplateId, defs::Config, limits},
    tooling,
};
use fyrox::core::uuid::Uuid;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fs, path::Path};

pub const FILE: &str = "build-layout.json";
pub const VERSION: u32 = 1;
/// Raise the revision with any change to a rule or to the bytes of a pack.
const BUILT_BY: &str = concat!(env!("CARGO_PKG_VERSION"), " revision 2");

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Report {
    pub version: u32,
    /// The version of the pipeline. Another may pack or judge otherwise, and so builds everything again.
    pub built_by: String,
    /// The bands that the layers were judged against.
    pub bands: Vec<String>,
    /// The errors that the build ended with.
    pub errors: usize,
    pub home: Option<Measurement>,
    pub templates: BTreeMap<TemplateId, Measurement>,
}

/// All that is known of an island that could be loaded.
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
    /// The resources inside its own files, with a name for each.
    pub embedded: BTreeMap<Uuid, String>,
    /// The hash of each file that was read, or `absent`.
    pub sources: BTreeMap<String, String>,
    /// A PNG, in base 64.
    pub thumbnail: String,
}

/// One part of a land's charge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Asset {
    /// The file. A land's colliders are charged to its `cells.json`.
    pub file: String,
    /// Its bytes in the pack.
    pub pack_bytes: u64,
    /// Its bytes in memory, with its GPU copy.
    pub resident_bytes: u64,
    /// The hash of the file.
    pub hash: String,
}

impl Asset {
    /// A short name for it.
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

/// A land's atlas, as it is packed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Atlas {
    /// Its file.
    pub file: String,
    /// Its id.
    pub id: Uuid,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Its format on the GPU.
    pub format: AtlasFormat,
    /// What encoding it lost, if the pack build encoded it.
    pub error: Option<Bc3Error>,
}

/// The formats that an atlas may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
#[non_exhaustive]
pub enum AtlasFormat {
    /// Exact, at four bytes a pixel.
    Rgba8,
    /// Lossy, at one byte a pixel.
    Bc3,
}

/// How far the visible pixels of a BC3 atlas are from its source's, in steps of 0 to 255.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bc3Error {
    /// The root mean square over all channels.
    pub rms: f64,
    /// The worst channel of the worst pixel.
    pub worst: u8,
}

impl std::fmt::Display for Atlas {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{}×{} {}",
            self.width,
            self.height,
            if self.format == AtlasFormat::Bc3 {
                "BC3"
            } else {
                "RGBA8"
            }
        )?;
        self.error.map_or(Ok(()), |error| {
            write!(
                f,
                ", error {:.1} RMS and {} at worst",
                error.rms, error.worst
            )
        })
    }
}

pub fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}

pub fn hash_file(path: &Path) -> String {
    let hashed = fs::File::open(path)
        .and_then(|file| Ok(blake3::Hasher::new().update_reader(file)?.finalize()));
    hashed.map_or_else(|_| "absent".into(), |hash| hash.to_hex().to_string())
}

impl Report {
    pub fn new(config: &Config) -> Self {
        Self {
            version: VERSION,
            built_by: BUILT_BY.into(),
            bands: config.bands.iter().map(|band| band.id.clone()).collect(),
            ..Self::default()
        }
    }

    /// Whether it was built by these rules, for the bands of `config`.
    pub fn is_for(&self, config: &Config) -> bool {
        self.built_by == BUILT_BY
            && self
                .bands
                .iter()
                .eq(config.bands.iter().map(|band| &band.id))
    }

    /// The report in the folder `out`, or what is wrong with it.
    pub fn read(out: &Path) -> Result<Self, String> {
        let bytes = tooling::read_file(&out.join(FILE), limits::FILE_BYTES)
            .map_err(|cause| format!("cannot be read: {cause}"))?;
        if bytes.trim_ascii().is_empty() {
            return Err("is empty".into());
        }
        driftlands::rules::defs::parse(FILE, &bytes).map_err(|finding| {
            format!(
                "cannot be read. {}",
                finding.message.trim_end_matches(". Correct it there.")
            )
        })
    }

    pub fn get(&self, island: &Island) -> Option<&Measurement> {
        match island {
            Island::Home => self.home.as_ref(),
            Island::Land(id) => self.templates.get(id),
        }
    }

    pub fn insert(&mut self, island: Island, measure: Measurement) {
        match island {
            Island::Home => self.home = Some(measure),
            Island::Land(id) => _ = self.templates.insert(id, measure),
        }
    }

    /// The lands, and then home.
    pub fn islands(&self) -> impl Iterator<Item = (Island, &Measurement)> {
        let lands = self
            .templates
            .iter()
            .map(|(id, measure)| (Island::Land(id.clone()), measure));
        lands.chain(self.home.iter().map(|measure| (Island::Home, measure)))
    }
}

impl Measurement {
    /// Why this no longer describes `island` of the project in `root` and its pack in `out`.
    pub fn staleness(&self, island: &Island, root: &Path, out: &Path) -> Option<String> {
        if !self.sources.contains_key(&island.prefab()) {
            return Some(format!("it does not say what {} was", island.prefab()));
        }
        if let Some((file, _)) = self
            .sources
            .iter()
            .find(|(file, hash)| hash_file(&root.join(file)) != **hash)
        {
            return Some(format!("{file} has changed"));
        }
        let Island::Land(id) = island else {
            return None;
        };
        let pack = tooling::pack::file_name(id);
        (self.passed && hash_file(&out.join(&pack)) != self.pack_hash)
            .then(|| format!("{pack} is missing, or is not the one that was measured"))
    }
}
