//! [`Remedy`]: the edit that mends a finding about a kind or a property.

use crate::defs::{Property, PropertyType};
use serde::{Deserialize, Serialize};

/// The edit that most likely mends a [`Finding`](crate::Finding). The editor offers it as a button.
///
/// An `object` is the id of one on the finding's island.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "the names say it")]
#[non_exhaustive]
pub enum Remedy {
    SetKind {
        object: String,
        kind: String,
    },
    RenameProperty {
        object: String,
        from: String,
        to: String,
    },
    SetProperty {
        object: String,
        name: String,
        value: Property,
    },
    RemoveProperty {
        object: String,
        name: String,
    },
    RenameEnemy {
        land: String,
        from: String,
        to: String,
    },
    RenameNode {
        band: String,
        from: String,
        to: String,
    },
    /// Declares the kinds that the project uses, as `lands kinds declare` does.
    DeclareKinds,
    DeclareProperty {
        kind: String,
        name: String,
        value_type: PropertyType,
    },
    /// Cuts the clips of the kind's prefab down to the frames that are in their picture.
    FitClips {
        kind: String,
    },
}
