//! Keeps a copy of each scene with unsaved edits, and offers those that a crash has left.

use super::{
    following::merge_edits,
    loading::{Load, Loads},
    questions,
    scene_file::{OnDisk, SceneFile, SceneFiles},
};
use crate::{
    model::{Model, Notice, Question, Tone},
    recovery::{FOLDER, RecoveryCopy, UnsavedScene},
    scene,
};
use fyrox::core::uuid::Uuid;
use fyroxed_base::{Editor, Message};
use std::time::Instant;

/// After a copy is written, the next waits this many times as long as that took, so that a large
/// land stays quick to paint.
const REST_FACTOR: u32 = 10;

#[derive(Default)]
pub struct Recovery {
    /// Those that the user has not been asked about.
    leftovers: Vec<RecoveryCopy>,
    rest_until: Option<Instant>,
    has_unkept_edits: bool,
}

impl Recovery {
    pub fn is_busy(&self) -> bool {
        self.has_unkept_edits
    }

    pub fn find_leftovers(&mut self) {
        // Their locks would hide them from the search.
        self.leftovers.clear();
        self.leftovers = RecoveryCopy::left_behind();
    }

    pub fn next_offer(&mut self, model: &mut Model) -> Option<(RecoveryCopy, Question)> {
        let copy = self.leftovers.pop()?;
        match copy.read() {
            Ok(unsaved) => return Some((copy, questions::leftover(&unsaved.path))),
            Err(problem) => model.say(Tone::Error, problem),
        }
        None
    }

    /// Brings the copies up to date with the scenes. Call it on each tick.
    pub fn keep_edits(&mut self, files: &mut SceneFiles, model: &mut Model, editor: &mut Editor) {
        self.has_unkept_edits = false;
        for (&scene, file) in files {
            let started = Instant::now();
            if file.kept_count == file.edit_count {
                continue;
            }
            if self.rest_until.is_some_and(|end| started < end) {
                self.has_unkept_edits = true;
                continue;
            }
            file.kept_count = file.edit_count;
            if let Err(cause) = keep(scene, file, editor) {
                let text = format!(
                    "Unsaved edits would not survive a crash: {FOLDER} cannot be written: {cause}."
                );
                model.say(Tone::Warning, text);
            }
            self.rest_until = Some(Instant::now() + started.elapsed() * REST_FACTOR);
        }
    }
}

fn keep(scene: Uuid, file: &mut SceneFile, editor: &mut Editor) -> Result<(), String> {
    let entry = editor.scenes.entry_by_scene_id(scene);
    let edited = entry.filter(|entry| entry.has_unsaved_changes);
    let Some(path) = edited.and_then(|entry| entry.path.clone()) else {
        return Ok(());
    };
    let unsaved = UnsavedScene {
        path,
        base: file.base.clone().unwrap_or_default(),
        edited: scene::serialize(editor, scene)?,
    };
    let copy = match file.copy.take() {
        Some(copy) => copy,
        None => RecoveryCopy::create().map_err(|cause| cause.to_string())?,
    };
    (file.copy.insert(copy).write(&unsaved)).map_err(|cause| cause.to_string())
}

/// Opens the edits in `copy` as an unsaved scene. If that fails, the copy stays for the next start.
pub fn restore(
    copy: RecoveryCopy,
    files: &SceneFiles,
    loads: &mut Loads,
    model: &mut Model,
    editor: &Editor,
) {
    if let Err(problem) = start_restore(copy, files, loads, editor) {
        let text = format!("Not restored, and kept for the next start. {problem}");
        model.say(Tone::Error, text);
    }
}

fn start_restore(
    copy: RecoveryCopy,
    files: &SceneFiles,
    loads: &mut Loads,
    editor: &Editor,
) -> Result<(), String> {
    let mut unsaved = copy.read()?;
    let name = unsaved.path.display();
    let mut replaces = None;
    if let Some(open) = (editor.scenes.iter()).find(|it| it.path.as_ref() == Some(&unsaved.path)) {
        if open.has_unsaved_changes {
            return Err(format!("{name} is open, with other unsaved edits."));
        }
        replaces = files.get(&open.id).map(|file| (open.id, file.edit_count));
        (editor.message_sender).send(Message::SetCurrentScene(open.id));
    }
    let mut text = format!("Restored your edits to {name}. They are not saved yet.");
    let mut notes = Vec::new();
    // If they do not merge cleanly, the restored scene has a newer file, and that is asked about.
    if let OnDisk::Whole(theirs) = OnDisk::read(&unsaved.path)
        && theirs != unsaved.base
        && let Ok(merged) =
            merge_edits(&unsaved.path, &unsaved.base, &unsaved.edited, &theirs, None)
        && merged.conflicts.is_empty()
    {
        text = format!("Merged your edits with the newer {name}. They are not saved yet.");
        unsaved.base = theirs;
        unsaved.edited = merged.bytes;
        notes = merged.notes;
    }
    let load = Load {
        path: unsaved.path,
        file: SceneFile {
            copy: Some(copy),
            ..SceneFile::with_base(unsaved.base)
        },
        is_edited: true,
        replaces,
        notice: Some(Notice {
            notes,
            ..Notice::new(Tone::Success, text)
        }),
    };
    loads.start(load, &unsaved.edited, editor)
}
