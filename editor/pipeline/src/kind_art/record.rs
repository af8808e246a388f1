//! The `art` of a kind's JSON: which file the kind follows, and what was last taken from it.

use super::{ArtOptions, KindArt};
use crate::{Error, formats::import_record::path_from};
use driftlands::rules::{
    Finding,
    defs::{Config, Kind, paths},
};
use driftlands_project as project;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    /// From the project's folder.
    pub source: String,
    #[serde(flatten)]
    pub options: ArtOptions,
    /// What the prefab was last given. Where it differs from this, that is the designer's doing.
    pub taken: Taken,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Taken {
    /// Of the pixels and clips, so that neither line ends nor a save with no change count.
    pub digest: String,
    pub cells: [f32; 2],
    /// How far below the sprite's middle its figure ends, in cells.
    pub foot: f32,
    pub clips: Vec<String>,
    /// The clips that do not loop.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub once: Vec<String>,
}

impl Taken {
    pub fn of(art: &KindArt) -> Self {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&art.tile_size.to_le_bytes());
        hasher.update(art.picture.as_raw());
        for clip in &art.clips {
            let frame = clip.first_frame;
            let numbers = [
                frame.x(),
                frame.y(),
                frame.w(),
                clip.frames,
                clip.looped.into(),
            ];
            let timing = [clip.frames_per_second.to_bits()];
            for number in numbers.iter().chain(&timing).chain(&clip.durations_ms) {
                hasher.update(&number.to_le_bytes());
            }
            hasher.update(clip.name.as_bytes());
        }
        let once = art.clips.iter().filter(|clip| !clip.looped);
        Self {
            digest: hasher.finalize().to_hex()[..32].to_owned(),
            cells: art.cells(),
            foot: art.figure().1,
            clips: art.clips.iter().map(|clip| clip.name.clone()).collect(),
            once: once.map(|clip| clip.name.clone()).collect(),
        }
    }
}

impl Record {
    pub fn new(root: &Path, options: &ArtOptions, art: &KindArt) -> Self {
        let mut options = options.clone();
        options.tile_size = Some(art.tile_size);
        Self {
            source: path_from(root, &art.files[0]),
            options,
            taken: Taken::of(art),
        }
    }

    /// `None` if the kind `id` follows no file.
    pub fn of(id: &str, kind: &Kind) -> Option<Result<Self, Error>> {
        Some(Self::deserialize(kind.art.as_ref()?).map_err(|cause| {
            let file = paths::kind_definition(id);
            Error::Refused(format!("{file}: Its `art` cannot be read: {cause}."))
        }))
    }

    pub fn read_art(&self, root: &Path, kind: &Kind) -> Result<KindArt, Error> {
        let source = root.join(&self.source);
        KindArt::read(&source, &self.options, kind.is, tile_pixels(root)?)
    }
}

pub fn tile_pixels(root: &Path) -> Result<u32, Error> {
    Ok(project::read_definition::<Config>(root, paths::CONFIG)?.tile_pixels)
}

/// The files that the kinds of the project in `root` follow.
pub fn kind_sources(root: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for (_, _, record) in followers(root) {
        let Ok(record) = record else { continue };
        let source = root.join(record.source);
        if source
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("json"))
            && let Ok(bytes) = super::read_file(&source)
        {
            files.extend(super::export::picture_of(&bytes, &source));
        }
        files.push(source);
    }
    files
}

/// The kinds that differ from the files that they follow. One whose file is not here has nothing to follow.
pub fn stale_kinds(root: &Path) -> Vec<String> {
    stale(root).into_iter().map(|(id, _)| id).collect()
}

/// The rule `kind.stale`.
pub fn stale_findings(root: &Path) -> Vec<Finding> {
    let finding = |(id, message): (String, String)| {
        Finding::warning("kind.stale", message).file(paths::kind_definition(&id))
    };
    stale(root).into_iter().map(finding).collect()
}

/// Each stale kind, and what to say of it.
fn stale(root: &Path) -> Vec<(String, String)> {
    let mut stale = Vec::new();
    for (id, kind, record) in followers(root) {
        let changed_file = record.and_then(|record| {
            let is_changed = root.join(&record.source).exists()
                && Taken::of(&record.read_art(root, &kind)?).digest != record.taken.digest;
            Ok(is_changed.then_some(record.source))
        });
        let message = match changed_file {
            Ok(None) => continue,
            Ok(Some(file)) => format!(
                "The kind `{id}` has not followed a change of {file}. Run `lands kind --follow`, or open the editor."
            ),
            Err(error) => format!("The kind `{id}` cannot follow its art. {error}"),
        };
        stale.push((id, message));
    }
    stale
}

fn followers(root: &Path) -> Vec<(String, Kind, Result<Record, Error>)> {
    let follower = |(id, kind): (String, Option<Kind>)| {
        let record = Record::of(&id, kind.as_ref()?)?;
        Some((id, kind?, record))
    };
    let (kinds, _) = project::read_kinds(root);
    kinds.into_iter().filter_map(follower).collect()
}
