//! `lands rename`: gives a land another id. Its resources keep theirs, so all that uses them goes on.

use crate::{
    Error, Transaction,
    commands::{
        create,
        land_folder::{self, FolderMove},
        runner::Runner,
    },
    edits::pool,
};
use driftlands::rules::defs::{self, Template, paths};
use serde_json::{Value, json};
use std::path::Path;

pub const TEMPLATE_FILE: &str = "template.json";

pub fn run(runner: &mut Runner, old: &str, new: &str) -> Result<(), Error> {
    let (config, sources) = runner.read_sources()?;
    land_folder::check_is_land(old, &sources, "renamed")?;
    create::check_id(new, land_folder::is_taken(&runner.root, new))?;

    let mut folder = FolderMove::new(&runner.root, paths::folder(old), paths::folder(new))?;
    // No game has seen a draft. Were its id recorded, it would claim the saves of the next land to have it.
    let former_id = (!folder.has_draft_marker()).then(|| sources.next_former_id(old));
    for (file, bytes) in &mut folder.files {
        if file == Path::new(TEMPLATE_FILE) {
            *bytes = with_new_key(bytes, old, new);
            if let Some(former_id) = &former_id {
                *bytes = with_former_id(bytes, old, former_id)?;
            }
        }
    }
    let mut transaction = Transaction::default();
    let renamed = pool::with_new_id(&config, old, new);
    if renamed != config {
        transaction.add_config(&runner.root, &renamed);
    }
    folder.commit(runner, new, transaction)
}

/// The `template.json` in `bytes`, as if the land had never been renamed from `id`.
pub fn taken_back(bytes: &[u8], id: &str) -> Vec<u8> {
    let Ok(mut template) = defs::parse::<Template>(TEMPLATE_FILE, bytes) else {
        return bytes.to_vec();
    };
    template.key = Template::new(id).key;
    let former_ids = &mut template.former_ids;
    former_ids.pop_if(|last| last.split('#').next() == Some(id));
    defs::to_json(&template).into_bytes()
}

/// The `template.json` in `bytes`, with one more of the ids by which saves follow the land `old`.
fn with_former_id(bytes: &[u8], old: &str, former_id: &str) -> Result<Vec<u8>, Error> {
    if let Ok(mut template) = defs::parse::<Template>(TEMPLATE_FILE, bytes) {
        template.former_ids.push(former_id.to_owned());
        return Ok(defs::to_json(&template).into_bytes());
    }
    // A file with a mistake keeps it, as long as it is JSON.
    if let Ok(Value::Object(mut fields)) = serde_json::from_slice(bytes)
        && let Value::Array(ids) = fields.entry("formerIds").or_insert(json!([]))
    {
        ids.push(former_id.into());
        return Ok(defs::to_json(&fields).into_bytes());
    }
    Err(Error::Refused(format!(
        "{} cannot be read, so saves could not follow the new id. Mend it first: `lands check` says how. Nothing was changed.",
        paths::template(old)
    )))
}

/// The `template.json` in `bytes`, with the key of the land `new`.
fn with_new_key(bytes: &[u8], old: &str, new: &str) -> Vec<u8> {
    let key = Template::new(new).key;
    if let Ok(mut template) = defs::parse::<Template>(TEMPLATE_FILE, bytes) {
        template.key = key;
        return defs::to_json(&template).into_bytes();
    }
    // A file with a mistake keeps it, and gets no second one.
    let Ok(text) = str::from_utf8(bytes) else {
        return bytes.to_vec();
    };
    let old_key = Template::new(old).key;
    text.replace(&format!("\"{old_key}\""), &format!("\"{key}\""))
        .into_bytes()
}
