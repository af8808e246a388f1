//! Whose world a save of version 1 is. It has no stamp, so its lands are the only sign.

use crate::Project;
use driftlands_rules::{Finding, Save};
use std::collections::BTreeSet;

/// How a save's lands compare with a project's.
pub(crate) struct LandMatch {
    /// How many of the lands that the world knows the project has.
    shared: usize,
    /// The lands that the world knows or has in its pool, and the project lacks.
    missing: BTreeSet<String>,
}

impl LandMatch {
    pub fn new(project: &Project, save: &Save) -> Self {
        let mut lands = Self {
            shared: 0,
            missing: BTreeSet::new(),
        };
        let definitions = project.definitions();
        for template in save.known_templates() {
            if definitions.land(template).is_some() {
                lands.shared += 1;
            } else {
                lands.missing.insert(template.to_string());
            }
        }
        for socket in &save.schedule().plan().sockets {
            for entry in &socket.pool {
                if definitions.land(&entry.template).is_none() {
                    lands.missing.insert(entry.template.to_string());
                }
            }
        }
        lands
    }

    /// Whether the project has most of them, as it would after a land or two were removed.
    pub fn is_close(&self) -> bool {
        self.missing.is_empty() || self.shared > self.missing.len()
    }

    /// Refuses the save if the project has none of them.
    pub fn refuse_if_foreign(&self, project: &Project) -> Result<(), Box<Finding>> {
        if self.missing.is_empty() || self.shared > 0 {
            return Ok(());
        }
        let missing: Vec<&str> = self.missing.iter().map(String::as_str).collect();
        let message = format!(
            "The save is a world of another project: `{}` has none of the lands that it knows, and lacks `{}`. It was left as it is. \
            Use another save or, if it is this project's, restore those lands for one run.",
            project.stamp().name,
            missing.join("`, `")
        );
        Err(Box::new(Finding::error("save.project", message)))
    }
}
