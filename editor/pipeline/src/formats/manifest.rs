//! `lands-manifest.json`: the files that `lands ship` wrote in a folder, and so may replace.

use crate::Error;
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    io::ErrorKind,
    path::{Component, Path},
};

pub const FILE: &str = driftlands_project::SHIPPED_MANIFEST;
const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    version: u32,
    /// The hash of each file, by its path from the folder. While a shipment replaces another, a
    /// file has both its old hash and its new one.
    pub files: BTreeMap<String, BTreeSet<String>>,
}

impl Default for Manifest {
    fn default() -> Self {
        Self {
            version: VERSION,
            files: BTreeMap::new(),
        }
    }
}

impl Manifest {
    /// The manifest of the folder `out`, if it has one.
    pub fn read(out: &Path) -> Result<Option<Self>, Error> {
        let path = out.join(FILE);
        let bytes = match crate::files::read(&path) {
            Ok(bytes) => bytes,
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            Err(cause) => return Err(Error::file(path)(cause)),
        };
        Self::parse(&bytes).map(Some).map_err(|problem| {
            Error::Refused(format!(
                "{} cannot be read: {problem}. Delete it, or name another folder.",
                path.display()
            ))
        })
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let manifest: Self = serde_json::from_slice(bytes).map_err(|cause| cause.to_string())?;
        if manifest.version != VERSION {
            return Err(format!(
                "it is of version {}, and this build reads version {VERSION}",
                manifest.version
            ));
        }
        if let Some(file) = manifest.files.keys().find(|file| !is_inside(file)) {
            return Err(format!("it names {file}, which is outside its folder"));
        }
        Ok(manifest)
    }

    /// Makes this the manifest of the folder `out`, in one step.
    pub fn write(&self, out: &Path) -> Result<(), Error> {
        let json = serde_json::to_string_pretty(self).expect("a manifest has only string keys");
        crate::files::write_durably(&out.join(FILE), (json + "\n").as_bytes())
    }

    pub fn add(&mut self, file: &str, hash: &str) {
        let hashes = self.files.entry(file.to_owned()).or_default();
        hashes.insert(hash.to_owned());
    }
}

/// Whether `file`, joined to a folder, stays inside that folder.
pub fn is_inside(file: &str) -> bool {
    let mut parts = Path::new(file).components();
    !file.is_empty() && parts.all(|part| matches!(part, Component::Normal(_)))
}
