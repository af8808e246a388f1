//! Makes an edit of the world, or of a kind, a step of the editor's own undo.
//!
//! A command can reach only its scene, so this one queues the files' changes for `edits`.

use driftlands_pipeline::{Applied, Transaction};
use fyrox::core::parking_lot::Mutex;
use fyroxed_base::{
    Editor,
    command::{CommandContext, CommandTrait},
};
use std::{mem, sync::Arc};

/// What the user's undos and redos ask to be written.
#[derive(Clone, Debug, Default)]
pub struct UndoQueue(Arc<Mutex<Vec<Transaction>>>);

impl UndoQueue {
    /// Adds `changes`, which are written already, to the current scene's undo stack.
    pub fn record(&self, editor: &Editor, name: String, changes: Applied) {
        editor.message_sender.do_command(EditWorldCommand {
            name,
            changes,
            is_applied: true,
            queue: self.clone(),
        });
    }

    /// What has been asked for since the last call, oldest first.
    pub fn take(&self) -> Vec<Transaction> {
        mem::take(&mut self.0.lock())
    }
}

#[derive(Debug)]
struct EditWorldCommand {
    name: String,
    changes: Applied,
    is_applied: bool,
    queue: UndoQueue,
}

impl CommandTrait for EditWorldCommand {
    // The scene itself does not change, so it needs no saving.
    fn is_significant(&self) -> bool {
        false
    }

    fn name(&mut self, _: &dyn CommandContext) -> String {
        self.name.clone()
    }

    fn execute(&mut self, _: &mut dyn CommandContext) {
        if !self.is_applied {
            self.is_applied = true;
            self.queue.0.lock().push(self.changes.redo());
        }
    }

    fn revert(&mut self, _: &mut dyn CommandContext) {
        self.is_applied = false;
        self.queue.0.lock().push(self.changes.undo());
    }
}
