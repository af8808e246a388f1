//! `lands new`: a land from the starter art, or a true copy of another.

use crate::{
    Error, Island, Pipeline, files,
    formats::catalog::Catalog,
    scaffold::{self, Ids},
    worker::inspect::Task,
};
use driftlands::{
    rules::{
        Cell, Finding, Side, Sources, TemplateId,
        defs::{self, Config, LandSource, PoolEntry, Template, paths},
    },
    tooling::{self, LAND_TAG},
};
use fyrox::core::uuid::Uuid;
use std::{fs, path::Path};

/// Nodes and scatter of each band on a new land.
const STARTER_COUNTS: (u32, u32) = (2, 4);

/// A land that was just made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Created {
    /// The sockets that it docks at. With none, it is not in the pool.
    pub sockets: Vec<u8>,
    /// A line for each thing that an import proposed, kept or dropped, and why the land fits nowhere if so.
    pub notes: Vec<String>,
}

impl Pipeline<'_> {
    /// Makes a small land with fresh ids, ready to paint, and adds it to the pool where it fits.
    ///
    /// # Errors
    /// If `id` is not a free and valid id, the config cannot be read or a file cannot be written.
    pub fn new_land(&mut self, id: &str) -> Result<Created, Error> {
        let (config, _) = self.read_sources()?;
        create_land(self, id, false, |folder| {
            let (mut art, mut template) = (driftlands_art::starter(), Template::new(id));
            let ids = Ids(Uuid::new_v4());
            recolour(&mut art.atlas.rgba, id);
            let mut layers = scaffold::write_art(folder, ids, &art, false)?;
            // The art has bands of its own. A project with more shares out the last one's cells.
            let own = art.candidates.len();
            art.candidates.truncate(config.bands.len());
            let candidates = config.bands.iter().enumerate().map(|(index, band)| {
                let sharers = (own - 1..config.bands.len()).len();
                let (skip, step) = if index < own - 1 {
                    (0, 1)
                } else {
                    (index + 1 - own, sharers)
                };
                let cells: Vec<_> = art.candidates[index.min(own - 1)]
                    .1
                    .iter()
                    .skip(skip)
                    .step_by(step)
                    .map(|&(x, y)| Cell::new(x, y))
                    .collect();
                template
                    .node_counts
                    .insert(band.id.clone(), STARTER_COUNTS.0.min(cells.len() as u32));
                template
                    .scatter_counts
                    .insert(band.id.clone(), STARTER_COUNTS.1);
                (band.id.as_str(), cells)
            });
            let cells = |cells: &[driftlands_art::Cell]| {
                cells
                    .iter()
                    .map(|&(x, y)| Cell::new(x, y))
                    .collect::<Vec<_>>()
            };
            layers.extend(scaffold::marker_layers(
                &candidates.collect::<Vec<_>>(),
                &cells(&art.spawns),
                &cells(&art.docks),
            ));
            scaffold::write_prefab(&folder.join("land.rgs"), ids, LAND_TAG, &layers)?;
            Ok(template)
        })
    }

    /// Copies the land `from`, with fresh ids and an atlas of its own, and adds it to the pool where it fits.
    ///
    /// # Errors
    /// As [`new_land`](Self::new_land), and if `from` cannot be read.
    pub fn duplicate(&mut self, from: &str, id: &str) -> Result<Created, Error> {
        let (config, sources) = self.read_sources()?;
        let original = Island::named(from, &sources)?;
        if original == Island::Home {
            return Err(Error::Refused(
                "Home is not a land, and cannot be copied as one.".into(),
            ));
        }
        let mut template: Template = tooling::read_definition(&self.root, &paths::template(from))?;
        template.key = Template::new(id).key;
        let (catalog, _) = Catalog::scan(&self.root);
        let prefix = original.folder() + "/";
        let mut own: Vec<_> = catalog
            .for_island(&original)
            .into_iter()
            .filter(|(_, file)| file.starts_with(&prefix))
            .map(|(id, _)| id)
            .collect();
        self.inspect(
            vec![original.clone()],
            Task::Build,
            (&config.bands, &catalog),
            |_, inspection| {
                own.extend(
                    inspection
                        .measure
                        .ok_or(Error::Findings(inspection.findings))?
                        .embedded
                        .into_keys(),
                );
                Ok(())
            },
        )?;
        let (root, ids) = (self.root.clone(), Ids(Uuid::new_v4()));
        create_land(self, id, false, |folder| {
            for file in files::walk(&root, &original.folder()) {
                let mut bytes = fs::read(root.join(&file)).map_err(Error::file(&file))?;
                for old in &own {
                    // Fyrox writes an id as text, or in a binary file as its bytes.
                    let new = ids.of(&old.to_string());
                    replace(
                        &mut bytes,
                        old.to_string().as_bytes(),
                        new.to_string().as_bytes(),
                    );
                    replace(&mut bytes, old.as_bytes(), new.as_bytes());
                }
                files::write(&folder.join(&file[prefix.len()..]), &bytes)?;
            }
            Ok(template)
        })
    }

    /// `fitted` are the sockets at which the land that it replaces fitted.
    fn join_pool(&mut self, id: &str, fitted: &[u8]) -> Result<Created, Error> {
        let findings: Vec<_> = self
            .export(&[id.to_owned()], true)?
            .into_iter()
            .flat_map(|done| done.findings)
            .collect();
        if !findings.is_empty() {
            return Err(Error::Findings(findings));
        }
        let (mut config, sources) = self.read_sources()?;
        let mut sockets = fitting_sockets(&config, &sources, &id.into());
        let unfit = sockets.is_empty().then(|| why_unfit(&config, &sources, id));
        let (before, everywhere) = (config.pool.clone(), config.sockets.len());
        let entry = before.iter().find(|entry| *entry.template == *id);
        let allows = |socket: &u8| {
            entry.is_some_and(|entry| {
                entry
                    .sockets
                    .as_ref()
                    .is_none_or(|list| list.contains(socket))
            })
        };
        // A land that was kept from sockets where it fitted was kept from them on purpose. Any other goes where it fits.
        if !fitted.iter().all(allows) {
            sockets.retain(allows);
        }
        if entry.is_some() && sockets.is_empty() {
            let why = unfit
                .unwrap_or_else(|| "It fits only sockets that its pool entry leaves out.".into());
            return Err(Error::Refused(format!(
                "`{id}` is unchanged, because it would leave the pool. {why}"
            )));
        }
        if entry.is_none() && !sockets.is_empty() {
            config.pool.push(PoolEntry::new(id.into(), 1));
        }
        for entry in config
            .pool
            .iter_mut()
            .filter(|entry| *entry.template == *id)
        {
            entry.sockets = (sockets.len() < everywhere).then(|| sockets.clone());
        }
        if config.pool != before {
            files::write(
                &self.root.join(paths::CONFIG),
                defs::to_json(&config).as_bytes(),
            )?;
        }
        Ok(Created {
            sockets,
            notes: Vec::from_iter(unfit),
        })
    }
}

/// Has `write` fill a folder that then becomes the land `id`. It may `replace` one. A failure changes nothing.
pub(crate) fn create_land(
    pipeline: &mut Pipeline,
    id: &str,
    replace: bool,
    write: impl FnOnce(&Path) -> Result<Template, Error>,
) -> Result<Created, Error> {
    let (lands, folder) = (
        pipeline.root.join(paths::LANDS),
        pipeline.root.join(paths::folder(id)),
    );
    let taken = || {
        (folder.exists() && !replace).then(|| {
            format!(
                "There is a land `{id}` already, in {}. Choose another id.",
                paths::folder(id)
            )
        })
    };
    let reserved =
        || (id == "home").then(|| "`home` names the home island. Choose another id.".to_owned());
    if let Some(problem) = defs::id_problem(id).or_else(taken).or_else(reserved) {
        return Err(Error::Refused(problem));
    }
    let (config, sources) = pipeline.read_sources()?;
    let fitted = fitting_sockets(&config, &sources, &id.into());
    fs::create_dir_all(&lands).map_err(Error::file(&lands))?;
    let draft = tempfile::Builder::new()
        .prefix(".new")
        .tempdir_in(&lands)
        .map_err(Error::file(&lands))?;
    let template = write(&draft.path().join(id))?;
    files::write(
        &draft.path().join(id).join("template.json"),
        defs::to_json(&template).as_bytes(),
    )?;
    if !pipeline
        .root
        .join(scaffold::MARKERS)
        .join("tiles.tileset")
        .exists()
    {
        scaffold::write_markers(&pipeline.root)?;
    }
    let old = draft.path().join(".old");
    replace
        .then(|| fs::rename(&folder, &old))
        .transpose()
        .map_err(Error::file(&folder))?;
    let placed = fs::rename(draft.path().join(id), &folder).map_err(Error::file(&folder));
    placed
        .and_then(|()| pipeline.join_pool(id, &fitted))
        .inspect_err(|_| _ = (fs::remove_dir_all(&folder), fs::rename(&old, &folder)))
}

fn why_unfit(config: &Config, sources: &Sources, id: &str) -> String {
    let cells = sources.lands.get(id).and_then(|land| land.cells.as_ref());
    let sides = Side::ALL.into_iter().filter(|side| {
        config
            .sockets
            .iter()
            .any(|socket| socket.side.opposite() == *side)
    });
    if sides
        .clone()
        .any(|side| cells.is_some_and(|cells| cells.dock(side).is_some()))
    {
        return "At every socket it would cover home or another land. Draw nothing beyond its docks, or lengthen a pier.".into();
    }
    let sides: Vec<_> = sides.map(|side| side.to_string()).collect();
    format!(
        "No dock of it faces a pier. Give it one on its {} side.",
        sides.join(" or ")
    )
}

/// The sockets at which `id` has a dock and overlaps nothing, itself at another of them included.
pub(crate) fn fitting_sockets(config: &Config, sources: &Sources, id: &TemplateId) -> Vec<u8> {
    let cells = sources
        .lands
        .get(id)
        .and_then(|land: &LandSource| land.cells.as_ref());
    let mut trial = sources.clone();
    let mut overlaps = |sockets: &[u8]| {
        let mut entry = PoolEntry::new(id.clone(), 1);
        entry.sockets = Some(sockets.to_vec());
        let mut config = config.clone();
        config.pool.retain(|entry| entry.template != *id);
        // First, because an overlap with a socket is reported once, against its first land that is in the way.
        config.pool.insert(0, entry);
        trial.config = Some(config);
        let names_it = |finding: &Finding| {
            finding.rule == "world.overlap" && finding.message.contains(&format!("`{id}`"))
        };
        trial.findings().iter().any(names_it)
    };
    let mut sockets = Vec::new();
    for (index, socket) in (0..=u8::MAX).zip(&config.sockets) {
        if cells.is_some_and(|cells| cells.dock(socket.side.opposite()).is_some())
            && !overlaps(&[&sockets[..], &[index]].concat())
        {
            sockets.push(index);
        }
    }
    sockets
}

fn replace(bytes: &mut [u8], old: &[u8], new: &[u8]) {
    let mut from = 0;
    while let Some(found) = bytes[from..]
        .windows(old.len())
        .position(|window| window[0] == old[0] && window == old)
    {
        from += found + old.len();
        bytes[from - old.len()..from].copy_from_slice(new);
    }
}

/// Gives the greenery a shade that follows from `id`, so that new lands can be told apart.
fn recolour(rgba: &mut [u8], id: &str) {
    let shifts = blake3::hash(id.as_bytes())
        .as_bytes()
        .map(|byte| (byte % 61) as i8 - 30);
    for pixel in rgba
        .chunks_exact_mut(4)
        .filter(|pixel| pixel[1] > pixel[0].max(pixel[2]).saturating_add(20))
    {
        pixel[..3]
            .iter_mut()
            .zip([shifts[0], shifts[1] / 3, shifts[2]])
            .for_each(|(channel, shift)| *channel = channel.saturating_add_signed(shift));
    }
}
