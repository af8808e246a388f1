//! The types of `land-dock.json`: the settings of the whole world.

use super::{Band, Cells, NodeKind};
use crate::{
    Cell, Pick, Side, TemplateId, limits,
    tide::{Pace, Pacing, Plan, Repeats, SocketPlan, Timing, Weighted},
};
use serde::{Deserialize, Serialize, Serializer};

/// The contents of `land-dock.json`: when lands come, where they dock, and which lands they are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Config {
    /// The version of the file's format. See [`VERSION`](super::VERSION).
    pub version: u32,
    /// What the project's saves are marked with, so it must never change. Without one, the id in
    /// home's `.meta` serves. Machines need not agree on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub project_id: Option<String>,
    /// The most memory that one loaded land may take, in units of 2^20 bytes.
    #[serde(rename = "landTemplateBudgetMB", default = "default_budget_mb")]
    pub budget_mb: u32,
    /// The side of a tile, in pixels. A cell is one unit of the scene, whatever this is.
    #[serde(
        default = "default_tile_pixels",
        skip_serializing_if = "is_default_tile_pixels"
    )]
    pub tile_pixels: u32,
    /// How often lands come, and how long they stay.
    #[serde(default)]
    pub tide: Tide,
    /// The kinds of ground that harvestable nodes are placed on. A band's index seeds the
    /// placement, so add a new band at the end.
    pub bands: Vec<Band>,
    /// The places where lands dock. Everywhere else, a socket is named by its index in this list.
    pub sockets: Vec<Socket>,
    /// Whether a land may come twice running at a pier, or to two piers at once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeats: Repeats,
    /// The lands that may come, and how likely each is.
    pub pool: Vec<PoolEntry>,
    /// The lands that count as known in a new world, before any land has docked.
    #[serde(default)]
    pub starting_templates: Vec<TemplateId>,
    /// The URL of the relay through which friends reach a host that is behind a router. Machines
    /// need not agree on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub relay: Option<String>,
}

impl Config {
    /// What to call the socket at `index` in front of a person, such as `south pier`. It reads well
    /// after "the".
    ///
    /// Piers on one side are counted in the order of [`sockets`](Self::sockets): `1st south pier`,
    /// `2nd south pier`. An index past the end gives `missing pier`.
    pub fn socket_name(&self, index: u8) -> String {
        let index = usize::from(index);
        let Some(Socket { side, .. }) = self.sockets.get(index) else {
            return "missing pier".to_owned();
        };
        let count_on_side = |sockets: &[Socket]| {
            let on_side = sockets.iter().filter(|socket| socket.side == *side);
            on_side.count()
        };
        if count_on_side(&self.sockets) == 1 {
            return format!("{side} pier");
        }
        let place = count_on_side(&self.sockets[..=index]);
        let suffix = match place {
            1 => "st",
            2 => "nd",
            3 => "rd",
            _ => "th",
        };
        format!("{place}{suffix} {side} pier")
    }

    /// The timings, the pacing rules, and for each socket the pool's entries that `fit` it.
    ///
    /// It is for a project that may have errors. In play, call
    /// [`Definitions::plan`](crate::Definitions::plan).
    pub fn plan(&self, fit: impl Fn(&PoolEntry, u8, &Socket) -> bool) -> Plan {
        let mut sockets = Vec::new();
        for (index, socket) in self.indexed_sockets() {
            let fitting = self.pool.iter().filter(|entry| fit(entry, index, socket));
            let pool = fitting.map(|entry| Weighted {
                template: entry.template.clone(),
                weight: entry.weight,
            });
            sockets.push(SocketPlan {
                offset_ms: socket.offset_seconds.ms(),
                pool: pool.collect(),
            });
        }
        Plan {
            timing: self.tide.timing(),
            sockets,
            pacing: self.pacing(),
        }
    }

    pub(crate) fn pacing(&self) -> Pacing {
        let mut pacing = Pacing {
            repeats: self.repeats,
            ..Pacing::default()
        };
        for entry in &self.pool {
            let pace = Pace {
                from_cycle: entry.from_cycle,
                unique: entry.unique,
                rest_cycles: entry.rest_cycles,
            };
            if !is_default(&pace) {
                pacing.lands.insert(entry.template.clone(), pace);
            }
        }
        pacing
    }

    /// Each socket with its index. Sockets past [`limits::SOCKETS`] are left out.
    pub(crate) fn indexed_sockets(&self) -> impl Iterator<Item = (u8, &Socket)> {
        (0..).zip(self.sockets.iter().take(limits::SOCKETS))
    }

    /// The kind and the swings of `node`, which is one of
    /// [`LandInstance::nodes`](crate::LandInstance::nodes). It is `None` if its band is not here.
    pub fn node_of(&self, node: &Pick) -> Option<NodeKind<'_>> {
        Some(self.bands.get(node.band as usize)?.node_of(node))
    }

    /// Whether one of the bands has this id.
    pub(crate) fn has_band(&self, id: &str) -> bool {
        self.bands.iter().any(|band| band.id == id)
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn default_tile_pixels() -> u32 {
    32
}

fn is_default_tile_pixels(pixels: &u32) -> bool {
    *pixels == default_tile_pixels()
}

fn default_budget_mb() -> u32 {
    64
}

/// A length of time in seconds, as the config states it. Play rounds it to whole milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub struct Seconds(pub f64);

impl Seconds {
    /// This length in whole milliseconds, as play uses it.
    pub fn ms(self) -> u64 {
        (self.0 * 1000.0).round() as u64
    }
}

impl Serialize for Seconds {
    /// Whole seconds stay whole when a tool rewrites the file.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 {
            serializer.serialize_i64(whole)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

/// How often a land comes to each socket, and how long each part of its visit lasts.
///
/// A land starts to load, docks, closes to players, and is then evicted. The window and the grace
/// together must be shorter than the period.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Tide {
    /// The time from one land's docking to the next one's, at the same socket.
    pub period_seconds: Seconds,
    /// How long a docked land is open to players.
    pub window_seconds: Seconds,
    /// How long a land stays after it closes, before it is removed.
    pub eviction_grace_seconds: Seconds,
    /// How long before a land docks every machine starts to load it. It is at most the period.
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
    /// These lengths in whole milliseconds, as play uses them.
    pub fn timing(&self) -> Timing {
        Timing {
            period_ms: self.period_seconds.ms(),
            window_ms: self.window_seconds.ms(),
            grace_ms: self.eviction_grace_seconds.ms(),
            lead_ms: self.preload_lead_seconds.ms(),
        }
    }
}

/// A place where lands dock, one after another: the end of one of home's piers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Socket {
    /// The direction that the pier points, away from home.
    pub side: Side,
    /// The middle one of the three walkable cells at the pier's end.
    pub anchor: Cell,
    /// The cell of home that players are moved to if they are on the land when it closes.
    pub deposit: Cell,
    /// The time from the start of the world until the first land docks here.
    #[serde(default)]
    pub offset_seconds: Seconds,
}

impl Socket {
    /// A socket whose first land docks as the world starts.
    pub fn new(side: Side, anchor: Cell, deposit: Cell) -> Self {
        Self {
            side,
            anchor,
            deposit,
            offset_seconds: Seconds::default(),
        }
    }

    /// The side on which a land needs a dock to meet this pier: west for a pier that points east.
    pub fn dock_side(&self) -> Side {
        self.side.opposite()
    }

    /// Whether `land` has a dock that faces this pier. To also respect a pool entry's `sockets`
    /// list, call [`PoolEntry::fits`].
    pub fn fits(&self, land: &Cells) -> bool {
        self.offset_of(land).is_some()
    }

    /// What to add to a cell of `land` to get its world cell when it is docked here, if it has a
    /// dock that faces this pier.
    pub fn offset_of(&self, land: &Cells) -> Option<Cell> {
        let dock = land.dock(self.dock_side())?;
        let past_the_pier = self.anchor.toward(self.side);
        Some(past_the_pier - dock.cell)
    }
}

/// One land that may come, how likely it is, and where and when it may dock.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct PoolEntry {
    /// The land's id, which is the name of its folder.
    pub template: TemplateId,
    /// The chance that this land comes to a socket, relative to the other lands that fit it.
    pub weight: u32,
    /// The indices of the sockets that the land may dock at. `None` allows all that it fits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sockets: Option<Vec<u8>>,
    /// The land comes to a socket only once that has had this many dockings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_cycle: u32,
    /// Whether the land is never at two piers at once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unique: bool,
    /// How many cycles the land stays away from every pier after the one in which it came. Any rest
    /// makes it unique too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rest_cycles: u32,
}

impl PoolEntry {
    /// An entry that lets `template` dock at every socket that it fits.
    pub fn new(template: TemplateId, weight: u32) -> Self {
        Self {
            template,
            weight,
            sockets: None,
            from_cycle: 0,
            unique: false,
            rest_cycles: 0,
        }
    }

    /// Whether the tide may bring this entry to `socket`, which is at `index` in the config: the
    /// entry allows it, and `land`, the template's cells, has a dock that faces it.
    pub fn fits(&self, index: u8, socket: &Socket, land: &Cells) -> bool {
        self.allows(index) && socket.fits(land)
    }

    /// Whether the entry's `sockets` list, if it has one, includes the socket at this index.
    pub fn allows(&self, socket: u8) -> bool {
        match &self.sockets {
            Some(allowed) => allowed.contains(&socket),
            None => true,
        }
    }
}
