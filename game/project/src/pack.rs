//! The pack format: a header, a manifest, and the LZ4 blocks of each file. `docs/reference/formats.md` has the layout.

use driftlands_rules::{Mask, TemplateId, limits};
use serde::{Deserialize, Serialize};
use std::{
    fs,
    io::Read,
    iter,
    path::{Component, Path},
};
use uuid::Uuid;

/// The first bytes of every pack.
pub const MAGIC: [u8; 8] = *b"DRIFTPAK";
/// Version 2 keeps the tiles of a prefab in a file of their own, and 3 cuts a file into blocks.
const VERSION: u32 = 3;
/// The most that one block is written with. Several threads can then unpack one atlas.
const BLOCK_BYTES: usize = 256 << 10;
/// What a DDS file starts with.
pub const DDS_MAGIC: &[u8] = b"DDS ";
/// The header of a DDS file is a block of its own, so that its pixels can be unpacked in place.
pub const DDS_HEADER_BYTES: usize = 128;
/// Where each field of the header starts. The magic comes first.
const VERSION_AT: usize = 8;
const MANIFEST_LENGTH_AT: usize = 12;
const MANIFEST_HASH_AT: usize = 16;
const HEADER_BYTES: usize = MANIFEST_HASH_AT + blake3::OUT_LEN;
const MAX_MANIFEST_BYTES: usize = 1 << 20;
/// No LZ4 block unpacks to more than this many times its length.
const LZ4_RATIO: u64 = 255;

/// The file name of a template's pack.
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
    /// A line for each block, in order. The blocks of one file follow each other.
    pub files: Vec<Entry>,
}

/// One block's line of a manifest.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    /// The path of its file, from the project's folder.
    pub path: String,
    /// The id that resources refer to that file by, if they do.
    pub id: Option<Uuid>,
    /// Its length when unpacked.
    pub bytes: u32,
    /// Its length in the pack.
    pub packed_bytes: u32,
    /// The hash of its packed bytes.
    hash: String,
}

impl Manifest {
    /// Checks that the pack was built for a land whose ground is `walkable`.
    pub fn check_ground(&self, walkable: &Mask) -> Result<(), String> {
        if self.ground != ground_hash(walkable) {
            return Err(
                "is stale: its walkable cells are not those in the land's cells.json".into(),
            );
        }
        Ok(())
    }
}

fn hash_hex(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}

fn ground_hash(walkable: &Mask) -> String {
    hash_hex(&serde_json::to_vec(walkable).expect("a mask is strings and numbers"))
}

/// Packs `files` as the land `template`, whose ground is `walkable`. Gives the pack and its manifest.
///
/// # Errors
/// If it would be past a limit.
pub fn write(
    template: &TemplateId,
    walkable: &Mask,
    files: &[File],
) -> Result<(Vec<u8>, Manifest), String> {
    check_unpacked_size(files.iter().map(|file| file.bytes.len() as u64).sum())?;
    let mut manifest = Manifest {
        template: template.clone(),
        ground: ground_hash(walkable),
        files: Vec::new(),
    };
    let mut blocks = Vec::new();
    for file in files {
        for part in cut(&file.bytes) {
            let block = lz4_flex::block::compress(part);
            manifest.files.push(Entry {
                path: file.path.clone(),
                id: file.id,
                bytes: part.len() as u32,
                packed_bytes: block.len() as u32,
                hash: hash_hex(&block),
            });
            blocks.extend(block);
        }
    }
    let json = serde_json::to_vec(&manifest).expect("a manifest is strings and numbers");

    let mut pack = MAGIC.to_vec();
    pack.extend(VERSION.to_le_bytes());
    pack.extend((json.len() as u32).to_le_bytes());
    pack.extend(blake3::hash(&json).as_bytes());
    // Refuse a manifest that is too long to be read back.
    manifest_length(&pack)?;
    pack.extend(json);
    pack.extend(blocks);
    Ok((pack, manifest))
}

/// The parts of a file that are packed as a block each. An empty file has one too.
fn cut(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    let first_bytes = if file.starts_with(DDS_MAGIC) {
        DDS_HEADER_BYTES
    } else {
        BLOCK_BYTES
    };
    let (first, rest) = file.split_at(first_bytes.min(file.len()));
    iter::once(first).chain(rest.chunks(BLOCK_BYTES))
}

/// The files of `pack`, which must be that of `template` with the ground `walkable`. No block is
/// unpacked before its hash is checked.
///
/// # Errors
/// What is wrong, to follow the pack's name in a sentence.
pub fn read(pack: &[u8], template: &str, walkable: &Mask) -> Result<Vec<File>, String> {
    read_manifest(pack, pack.len() as u64, template)?.check_ground(walkable)?;
    files(pack, template)?
        .iter()
        .map(PackedFile::unpack)
        .collect()
}

/// One file of a pack, still packed.
#[derive(Debug)]
pub struct PackedFile<'a> {
    /// Its path from the project's folder.
    pub path: String,
    /// The id that resources refer to it by, if they do.
    pub id: Option<Uuid>,
    /// Its parts, in order. There is at least one.
    pub blocks: Vec<Block<'a>>,
}

/// A part of a file that can be checked and unpacked alone.
#[derive(Debug)]
pub struct Block<'a> {
    entry: Entry,
    packed: &'a [u8],
}

/// The files of `pack`, which must be that of `template`.
///
/// # Errors
/// What is wrong, to follow the pack's name in a sentence.
pub fn files<'a>(pack: &'a [u8], template: &str) -> Result<Vec<PackedFile<'a>>, String> {
    let manifest = read_manifest(pack, pack.len() as u64, template)?;
    let mut rest = &pack[HEADER_BYTES + manifest_length(pack)?..];
    let mut files: Vec<PackedFile> = Vec::new();
    for entry in manifest.files {
        let packed = rest
            .split_off(..entry.packed_bytes as usize)
            .ok_or("is cut short")?;
        let block = Block { entry, packed };
        match files.last_mut() {
            Some(file) if file.path == block.entry.path => file.blocks.push(block),
            _ => files.push(PackedFile {
                path: block.entry.path.clone(),
                id: block.entry.id,
                blocks: vec![block],
            }),
        }
    }
    Ok(files)
}

impl PackedFile<'_> {
    /// Checks the hash of each block, and unpacks it.
    ///
    /// # Errors
    /// What is wrong, to follow the pack's name in a sentence.
    pub fn unpack(&self) -> Result<File, String> {
        let mut bytes = vec![0; self.blocks.iter().map(Block::unpacked_bytes).sum()];
        let mut start = 0;
        for block in &self.blocks {
            let end = start + block.unpacked_bytes();
            block.unpack_into(&mut bytes[start..end])?;
            start = end;
        }
        Ok(File {
            path: self.path.clone(),
            id: self.id,
            bytes,
        })
    }
}

impl Block<'_> {
    /// Its length when unpacked.
    pub fn unpacked_bytes(&self) -> usize {
        self.entry.bytes as usize
    }

    /// Checks its hash, and unpacks it into `place`, which must be exactly as long.
    ///
    /// # Errors
    /// What is wrong, to follow the pack's name in a sentence.
    pub fn unpack_into(&self, place: &mut [u8]) -> Result<(), String> {
        if hash_hex(self.packed) == self.entry.hash
            && let Ok(length) = lz4_flex::block::decompress_into(self.packed, place)
            && length == place.len()
        {
            return Ok(());
        }
        Err(format!(
            "is damaged: the data of {} does not match the manifest",
            self.entry.path
        ))
    }

    /// Whether it starts with `magic`, as far as its first literal run shows.
    pub fn starts_with(&self, magic: &[u8]) -> bool {
        // A token's high half counts the literals. At 15, bytes follow that add to the count.
        let Some((token, mut rest)) = self.packed.split_first() else {
            return false;
        };
        if token >> 4 == 15 {
            let extra = rest.iter().take_while(|byte| **byte == u8::MAX).count() + 1;
            rest = rest.get(extra..).unwrap_or_default();
        }
        usize::from(token >> 4) >= magic.len() && rest.starts_with(magic)
    }
}

/// Checks all of the pack at `path` that can be checked without reading its blocks.
pub(crate) fn check_manifest(path: &Path, template: &str, walkable: &Mask) -> Result<(), String> {
    open_manifest(path, template)?.check_ground(walkable)
}

/// The manifest of the pack at `path`, if that has the length which it says.
pub fn open_manifest(path: &Path, template: &str) -> Result<Manifest, String> {
    let unread = |cause| format!("cannot be read: {cause}");
    let file = fs::File::open(path).map_err(unread)?;
    let read_more = |head: &mut Vec<u8>, count: usize| {
        (&file).take(count as u64).read_to_end(head).map_err(unread)
    };
    let mut head = Vec::new();
    read_more(&mut head, HEADER_BYTES)?;
    let length = manifest_length(&head)?;
    read_more(&mut head, length)?;
    let pack_bytes = file.metadata().map_err(unread)?.len();
    read_manifest(&head, pack_bytes, template)
}

/// Checks the header at the start of `head`, and gives the length of the manifest that follows it.
fn manifest_length(head: &[u8]) -> Result<usize, String> {
    let header = head.first_chunk::<HEADER_BYTES>().ok_or("is cut short")?;
    let number = |at: usize| {
        u32::from_le_bytes([header[at], header[at + 1], header[at + 2], header[at + 3]])
    };
    if !header.starts_with(&MAGIC) {
        return Err("is not a pack".into());
    }
    let version = number(VERSION_AT);
    if !(1..=VERSION).contains(&version) {
        return Err(format!(
            "is of version {version}, and this build reads up to version {VERSION}"
        ));
    }
    let length = number(MANIFEST_LENGTH_AT) as usize;
    if length > MAX_MANIFEST_BYTES {
        return Err("has a manifest that is past the limit of 1 MiB".into());
    }
    Ok(length)
}

/// Reads and checks the manifest in `head`, which is the start of a pack of `pack_bytes` in all.
fn read_manifest(head: &[u8], pack_bytes: u64, template: &str) -> Result<Manifest, String> {
    let blocks_at = HEADER_BYTES + manifest_length(head)?;
    let json = head.get(HEADER_BYTES..blocks_at).ok_or("is cut short")?;
    if blake3::hash(json) != head[MANIFEST_HASH_AT..HEADER_BYTES] {
        return Err("is damaged: its manifest does not match its hash".into());
    }
    let manifest: Manifest = serde_json::from_slice(json)
        .map_err(|cause| format!("has a manifest that cannot be read: {cause}"))?;
    if *manifest.template != *template {
        return Err(format!(
            "is the pack of `{}`, not of `{template}`",
            manifest.template
        ));
    }

    let unpacked_sizes = manifest.files.iter().map(|entry| u64::from(entry.bytes));
    check_unpacked_size(unpacked_sizes.sum())?;
    let mut expected_bytes = blocks_at as u64;
    for entry in &manifest.files {
        check_entry(entry)?;
        expected_bytes += u64::from(entry.packed_bytes);
    }
    if pack_bytes != expected_bytes {
        let problem = if pack_bytes < expected_bytes {
            "cut short"
        } else {
            "too long"
        };
        return Err(format!(
            "is {problem}: it has {pack_bytes} bytes, not {expected_bytes}"
        ));
    }
    Ok(manifest)
}

fn check_entry(entry: &Entry) -> Result<(), String> {
    let path = Path::new(&entry.path);
    let is_plain = path
        .components()
        .all(|part| matches!(part, Component::Normal(_)));
    if !path.starts_with("data") || !is_plain {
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
    Ok(())
}

fn check_unpacked_size(bytes: u64) -> Result<(), String> {
    if bytes > limits::PACK_BYTES {
        return Err(format!(
            "unpacks to {} MB, past the limit of {} MB",
            bytes >> 20,
            limits::PACK_BYTES >> 20
        ));
    }
    Ok(())
}
