//! A project's definitions: `land-dock.json`, and the `template.json` and `cells.json` of each land.

mod cells;
mod config;
mod json;
pub mod paths;
mod template;

#[doc(hidden)]
pub use crate::validate::id_problem;
pub use cells::{Cells, Dock};
pub use config::{Band, Config, PoolEntry, Seconds, Socket, Tide};
#[doc(hidden)]
pub use json::{parse, to_json};
pub use template::{Enemies, EnemyKind, Template, Traversal};

use crate::{
    Cell, Finding, Point, TemplateId, limits,
    mask::bounds,
    protocol::ContentHashes,
    tide::{Plan, Schedule, SocketPlan, Weighted},
    validate,
};
use std::collections::BTreeMap;

/// The version of the definition files that this build writes, and the newest that it reads.
pub const VERSION: u32 = 1;

/// One template's files, as far as they could be read.
#[derive(Clone, Debug, Default)]
pub struct LandSource {
    /// Its `template.json`.
    pub template: Option<Template>,
    /// Its `cells.json`.
    pub cells: Option<Cells>,
}

/// A project's definitions before validation. What could not be read is `None`; whoever read the
/// files holds the finding that says why, and validation judges the rest.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// `land-dock.json`.
    pub config: Option<Config>,
    /// Home's `cells.json`.
    pub home: Option<Cells>,
    /// Every template.
    pub lands: BTreeMap<TemplateId, LandSource>,
}

impl Sources {
    /// Every finding of the rules that need only the definitions.
    pub fn findings(&self) -> Vec<Finding> {
        validate::all(self)
    }

    /// The definitions, if all files were read and no rule fails.
    ///
    /// # Errors
    /// All findings, of which there are none if the only trouble is a file that was not read.
    pub fn validate(self) -> Result<Definitions, Vec<Finding>> {
        let findings = self.findings();
        let lands = self.lands.into_iter().map(|(id, land)| {
            Some((
                id,
                LandDefinition {
                    template: land.template?,
                    cells: land.cells?,
                },
            ))
        });
        match (self.config, self.home, lands.collect()) {
            (Some(config), Some(home), Some(lands)) if !findings.iter().any(Finding::is_error) => {
                let extent = extent(&config, &home, &lands);
                Ok(Definitions {
                    config,
                    home,
                    lands,
                    extent,
                })
            }
            _ => Err(findings),
        }
    }
}

/// One template's definition.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LandDefinition {
    /// Counts, enemies and traversal.
    pub template: Template,
    /// What was exported from the prefab.
    pub cells: Cells,
}

/// Definitions that passed validation. They are always resident.
#[derive(Clone, Debug)]
pub struct Definitions {
    config: Config,
    home: Cells,
    lands: BTreeMap<TemplateId, LandDefinition>,
    extent: (Cell, Cell),
}

fn extent(
    config: &Config,
    home: &Cells,
    lands: &BTreeMap<TemplateId, LandDefinition>,
) -> (Cell, Cell) {
    let docked = config.sockets.iter().flat_map(|socket| {
        lands
            .values()
            .filter_map(|land| Some((&land.cells, socket.offset_of(&land.cells)?)))
    });
    let places = docked.chain([(home, Cell::default())]);
    bounds(places.flat_map(|(cells, offset)| {
        [
            cells.walkable.low() + offset,
            cells.walkable.high() + offset,
        ]
    }))
    .unwrap_or_default()
}

impl Definitions {
    /// `land-dock.json`.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Home's cells.
    pub fn home(&self) -> &Cells {
        &self.home
    }

    /// One template.
    pub fn land(&self, template: &str) -> Option<&LandDefinition> {
        self.lands.get(template)
    }

    /// Every template, pooled or not, by id.
    pub fn lands(&self) -> impl Iterator<Item = (&TemplateId, &LandDefinition)> {
        self.lands.iter()
    }

    /// How far the cells of `template` move when it docks at `socket`, if it has a dock for it.
    pub fn offset(&self, template: &str, socket: u8) -> Option<Cell> {
        self.config
            .sockets
            .get(usize::from(socket))?
            .offset_of(&self.land(template)?.cells)
    }

    /// The pools and timings that the config asks for.
    pub fn plan(&self) -> Plan {
        let sockets = self.config.sockets.iter().zip(0..).map(|(socket, index)| {
            let fits = |entry: &&PoolEntry| {
                entry.allows(index) && self.offset(&entry.template, index).is_some()
            };
            let pool = self.config.pool.iter().filter(fits);
            SocketPlan {
                offset_ms: socket.offset_seconds.ms(),
                pool: pool
                    .map(|entry| Weighted {
                        template: entry.template.clone(),
                        weight: entry.weight,
                    })
                    .collect(),
            }
        });
        Plan {
            timing: self.config.tide.timing(),
            sockets: sockets.collect(),
        }
    }

    /// The same definitions, to be edited and validated again.
    pub fn to_sources(&self) -> Sources {
        let lands = self.lands.iter().map(|(id, land)| {
            (
                id.clone(),
                LandSource {
                    template: Some(land.template.clone()),
                    cells: Some(land.cells.clone()),
                },
            )
        });
        Sources {
            config: Some(self.config.clone()),
            home: Some(self.home.clone()),
            lands: lands.collect(),
        }
    }

    /// Whether `point` is within the rectangle around home and every place where a land can lie.
    pub(crate) fn is_in_world(&self, point: Point) -> bool {
        let (cell, (low, high)) = (point.cell(), self.extent);
        point.is_finite()
            && (low.x..=high.x).contains(&cell.x)
            && (low.y..=high.y).contains(&cell.y)
    }

    /// Whether `schedule`, which came from a host or a save, is sound and draws only lands that fit.
    pub(crate) fn can_play(&self, schedule: &Schedule) -> bool {
        let fits = |(socket, plan): (u8, &SocketPlan)| {
            plan.pool
                .iter()
                .all(|entry| self.offset(&entry.template, socket).is_some())
        };
        schedule.is_sound(limits::SOCKETS) && (0..).zip(&schedule.plan().sockets).all(fits)
    }

    /// Hashes of all that machines must agree on. Art, and how a file is formatted, do not count.
    pub(crate) fn hashes(&self) -> ContentHashes {
        let templates = self
            .lands
            .iter()
            .map(|(id, land)| (id.clone(), hash(&(&land.template, land.cells.gameplay()))));
        ContentHashes {
            config: hash(&self.config),
            home: hash(&self.home.gameplay()),
            templates: templates.collect(),
        }
    }
}

/// The first 64 bits of the BLAKE3 hash of `value`'s wire form.
pub(crate) fn hash(value: &impl serde::Serialize) -> u64 {
    let digest = blake3::hash(&crate::protocol::encode(value));
    u64::from_be_bytes(
        *digest
            .as_bytes()
            .first_chunk()
            .expect("a digest has 32 bytes"),
    )
}
