//! What happens to an open scene when another program changes its file.

use super::{
    loading::{Load, Loads},
    questions,
    scene_file::{OnDisk, SceneFile},
};
use crate::{
    model::{Answer, Model, Notice, Tone},
    project::project_root,
    scene,
};
use driftlands_pipeline::{Island, Merged, Side, merge_island, merge_scene};
use fyrox::core::uuid::Uuid;
use fyroxed_base::{Editor, Message};
use std::path::{Path, PathBuf};

/// A scene with no edits follows its file. For one with edits, this sets the model's question.
pub fn compare(
    scene: Uuid,
    file: &mut SceneFile,
    loads: &mut Loads,
    model: &mut Model,
    editor: &mut Editor,
) {
    let Some((path, is_edited)) = path_and_is_edited(scene, editor) else {
        return;
    };
    let on_disk = OnDisk::read(&path);
    if file.told.as_ref() == Some(&on_disk) {
        return;
    }
    model.question = None;
    file.told = None;
    if file.is_up_to_date(&on_disk) {
        return;
    }
    match &on_disk {
        OnDisk::Unusable(problem) => model.question = Some(questions::unusable(problem, is_edited)),
        // The open scene may be the last copy of it, with edits or without.
        OnDisk::Missing => model.question = Some(questions::deleted(&path, is_edited)),
        OnDisk::Whole(theirs) if is_edited => {
            let merged = merge(scene, &path, file, theirs, None, editor);
            model.question = Some(questions::changed(&path, merged));
        }
        OnDisk::Whole(bytes) => {
            let load = reload(scene, file, path, bytes);
            match loads.start(load, bytes, editor) {
                Ok(()) => return,
                Err(problem) => model.question = Some(questions::unusable(&problem, false)),
            }
        }
    }
    file.told = Some(on_disk);
}

pub fn answer(
    answer: Answer,
    scene: Uuid,
    file: &mut SceneFile,
    loads: &mut Loads,
    model: &mut Model,
    editor: &mut Editor,
) {
    let Some((path, _)) = path_and_is_edited(scene, editor) else {
        return;
    };
    let on_disk = OnDisk::read(&path);
    // The answer was about an older file. The next comparison asks about this one.
    if file.told.as_ref() != Some(&on_disk) {
        return;
    }
    let started = match (answer, on_disk) {
        (Answer::Merge(prefer), OnDisk::Whole(theirs)) => {
            merge(scene, &path, file, &theirs, prefer, editor).and_then(|merged| {
                if prefer.is_none() && !merged.conflicts.is_empty() {
                    // A hot key has edited the scene since the question was asked.
                    file.told = None;
                    return Ok(());
                }
                let text = format!("Merged with {}. It is not saved yet.", path.display());
                let load = Load {
                    is_edited: true,
                    notice: Some(Notice {
                        notes: merged.notes,
                        ..Notice::new(Tone::Success, text)
                    }),
                    ..reload(scene, file, path, &theirs)
                };
                loads.start(load, &merged.bytes, editor)
            })
        }
        (Answer::UseFile, OnDisk::Whole(theirs)) => {
            loads.start(reload(scene, file, path, &theirs), &theirs, editor)
        }
        (Answer::UseFile, OnDisk::Missing) => {
            return editor.message_sender.send(Message::CloseScene(scene));
        }
        (Answer::Overwrite, on_disk) => {
            file.may_replace = Some(on_disk);
            return (editor.message_sender).send(Message::SaveScene { id: scene, path });
        }
        _ => return,
    };
    if let Err(problem) = started {
        model.say(Tone::Error, problem);
    }
}

fn path_and_is_edited(scene: Uuid, editor: &Editor) -> Option<(PathBuf, bool)> {
    let entry = editor.scenes.entry_by_scene_id(scene)?;
    Some((entry.path.clone()?, entry.has_unsaved_changes))
}

/// Replaces `scene` with its file, which holds `bytes`.
fn reload(scene: Uuid, file: &SceneFile, path: PathBuf, bytes: &[u8]) -> Load {
    let text = format!("{} has changed, and was read again.", path.display());
    Load {
        path,
        file: SceneFile::with_base(bytes.to_vec()),
        is_edited: false,
        replaces: Some((scene, file.edit_count)),
        notice: Some(Notice::new(Tone::Plain, text)),
    }
}

fn merge(
    scene: Uuid,
    path: &Path,
    file: &SceneFile,
    theirs: &[u8],
    prefer: Option<Side>,
    editor: &mut Editor,
) -> Result<Merged, String> {
    let base = (file.base.as_ref()).ok_or("the scene was not opened from it")?;
    merge_edits(
        path,
        base,
        &scene::serialize(editor, scene)?,
        theirs,
        prefer,
    )
}

/// Merges `edited`, as Fyrox writes it, with `theirs`. Both are versions of the file `path`.
pub fn merge_edits(
    path: &Path,
    base: &[u8],
    edited: &[u8],
    theirs: &[u8],
    prefer: Option<Side>,
) -> Result<Merged, String> {
    // What Fyrox writes differently at each save must not count as an edit.
    let ours =
        driftlands_pipeline::stable_scene(Some(base), edited).map_err(|it| it.to_string())?;
    match Island::of_prefab(path) {
        Some(island) => merge_island(project_root(), &island, base, &ours, theirs, prefer),
        None => merge_scene(base, &ours, theirs, prefer),
    }
}
