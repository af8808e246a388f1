//! Checks the current scene as the user paints: it copies the layers, and runs the rules on the
//! copy on another thread.

use crate::{
    change::{Seen, Shared},
    model::Model,
    project::project_root,
    scene::{self, camera},
};
use driftlands::rules::Finding;
use driftlands_pipeline::{Island, SceneSnapshot, Verdict};
use fyrox::core::uuid::Uuid;
use fyroxed_base::Editor;
use std::thread::{self, JoinHandle};

#[derive(Default)]
pub struct LiveCheck {
    inputs: Seen<Inputs>,
    /// The check that is running, and its scene.
    running: Option<(Uuid, JoinHandle<(SceneSnapshot, Verdict)>)>,
    /// The copy of the layers that the model's verdict is about.
    checked: Option<SceneSnapshot>,
}

/// All that a verdict depends on.
#[derive(PartialEq)]
struct Inputs {
    scene: Uuid,
    island: Option<Island>,
    scenes_revision: u64,
    files_revision: u64,
    saved_findings: Option<Shared<[Finding]>>,
}

impl LiveCheck {
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// Collects the check if it has finished, and starts another if anything has changed since.
    pub fn update(&mut self, scenes_revision: u64, model: &mut Model, editor: &Editor) {
        // The result is dropped if the user has switched to another scene meanwhile.
        if let Some((scene, thread)) = self.running.take_if(|(_, thread)| thread.is_finished())
            && let Ok((snapshot, verdict)) = thread.join()
            && scene == model.scene
        {
            if let Some(island) = model.island.clone() {
                model.live_findings.insert(island, verdict.findings.clone());
            }
            model.verdict = Some(Shared::new(verdict));
            self.checked = Some(snapshot);
        }
        let inputs = Inputs {
            scene: model.scene,
            island: model.island.clone(),
            scenes_revision,
            files_revision: model.revision,
            saved_findings: model.saved_findings.clone(),
        };
        if self.running.is_none()
            && self.inputs.is_new(inputs)
            && let Some(snapshot) = scene::current_snapshot_with_pictures(editor)
        {
            let saved_findings = model.saved_findings.clone();
            let thread = thread::spawn(move || {
                let saved_findings = saved_findings.as_deref().unwrap_or_default();
                let verdict = snapshot.judge(project_root(), saved_findings);
                (snapshot, verdict)
            });
            self.running = Some((model.scene, thread));
        }
    }

    /// Selects the object or layer that `finding` is about, and moves the camera to its cell.
    pub fn go_to(&self, finding: &Finding, editor: &mut Editor) {
        if let Some(checked) = &self.checked
            && let Some(node) = checked
                .object_of(finding)
                .or_else(|| checked.layer_of(finding))
        {
            scene::select(editor, node);
        }
        if let Some(cell) = finding.cell {
            camera::zoom_to_cell(editor, cell);
        }
    }
}
