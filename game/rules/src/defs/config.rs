//! `land-dock.json`.

use super::Cells;
use crate::{Cell, Side, TemplateId, tide::Timing};
use serde::{Deserialize, Serialize, Serializer};

/// The world's tide, bands, sockets and pool.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Config {
    /// The file format's version.
    pub version: u32,
    /// What one land may cost, in units of 2^20 bytes.
    #[serde(rename = "landTemplateBudgetMB", default = "default_budget_mb")]
    pub budget_mb: u32,
    /// The timings.
    #[serde(default)]
    pub tide: Tide,
    /// The kinds of ground that nodes fall on. A band's index seeds its draws.
    pub bands: Vec<Band>,
    /// The places where lands dock.
    pub sockets: Vec<Socket>,
    /// The templates that the tide draws from.
    pub pool: Vec<PoolEntry>,
    /// The templates that a new world knows.
    #[serde(default)]
    pub starting_templates: Vec<TemplateId>,
}

fn default_budget_mb() -> u32 {
    64
}

/// A length of time, which counts to the millisecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub struct Seconds(pub f64);

impl Seconds {
    pub(crate) fn ms(self) -> u64 {
        (self.0 * 1000.0).round() as u64
    }
}

impl Serialize for Seconds {
    /// Whole seconds stay whole when a tool rewrites the file.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 as i64 {
            whole if whole as f64 == self.0 => serializer.serialize_i64(whole),
            _ => serializer.serialize_f64(self.0),
        }
    }
}

/// The lengths of a tide's parts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Tide {
    /// From one dock to the next.
    pub period_seconds: Seconds,
    /// From dock to close.
    pub window_seconds: Seconds,
    /// From close to evict.
    pub eviction_grace_seconds: Seconds,
    /// From preload to dock.
    pub preload_lead_seconds: Seconds,
}

impl Default for Tide {
    fn default() -> Self {
        Self {
            period_seconds: Seconds(1800.0),
            window_seconds: Seconds(1200.0),
            eviction_grace_seconds: Seconds(30.0),
            preload_lead_seconds: Seconds(600.0),
        }
    }
}

impl Tide {
    pub(crate) fn timing(&self) -> Timing {
        Timing {
            period_ms: self.period_seconds.ms(),
            window_ms: self.window_seconds.ms(),
            grace_ms: self.eviction_grace_seconds.ms(),
            lead_ms: self.preload_lead_seconds.ms(),
        }
    }
}

/// A kind of ground, and the node that grows on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Band {
    /// As in the layer name `Candidates_<id>`.
    pub id: String,
    /// The node's kind, which is the game's to interpret.
    pub node: String,
    /// The swings that a whole node takes.
    pub swings: u16,
}

/// The end of one of home's piers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Socket {
    /// The way the pier points.
    pub side: Side,
    /// The last walkable cell in the middle of the pier.
    pub anchor: Cell,
    /// Where players are set down when the land closes.
    pub deposit: Cell,
    /// From the world's start to the first dock.
    #[serde(default)]
    pub offset_seconds: Seconds,
}

impl Socket {
    /// The side on which a land needs a dock to meet this pier: west for a pier that points east.
    pub fn dock_side(&self) -> Side {
        self.side.opposite()
    }

    /// Whether `land` has a dock that faces this pier.
    pub fn fits(&self, land: &Cells) -> bool {
        self.offset_of(land).is_some()
    }

    /// How far a land moves to meet this pier, if it has a dock that faces it.
    pub(crate) fn offset_of(&self, land: &Cells) -> Option<Cell> {
        Some(self.anchor.toward(self.side) - land.dock(self.dock_side())?.cell)
    }
}

/// A template's place in the pool.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PoolEntry {
    /// The template.
    pub template: TemplateId,
    /// Its share of the dockings of each socket that it fits.
    pub weight: u32,
    /// The indices of the sockets that it may dock at. Left out, it may dock wherever it fits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sockets: Option<Vec<u8>>,
}

impl PoolEntry {
    /// An entry for every socket that `template` fits.
    pub fn new(template: TemplateId, weight: u32) -> Self {
        Self {
            template,
            weight,
            sockets: None,
        }
    }

    /// Whether the tide may bring this entry to `socket`, which is at `index` in the config: the
    /// entry allows it, and `land`, the template's cells, has a dock that faces it.
    pub fn fits(&self, index: u8, socket: &Socket, land: &Cells) -> bool {
        self.allows(index) && socket.fits(land)
    }

    /// Whether the entry's `sockets` list, if it has one, includes the socket at this index.
    pub fn allows(&self, socket: u8) -> bool {
        self.sockets
            .as_ref()
            .is_none_or(|sockets| sockets.contains(&socket))
    }
}
