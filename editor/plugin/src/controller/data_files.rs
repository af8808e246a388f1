//! Follows the project's files as other programs change them.

use super::{PanelController, writes::Write};
use crate::data_watcher::DataWatcher;
use fyroxed_base::Editor;

impl PanelController {
    /// Call it when the editor is about to change its working folder.
    pub fn on_project_opened(&mut self) {
        self.data_watcher = DataWatcher::default();
        // The next tick does it, in the new folder.
        self.pending_writes.push_back(Write::ProjectId);
    }

    pub(super) fn follow_data_files(&mut self, editor: &Editor) {
        // Some disks, such as those of a network, report no changes.
        if editor.focused && !self.was_focused {
            self.needs_background_check = true;
        }
        self.was_focused = editor.focused;

        // A command that the user asked for may be half way through moving files.
        let is_command_running = self.job.as_ref().is_some_and(|job| job.title.is_some());
        if !is_command_running && self.data_watcher.update(&editor.engine.resource_manager) {
            self.read_project_files();
            self.needs_background_check = true;
            self.needs_live_check = true;
            self.needs_redraw = true;
        }
    }
}
