//! The id of a kind of land.

use serde::{Deserialize, Serialize};
use std::{borrow::Borrow, fmt, ops::Deref, sync::Arc};

/// The id of a template, which is a kind of land. It is the name of the land's folder, such as
/// `meadow`.
///
/// Make one with `"meadow".into()`. It dereferences to `str`, and cloning it does not allocate.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct TemplateId(Arc<str>);

impl From<&str> for TemplateId {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

impl From<String> for TemplateId {
    fn from(id: String) -> Self {
        Self(id.into())
    }
}

impl From<TemplateId> for String {
    fn from(id: TemplateId) -> Self {
        id.to_string()
    }
}

impl Deref for TemplateId {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for TemplateId {
    fn borrow(&self) -> &str {
        self
    }
}

impl fmt::Display for TemplateId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}
