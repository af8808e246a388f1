//! [`Finding`]: how every check in Driftlands reports a mistake.

use crate::{Cell, Remedy, printable};
use serde::{Deserialize, Serialize};
use std::fmt;

/// How serious a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The finding stops the game, and fails `lands check`.
    Error,
    /// The finding is reported, and stops nothing.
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
    /// The prefab lacks the layer that [`Finding::layer`] names.
    MissingLayer,
    /// A name is most likely a misspelling of this one.
    MisspellingOf(String),
    /// Opening a save drops something that it held. Keep a copy before you write over it.
    DropsState,
    /// This edit most likely mends it.
    Remedy(Box<Remedy>),
}

/// One mistake in a project, or one failure at run time: what is wrong, where, and how to fix it.
///
/// Print it with `Display`, which gives one [`printable`] line, to show it to a person.
/// To report one of your own, start from [`error`](Self::error) or [`warning`](Self::warning),
/// and add the place:
///
/// ```
/// use driftlands_rules::{Cell, Finding};
///
/// let finding = Finding::error("chest.key", "The chest has no key. Add one.")
///     .template("meadow")
///     .cell(Cell::new(2, 5));
/// assert_eq!(
///     finding.to_string(),
///     "error[chest.key] meadow at [2, 5]: The chest has no key. Add one."
/// );
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// The group of checks that the rule belongs to, for sorting a report: −1 for boot and loading,
    /// 1 for prefabs and atlases, 2 for the memory budget, and 0 for the definitions and all else.
    pub stage: i32,
    /// The name of the rule that was broken, such as `cells.walkable`.
    pub rule: String,
    /// Whether this is an error or a warning.
    pub severity: Severity,
    /// What is wrong and how to fix it, written for a person.
    pub message: String,
    /// The id of the land template that has the mistake, if one has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub template: Option<String>,
    /// The file that has the mistake, relative to the project's folder, if one has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The cell where the mistake is, in the coordinates of its own land or of home.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<Cell>,
    /// The name of the tile map layer that has the mistake, if one has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layer: Option<String>,
    /// A detail for code to match on, where one rule has causes that call for different handling.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
}

impl Finding {
    /// A finding that stops the game and fails a check. Its stage follows from the name `rule`.
    ///
    /// In `message`, say what is wrong and then how to fix it.
    pub fn error(rule: &str, message: impl Into<String>) -> Self {
        Self {
            stage: stage_of(rule),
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

    /// A finding that is reported but stops nothing. Its stage follows from the name `rule`.
    pub fn warning(rule: &str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(rule, message)
        }
    }

    /// Sets the id of the land template that has the mistake.
    #[must_use]
    pub fn template(mut self, template: impl ToString) -> Self {
        self.template = Some(template.to_string());
        self
    }

    /// Sets the file that has the mistake. Give its path relative to the project's folder.
    #[must_use]
    pub fn file(mut self, file: impl ToString) -> Self {
        self.file = Some(file.to_string());
        self
    }

    /// Sets the cell where the mistake is, in the coordinates of its own land or of home.
    #[must_use]
    pub fn cell(mut self, cell: Cell) -> Self {
        self.cell = Some(cell);
        self
    }

    /// Sets the name of the tile map layer that has the mistake.
    #[must_use]
    pub fn layer(mut self, layer: impl ToString) -> Self {
        self.layer = Some(layer.to_string());
        self
    }

    /// Sets the detail that code can match on.
    #[must_use]
    pub fn cause(mut self, cause: Cause) -> Self {
        self.cause = Some(cause);
        self
    }

    /// Sets the edit that most likely mends it, as its cause.
    #[must_use]
    pub fn remedy(self, remedy: Remedy) -> Self {
        self.cause(Cause::Remedy(Box::new(remedy)))
    }

    /// Whether this is an error, which stops the game and fails a check, and not only a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// The [`Finding::stage`] of a rule, whose name has the form `group.name`.
fn stage_of(rule: &str) -> i32 {
    match rule.split_once('.') {
        Some(("ldu", _)) => -1,
        Some(("prefab" | "atlas", _)) => 1,
        // Only the prefab can show that `cells.json` is out of date.
        Some(("cells", "stale")) => 1,
        Some(("budget", _)) => 2,
        _ => 0,
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        };
        write!(f, "{severity}[{}]", printable(&self.rule))?;
        if let Some(file) = &self.file {
            write!(f, " {}", printable(file))?;
        } else if let Some(template) = &self.template {
            write!(f, " {}", printable(template))?;
        }
        if let Some(cell) = self.cell {
            write!(f, " at {cell}")?;
        }
        write!(f, ": {}", printable(&self.message))
    }
}

/// The one of `names` that `typed` is most likely a misspelling of, or `None` if none is close.
///
/// Use it for a "Did you mean …?" hint. Case is ignored, and the first name wins a tie.
pub fn nearest_name<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let edits_to = |name: &str| strsim::osa_distance(&typed, &name.to_lowercase());
    let nearest = names.into_iter().min_by_key(|name| edits_to(name))?;
    let max_edits = (nearest.len() / 3).clamp(1, 3);
    if edits_to(nearest) > max_edits {
        return None;
    }
    Some(nearest)
}

/// A hint to append to a message, with its leading space. It is empty if no name is close.
pub(crate) fn did_you_mean<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    match nearest_name(typed, names) {
        Some(name) => format!(" Did you mean `{name}`?"),
        None => String::new(),
    }
}
