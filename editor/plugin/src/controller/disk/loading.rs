//! The scenes that are on their way into the editor: opened, or in place of an open one.

use super::scene_file::{OnDisk, SceneFile, SceneFiles};
use crate::{
    model::{Model, Notice, Tone},
    scene,
};
use driftlands_project::files::conflict_line;
use fyrox::{
    core::{log::Log, make_relative_path, uuid::Uuid},
    scene::Scene,
};
use fyroxed_base::{Editor, Message, scene::container::EditorSceneEntry};
use std::{
    collections::VecDeque,
    fs,
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, TryRecvError},
};

/// What a scene is to be once it is loaded.
pub struct Load {
    pub path: PathBuf,
    pub file: SceneFile,
    /// It differs from its base, as a merged or a restored scene does.
    pub is_edited: bool,
    /// The open scene that it takes the place of, and that one's edit count.
    pub replaces: Option<(Uuid, u64)>,
    pub notice: Option<Notice>,
}

#[derive(Default)]
pub struct Loads {
    running: VecDeque<(Load, Receiver<Scene>)>,
    /// It has been sent to the editor, which has yet to give it an id.
    arriving: Option<Load>,
    /// Paths that are in `loading_scenes` until the end of this tick.
    held_back: Vec<PathBuf>,
}

impl Loads {
    pub fn is_busy(&self) -> bool {
        !self.running.is_empty() || self.arriving.is_some() || !self.held_back.is_empty()
    }

    /// Opens the scene at `path` in Fyrox's stead. Fyrox leaves a path in `loading_scenes` alone.
    pub fn open(&mut self, path: &Path, model: &mut Model, editor: &Editor) {
        let Ok(path) = make_relative_path(path) else {
            return;
        };
        let is_open = (editor.scenes.iter()).any(|entry| entry.path.as_ref() == Some(&path));
        if is_open
            || path.extension().is_none_or(|extension| extension != "rgs")
            || self.running.iter().any(|(load, _)| load.path == path)
            || self.arriving.as_ref().is_some_and(|load| load.path == path)
        {
            return;
        }
        scene::unload_closed_scenes(editor);
        let started = read_to_open(&path).and_then(|bytes| {
            let load = Load {
                path: path.clone(),
                file: SceneFile::with_base(bytes.clone()),
                is_edited: false,
                replaces: None,
                notice: None,
            };
            self.start(load, &bytes, editor)
        });
        if let Err(problem) = started {
            Log::err(&problem);
            // A notice with a button has the same to say, and a way out.
            if (model.notice.as_ref())
                .is_none_or(|it| it.tone != Tone::Error || it.button.is_none())
            {
                model.say(Tone::Error, format!("Not opened. {problem}"));
            }
            editor.loading_scenes.lock().insert(path.clone());
            self.held_back.push(path);
        }
    }

    /// Starts to load `bytes` as the scene of `load`. The error is for the user.
    pub fn start(&mut self, load: Load, bytes: &[u8], editor: &Editor) -> Result<(), String> {
        let scene = scene::start_load(editor, &load.path, bytes)
            .map_err(|cause| format!("{} cannot be loaded: {cause}.", load.path.display()))?;
        editor.loading_scenes.lock().insert(load.path.clone());
        self.running.push_back((load, scene));
        Ok(())
    }

    /// Hands the next scene to the editor, if it is ready. It returns `false` if it gave one up,
    /// because the scene that it was to replace has been edited or left meanwhile.
    pub fn update(&mut self, files: &mut SceneFiles, model: &mut Model, editor: &Editor) -> bool {
        for path in self.held_back.drain(..) {
            if !self.running.iter().any(|(load, _)| load.path == path) {
                editor.loading_scenes.lock().remove(&path);
            }
        }
        let Some((mut load, receiver)) = self.running.pop_front() else {
            return true;
        };
        let loaded = receiver.try_recv();
        if let Err(TryRecvError::Empty) = loaded {
            self.running.push_front((load, receiver));
            return true;
        }
        let Ok(scene) = loaded else {
            editor.loading_scenes.lock().remove(&load.path);
            let text = format!("{} cannot be loaded.", load.path.display());
            model.say(Tone::Error, text);
            return true;
        };
        if let Some((id, edit_count)) = load.replaces {
            let is_current = editor.scenes.current_scene_entry_ref().id == id;
            match files.get_mut(&id) {
                Some(old) if is_current && old.edit_count == edit_count => {
                    if load.is_edited && load.file.copy.is_none() {
                        load.file.copy = old.copy.take();
                    }
                    editor.message_sender.send(Message::CloseScene(id));
                }
                old => {
                    if let Some(old) = old {
                        old.told = None;
                    }
                    editor.loading_scenes.lock().remove(&load.path);
                    return false;
                }
            }
        }
        if let Some(notice) = load.notice.take() {
            model.notice = Some(notice);
        }
        let path = load.path.clone();
        (editor.message_sender).send(Message::AddScene { scene, path });
        // The path stays in `loading_scenes` until the scene is in, so that nothing opens it twice.
        self.held_back.push(load.path.clone());
        self.arriving = Some(load);
        true
    }

    /// What is known of the file of `entry`, if that is the scene that was last handed over.
    pub fn claim(&mut self, entry: &mut EditorSceneEntry) -> Option<SceneFile> {
        let mut load = (self.arriving).take_if(|load| entry.path.as_ref() == Some(&load.path))?;
        entry.has_unsaved_changes = load.is_edited;
        load.file.edit_count = load.is_edited.into();
        Some(load.file)
    }
}

fn read_to_open(path: &Path) -> Result<Vec<u8>, String> {
    let bytes = match OnDisk::read(path) {
        OnDisk::Whole(bytes) => bytes,
        OnDisk::Missing => return Err(format!("{} is missing.", path.display())),
        OnDisk::Unusable(problem) => return Err(problem),
    };
    // Fyrox would load part of such a tile set, and its tile set editor would save that part.
    let beside = path.parent().and_then(|folder| fs::read_dir(folder).ok());
    for entry in beside.into_iter().flatten().flatten() {
        let file = entry.path();
        if file.extension().is_some_and(|it| it == "tileset")
            && fs::read(&file).is_ok_and(|bytes| conflict_line(&bytes).is_some())
            && let OnDisk::Unusable(problem) = OnDisk::read(&file)
        {
            return Err(problem);
        }
    }
    Ok(bytes)
}
