//! Takes each save of a scene away from Fyrox, which would overwrite the file whatever it holds.
//!
//! Fyrox has no hook for this. But every save, Play's included, calls `on_leave_preview_mode`, then
//! looks its scene up by id to write it, and then calls `on_sync_to_model`. So the scene has another
//! id between those two calls, and Fyrox writes nothing.

use fyrox::core::{make_relative_path, uuid::Uuid};
use fyroxed_base::{Editor, Message, Mode, scene::GameScene};
use std::path::PathBuf;

/// A save that the user has asked for.
pub struct Save {
    pub scene: Uuid,
    pub path: PathBuf,
    /// The game is about to start.
    pub is_for_play: bool,
}

#[derive(Default)]
pub struct SaveHook {
    /// What it is for, if Fyrox leaves the preview mode now.
    expected: Option<Save>,
    /// The save that Fyrox is in the middle of, and the id that its scene has meanwhile.
    taken: Option<(Save, Uuid)>,
}

impl SaveHook {
    /// Call it at the end of each tick. Play saves with no message, early in the tick in which its
    /// build ends.
    pub fn end_tick(&mut self, editor: &Editor) {
        let entry = editor.scenes.current_scene_entry_ref();
        let is_building = matches!(editor.mode, Mode::Build { .. });
        self.expected = (entry.path.clone().filter(|_| is_building)).map(|path| Save {
            scene: entry.id,
            path,
            is_for_play: true,
        });
    }

    /// Call it with every message. It returns a save that Fyrox is going to give up on before any
    /// hook, because the folder is gone.
    pub fn on_message(&mut self, message: &Message) -> Option<Save> {
        self.expected = None;
        let Message::SaveScene { id, path } = message else {
            return None;
        };
        let save = |path| Save {
            scene: *id,
            path,
            is_for_play: false,
        };
        match make_relative_path(path) {
            Ok(path) => self.expected = Some(save(path)),
            Err(_) => return Some(save(path.clone())),
        }
        None
    }

    pub fn on_leave_preview_mode(&mut self, editor: &mut Editor) {
        if let Some(save) = self.expected.take()
            && let Some(entry) = editor.scenes.entry_by_scene_id_mut(save.scene)
            && entry.controller.downcast_ref::<GameScene>().is_some()
        {
            entry.id = Uuid::new_v4();
            self.taken = Some((save, entry.id));
        }
    }

    /// Call it first in `on_sync_to_model`. It returns the save that is now the caller's to make.
    pub fn take_save(&mut self, editor: &mut Editor) -> Option<Save> {
        let (save, hidden_as) = self.taken.take()?;
        editor.scenes.entry_by_scene_id_mut(hidden_as)?.id = save.scene;
        Some(save)
    }
}

impl Save {
    /// Takes back what was to follow this save, which has not happened: closing its scene, leaving
    /// the editor or playing.
    pub fn call_off_what_follows(&self, editor: &Editor) {
        let queued = Vec::from_iter(editor.message_receiver.try_iter());
        for message in queued {
            match message {
                Message::CloseScene(scene) if scene == self.scene => {}
                Message::Exit { .. } | Message::SwitchToBuildMode { .. } => {}
                other => editor.message_sender.send(other),
            }
        }
        if self.is_for_play {
            editor.message_sender.send(Message::SwitchToEditMode);
        }
    }
}
