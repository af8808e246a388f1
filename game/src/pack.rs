//! The pack format: a header, a manifest, and one LZ4 block for each file. `docs/formats.md` has the layout.

use driftlands_rules::{Mask, TemplateId, limits};
use fyrox::core::uuid::Uuid;
use serde::{Deserialize, Serialize};
use std::{
    fs,
    io::Read,
    path::{Component, Path},
};

const MAGIC: [u8; 8] = *b"DRIFTPAK";
const VERSION: u32 = 1;
/// The magic, the version, the manifest's length and the hash.
const HEADER_BYTES: usize = 8 + 4 + 4 + 32;
const MANIFEST_BYTES: usize = 1 << 20;
/// No LZ4 block unpacks to more than this many times its length.
const LZ4_RATIO: u64 = 255;

/// The name of a template's pack.
pub fn file_name(template: &str) -> String {
    format!("Land_{template}.pack")
}

/// One file of a pack, unpacked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its path from the project's folder.
    pub path: String,
    /// The id that resources refer to it by. An `.options` file has none.
    pub id: Option<Uuid>,
    /// What Fyrox reads.
    pub bytes: Vec<u8>,
}

/// What a pack holds.
#[derive(Debug, Serialize, Deserialize)]
pub struct Manifest {
    template: TemplateId,
    /// The hash of the walkable cells of the prefab.
    ground: String,
    /// In the order of their blocks.
    pub files: Vec<Entry>,
}

/// One file's line of a manifest.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    /// Its path from the project's folder.
    pub path: String,
    id: Option<Uuid>,
    bytes: u32,
    /// The length of its block.
    pub packed_bytes: u32,
    /// Of its block.
    hash: String,
}

fn hex(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}

fn ground_hash(walkable: &Mask) -> String {
    hex(&serde_json::to_vec(walkable).expect("a mask is strings and numbers"))
}

/// The pack of `template`, and its manifest.
///
/// # Errors
/// If it would be past a limit.
pub fn write(
    template: &TemplateId,
    walkable: &Mask,
    files: &[File],
) -> Result<(Vec<u8>, Manifest), String> {
    within_limit(files.iter().map(|file| file.bytes.len() as u64).sum())?;
    let blocks: Vec<_> = files
        .iter()
        .map(|file| lz4_flex::block::compress(&file.bytes))
        .collect();
    let entries = files.iter().zip(&blocks).map(|(file, block)| Entry {
        path: file.path.clone(),
        id: file.id,
        bytes: file.bytes.len() as u32,
        packed_bytes: block.len() as u32,
        hash: hex(block),
    });
    let manifest = Manifest {
        template: template.clone(),
        ground: ground_hash(walkable),
        files: entries.collect(),
    };
    let text = serde_json::to_vec(&manifest).expect("a manifest is strings and numbers");
    let header = [
        &MAGIC[..],
        &VERSION.to_le_bytes(),
        &(text.len() as u32).to_le_bytes(),
        blake3::hash(&text).as_bytes(),
    ]
    .concat();
    manifest_bytes(&header)?;
    Ok(([header, text, blocks.concat()].concat(), manifest))
}

/// The files of `pack`, which must be that of `template` with the ground `walkable`. No block is
/// unpacked before its hash is checked.
///
/// # Errors
/// What is wrong, to follow the pack's name in a sentence.
pub fn read(pack: &[u8], template: &str, walkable: &Mask) -> Result<Vec<File>, String> {
    let (manifest, start) = manifest(pack, pack.len() as u64, template, walkable)?;
    let mut rest = &pack[start..];
    let files = manifest.files.into_iter().map(|entry| {
        let block = rest
            .split_off(..entry.packed_bytes as usize)
            .filter(|block| hex(block) == entry.hash);
        let bytes =
            block.and_then(|block| lz4_flex::block::decompress(block, entry.bytes as usize).ok());
        match bytes.filter(|bytes| bytes.len() == entry.bytes as usize) {
            Some(bytes) => Ok(File {
                path: entry.path,
                id: entry.id,
                bytes,
            }),
            None => Err(format!(
                "is damaged: the data of {} does not match the manifest",
                entry.path
            )),
        }
    });
    files.collect()
}

/// Checks all of the pack at `path` that can be checked without reading its data.
pub(crate) fn look_at(path: &Path, template: &str, walkable: &Mask) -> Result<(), String> {
    let unread = |cause| format!("cannot be read: {cause}");
    let file = fs::File::open(path).map_err(unread)?;
    let mut head = Vec::new();
    (&file)
        .take(HEADER_BYTES as u64)
        .read_to_end(&mut head)
        .map_err(unread)?;
    (&file)
        .take(manifest_bytes(&head)? as u64)
        .read_to_end(&mut head)
        .map_err(unread)?;
    manifest(
        &head,
        file.metadata().map_err(unread)?.len(),
        template,
        walkable,
    )
    .map(drop)
}

fn manifest_bytes(head: &[u8]) -> Result<usize, String> {
    let header = head.first_chunk::<HEADER_BYTES>().ok_or("is cut short")?;
    let number = |at: usize| {
        u32::from_le_bytes([header[at], header[at + 1], header[at + 2], header[at + 3]])
    };
    match (header.starts_with(&MAGIC), number(8), number(12) as usize) {
        (false, ..) => Err("is not a pack".into()),
        (true, VERSION, length @ ..=MANIFEST_BYTES) => Ok(length),
        (true, VERSION, _) => Err("has a manifest that is past the limit of 1 MiB".into()),
        (true, version, _) => Err(format!(
            "is of version {version}, and this build reads version {VERSION}"
        )),
    }
}

/// The manifest at the start of a pack of `length` bytes, and where its data starts.
fn manifest(
    head: &[u8],
    length: u64,
    template: &str,
    walkable: &Mask,
) -> Result<(Manifest, usize), String> {
    let start = HEADER_BYTES + manifest_bytes(head)?;
    let text = head.get(HEADER_BYTES..start).ok_or("is cut short")?;
    if blake3::hash(text) != head[16..HEADER_BYTES] {
        return Err("is damaged: its manifest does not match its hash".into());
    }
    let manifest: Manifest = serde_json::from_slice(text)
        .map_err(|cause| format!("has a manifest that cannot be read: {cause}"))?;
    if *manifest.template != *template {
        return Err(format!(
            "is the pack of `{}`, not of `{template}`",
            manifest.template
        ));
    }
    within_limit(
        manifest
            .files
            .iter()
            .map(|entry| u64::from(entry.bytes))
            .sum(),
    )?;
    for entry in &manifest.files {
        let path = Path::new(&entry.path);
        if !path.starts_with("data")
            || !path
                .components()
                .all(|part| matches!(part, Component::Normal(_)))
        {
            return Err(format!(
                "names the file {}, which is not under data/",
                entry.path
            ));
        }
        if u64::from(entry.bytes) > LZ4_RATIO * u64::from(entry.packed_bytes) {
            return Err(format!(
                "claims {} bytes for {}, more than its block can hold",
                entry.bytes, entry.path
            ));
        }
    }
    let whole = start as u64
        + manifest
            .files
            .iter()
            .map(|entry| u64::from(entry.packed_bytes))
            .sum::<u64>();
    if length != whole {
        return Err(format!(
            "is {}: it has {length} bytes, not {whole}",
            if length < whole {
                "cut short"
            } else {
                "too long"
            }
        ));
    }
    if manifest.ground != ground_hash(walkable) {
        return Err("is stale: its walkable cells are not those in the land's cells.json".into());
    }
    Ok((manifest, start))
}

fn within_limit(bytes: u64) -> Result<(), String> {
    match bytes {
        ..=limits::PACK_BYTES => Ok(()),
        _ => Err(format!(
            "unpacks to {} MB, past the limit of {} MB",
            bytes >> 20,
            limits::PACK_BYTES >> 20
        )),
    }
}
