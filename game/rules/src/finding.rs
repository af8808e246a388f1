//! One named mistake in a project.

use crate::Cell;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Whether a finding stops the game and fails a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It does.
    Error,
    /// It is only reported.
    Warning,
}

/// A detail of a [`Finding`] that its rule does not tell, for code that must react to it.
///
/// Match on this, or on [`Finding::rule`]. The message is for people, and its words can change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Cause {
    /// When docked, the land would cover part of home.
    OverlapsHome,
    /// When docked, the land would cover part of this template, docked at another socket.
    OverlapsLand(String),
    /// Fyrox's reader crashed or hung on the file, so opening it in the editor is not safe.
    ReaderCrashed,
    /// The land's folder is a file copy of another's, so the two share ids.
    CopiedFolder,
    /// Another player of the session has the same identity.
    IdentityInUse,
}

/// What is wrong, where, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// −1 for the catalog and loading, 0 for definitions, 1 for prefabs and atlases, 2 for the budget.
    pub stage: i32,
    /// The rule's name, such as `cells.walkable`.
    pub rule: String,
    /// Whether it is an error.
    pub severity: Severity,
    /// What is wrong and how to mend it.
    pub message: String,
    /// The template that it concerns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub template: Option<String>,
    /// The file that it concerns, from the project's folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The cell that it concerns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<Cell>,
    /// The name of the tile map layer that it concerns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layer: Option<String>,
    /// A detail for code to match on, where one rule has causes that call for different handling.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
}

impl Finding {
    /// An error under `rule`, which decides the stage.
    pub fn error(rule: &str, message: impl Into<String>) -> Self {
        let stage = match rule.split_once('.') {
            Some(("ldu", _)) => -1,
            Some(("prefab" | "atlas", _) | ("cells", "stale")) => 1,
            Some(("budget", _)) => 2,
            _ => 0,
        };
        Self {
            stage,
            rule: rule.to_owned(),
            severity: Severity::Error,
            message: message.into(),
            template: None,
            file: None,
            cell: None,
            layer: None,
            cause: None,
        }
    }

    /// A warning under `rule`.
    pub fn warning(rule: &str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(rule, message)
        }
    }

    /// Names the template.
    #[must_use]
    pub fn template(self, template: impl ToString) -> Self {
        Self {
            template: Some(template.to_string()),
            ..self
        }
    }

    /// Names the file.
    #[must_use]
    pub fn file(self, file: impl ToString) -> Self {
        Self {
            file: Some(file.to_string()),
            ..self
        }
    }

    /// Names the cell.
    #[must_use]
    pub fn cell(self, cell: Cell) -> Self {
        Self {
            cell: Some(cell),
            ..self
        }
    }

    /// Names the tile map layer.
    #[must_use]
    pub fn layer(mut self, layer: impl ToString) -> Self {
        self.layer = Some(layer.to_string());
        self
    }

    /// Adds the detail that code can match on.
    #[must_use]
    pub fn cause(mut self, cause: Cause) -> Self {
        self.cause = Some(cause);
        self
    }

    /// Whether it stops the game and fails a check.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}[{}]",
            if self.is_error() { "error" } else { "warning" },
            self.rule
        )?;
        if let Some(place) = self.file.as_ref().or(self.template.as_ref()) {
            write!(f, " {place}")?;
        }
        if let Some(cell) = self.cell {
            write!(f, " at {cell}")?;
        }
        write!(f, ": {}", self.message)
    }
}

/// The one of `names` that `typed` is most likely a slip for.
pub fn nearest_name<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let scored = names
        .into_iter()
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name));
    let (distance, name) = scored.min_by_key(|&(distance, _)| distance)?;
    (distance <= (name.len() / 3).clamp(1, 3)).then_some(name)
}
