//! Knowing a secret, a save, a backup or a source, by its contents or else by its name.

use crate::{Error, files};
use serde_json::Value;
use std::{fs::File, io::Read, path::Path};

const SECRET: &str = "a secret";
const SAVE: &str = "a save";
const BACKUP: &str = "a backup";
const SOURCE: &str = "a source";

/// How much of a file is read to judge it.
const HEAD_BYTES: u64 = 1 << 20;
const SAVE_MAGIC: &[u8] = b"DRIFTSAV";
/// How the files of Photoshop, GIMP and Blender start.
const SOURCE_MAGICS: [&[u8]; 3] = [b"8BPS\0", b"gimp xcf ", b"BLENDER"];

const SECRET_EXTENSIONS: &str = "code env jks keystore p12 pfx";
const BACKUP_EXTENSIONS: &str = "autosave backup bak blend1 old orig rej swp tmp";
const SOURCE_EXTENSIONS: &str = "afdesign afphoto ase aseprite aup3 blend flp kra ldtk ldtkl ora psb \
    psd pxo rs tiled-project tiled-session tj tmj tmx tsj tsx tx xcf";
/// What file managers, synced folders and `git mergetool` put in the name of a copy.
const BACKUP_MARKS: [&str; 8] = [
    " - Copy",
    "conflicted copy",
    ".sync-conflict-",
    "_BACKUP_",
    "_BASE_",
    "_LOCAL_",
    "_REMOTE_",
    "/backups/",
];

/// What `file` of the project in `root` is, such as `a save`, if players must not get it.
pub fn judge(root: &Path, file: &str) -> Result<Option<&'static str>, Error> {
    let path = root.join(file);
    let mut head = Vec::new();
    File::open(&path)
        .and_then(|opened| opened.take(HEAD_BYTES).read_to_end(&mut head))
        .map_err(Error::file(&path))?;
    Ok(by_contents(&head).or_else(|| by_name(file)))
}

fn by_contents(head: &[u8]) -> Option<&'static str> {
    if head.starts_with(SAVE_MAGIC) {
        return Some(SAVE);
    }
    if SOURCE_MAGICS.iter().any(|magic| head.starts_with(magic)) {
        return Some(SOURCE);
    }
    let text = String::from_utf8_lossy(head);
    let text = text.trim_start_matches('\u{feff}').trim();
    let json: Value = serde_json::from_str(text).unwrap_or_default();
    let key = json["secret"].as_str();
    let is_identity = key.is_some_and(|key| blake3::Hash::from_hex(key).is_ok());
    if is_identity || is_invitation(text) || text.contains("PRIVATE KEY-----") {
        return Some(SECRET);
    }
    let is_import_record = json["ids"].is_string() && json["options"]["wallLayers"].is_array();
    let is_map = [
        "tiledversion=\"",
        "\"tiledversion\"",
        "\"LDtk Project JSON\"",
    ]
    .iter()
    .any(|mark| text.contains(mark));
    (is_import_record || is_map).then_some(SOURCE)
}

/// Whether `text` is one line that ends with a join code, as a host shows and stores it.
fn is_invitation(text: &str) -> bool {
    let code = text.split_whitespace().next_back().unwrap_or_default();
    let is_group = |group: &str| {
        let is_allowed = |byte: u8| byte.is_ascii_digit() || byte.is_ascii_uppercase();
        group.len() == 5 && group.bytes().all(is_allowed)
    };
    text.lines().count() == 1 && code.split('-').count() == 4 && code.split('-').all(is_group)
}

fn by_name(file: &str) -> Option<&'static str> {
    let name = file.rsplit('/').next().unwrap_or(file).to_lowercase();
    let extension = files::extension(&name);
    let is_one_of = |list: &str| list.split(' ').any(|listed| listed == extension);
    // As in `home.rgs.2`, or the `world.save.lock` beside a save.
    let follows = |inner: &str| {
        let stem = name.rsplit_once('.').map_or("", |(stem, _)| stem);
        files::extension(stem) == inner && !is_one_of("meta options")
    };
    if name == "identity.json" || is_one_of(SECRET_EXTENSIONS) {
        return Some(SECRET);
    }
    if extension == "save" || (follows("save") && !is_one_of("png wav ogg json")) {
        return Some(SAVE);
    }
    if is_one_of(BACKUP_EXTENSIONS)
        || name.ends_with(['~', '#'])
        || follows("rgs")
        || follows("tileset")
        || (follows("json") && extension.bytes().all(|byte| byte.is_ascii_digit()))
        || BACKUP_MARKS.iter().any(|mark| has_mark(file, mark))
    {
        return Some(BACKUP);
    }
    is_one_of(SOURCE_EXTENSIONS).then_some(SOURCE)
}

/// Git's marks are followed by a process's number, which tells them from a name like `UI_BASE_RED`.
fn has_mark(file: &str, mark: &str) -> bool {
    file.split_once(mark).is_some_and(|(_, rest)| {
        !mark.starts_with('_') || rest.bytes().take_while(u8::is_ascii_digit).count() >= 3
    })
}
