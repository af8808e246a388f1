//! Checks the current scene as the user paints: it copies the layers, and runs the rules on the
//! copy on another thread.

use super::PanelController;
use crate::{project_root, scene};
use driftlands_pipeline::{Draft, Verdict};
use fyrox::core::uuid::Uuid;
use fyroxed_base::Editor;
use std::thread::{self, JoinHandle};

/// A running check of one scene.
pub struct LiveCheck {
    scene: Uuid,
    thread: JoinHandle<CheckedDraft>,
}

struct CheckedDraft {
    draft: Draft,
    verdict: Verdict,
}

impl PanelController {
    /// Collects the check if it has finished, and starts another if the scene has changed since.
    pub(super) fn update_live_check(&mut self, editor: &Editor) {
        // The result is dropped if the user has switched to another scene meanwhile.
        if let Some(check) = self.live_check.take_if(|check| check.thread.is_finished())
            && let Ok(checked) = check.thread.join()
            && check.scene == self.current_scene
        {
            self.on_live_check_finished(checked);
        }
        if self.live_check.is_none() && self.needs_live_check {
            self.needs_live_check = false;
            self.start_live_check(editor);
        }
    }

    fn start_live_check(&mut self, editor: &Editor) {
        let Some(draft) = scene::current_draft_with_pictures(editor) else {
            return;
        };
        let saved_findings = self.model.saved_findings.clone().unwrap_or_default();
        let thread = thread::spawn(move || {
            let verdict = draft.judge(project_root(), &saved_findings);
            CheckedDraft { draft, verdict }
        });
        self.live_check = Some(LiveCheck {
            scene: self.current_scene,
            thread,
        });
    }

    fn on_live_check_finished(&mut self, checked: CheckedDraft) {
        let CheckedDraft { draft, verdict } = checked;
        let model = &mut self.model;
        if let Some(island) = model.island.clone() {
            model.live_findings.insert(island, verdict.findings.clone());
        }
        model.verdict = Some(verdict);
        self.checked_draft = Some(draft);
        self.needs_redraw = true;
    }
}
