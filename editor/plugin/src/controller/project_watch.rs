//! Notices when the config or the set of lands changes on the disk, whoever changed it.

use super::PanelController;
use crate::{panel::CheckState, project_root};
use driftlands::rules::defs::paths;
use std::{fs, time::SystemTime};

/// The time and the size of the config and of the folder of lands.
#[derive(Default, PartialEq)]
pub struct ProjectStamp([Option<(SystemTime, u64)>; 2]);

impl ProjectStamp {
    fn read() -> Self {
        Self([paths::CONFIG, paths::LANDS].map(|path| {
            let metadata = fs::metadata(project_root().join(path)).ok()?;
            Some((metadata.modified().ok()?, metadata.len()))
        }))
    }
}

impl PanelController {
    pub(super) fn watch_project(&mut self) {
        // A job that the user asked for may be half way through its own change.
        if self.job.as_ref().is_some_and(|job| job.title.is_some()) {
            return;
        }
        if ProjectStamp::read() != self.project_stamp {
            self.outdate_checks();
            self.read_project_files();
        }
    }

    /// Stops showing any island's status until it has been checked again.
    pub(super) fn outdate_checks(&mut self) {
        self.project_stamp = ProjectStamp::read();
        self.model.check_state = CheckState::Outdated;
        self.model.live_findings.clear();
        self.needs_background_check = true;
        self.needs_live_check = true;
        self.needs_redraw = true;
    }
}
