//! All that an import knows of the project.

use super::edits::Edits;
use crate::{
    Error, Island,
    checks::atlas::{MAX_HOME_SIDE, MAX_LAND_SIDE},
    commands::runner::Runner,
    formats::import_record::{Likeness, Record},
    progress::CancelFlag,
    scaffold::Ids,
};
use driftlands::rules::{
    Sources,
    defs::{self, Cells, Config, Object},
};
use driftlands_import::{ImportOptions, ImportedIsland, KindNames, Previous, Request, is_ldtk};
use driftlands_project as project;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

/// It owns all of it, because the work runs on another thread.
pub struct Context {
    pub root: PathBuf,
    pub map: PathBuf,
    pub island: Island,
    pub config: Config,
    pub sources: Sources,
    /// Whether the island was made by an earlier import.
    pub is_update: bool,
    /// How the map compares with that of the earlier import, if there was one.
    pub likeness: Likeness,
    /// That of the last import, with the options of this one.
    pub record: Record,
    /// Those of the project's other imported islands.
    pub other_records: Vec<Record>,
    pub edits: Edits,
    pub kinds_with_prefabs: Vec<String>,
}

impl Context {
    /// It has no `edits` yet.
    pub fn read(
        runner: &Runner,
        map: &Path,
        island: &Island,
        options: &ImportOptions,
    ) -> Result<Self, Error> {
        let root = runner.root.clone();
        let (config, sources) = runner.read_sources()?;
        let last = match island {
            Island::Land(id) if defs::id_problem(id).is_some() => None,
            _ => Record::read(&root, island)?,
        };
        let is_update = last.is_some();
        let likeness = match &last {
            Some(last) => last.compare(&root, map, options.level.as_deref()),
            None => Likeness::Same,
        };
        let mut record = last.unwrap_or_else(Record::new);
        if likeness == Likeness::Different {
            // They name the layers and tiles of the other map.
            record.options = ImportOptions::default();
        }
        record.options = options.or(&record.options);
        if !is_ldtk(map) {
            record.options.level = None;
        }
        let mut other_records = Vec::new();
        for other in Island::all(&sources)
            .iter()
            .filter(|other| *other != island)
        {
            // `lands check` names a record that cannot be read.
            other_records.extend(Record::read(&root, other).unwrap_or_default());
        }
        let context = Self {
            map: map.to_owned(),
            island: island.clone(),
            config,
            sources,
            is_update,
            likeness,
            record,
            other_records,
            edits: Edits::default(),
            kinds_with_prefabs: project::kinds(&root),
            root,
        };
        if options.level.is_some() && !is_ldtk(map) {
            return Err(context.refusal("--level is for a .ldtk project, and it is none"));
        }
        Ok(context)
    }

    /// Makes the island from the map.
    pub fn convert(&self, cancel: &CancelFlag) -> Result<ImportedIsland, Error> {
        if self.likeness != Likeness::Different {
            let imported = self.convert_with_ids(&self.record.objects, cancel)?;
            if self.likeness == Likeness::Same || self.has_the_old_objects(&imported) {
                return Ok(imported);
            }
        }
        // Every map of Tiled numbers its objects from 1, and a save would take the new for the old.
        self.convert_with_ids(&BTreeMap::new(), cancel)
    }

    /// Whether at least half of the objects that took an old one's id are of its kind, and in its place.
    fn has_the_old_objects(&self, imported: &ImportedIsland) -> bool {
        let mut old_objects = BTreeMap::new();
        for object in self.previous_objects() {
            old_objects.insert(&object.id, object);
        }
        let mut with_old_id = 0;
        let mut unchanged = 0;
        for object in &imported.objects {
            if let Some(old) = old_objects.get(&object.id) {
                with_old_id += 1;
                unchanged += usize::from(old.kind == object.kind && old.cell == object.cell);
            }
        }
        2 * unchanged >= with_old_id
    }

    /// Refuses an island that would bring the project a kind that no prefab can be named after.
    pub fn check_new_kinds(&self, imported: &ImportedIsland) -> Result<(), Error> {
        for Object { kind, .. } in &imported.objects {
            if defs::reserved_name_problem(kind).is_some()
                && !self.kinds_with_prefabs.contains(kind)
                && !self.previous_objects().iter().any(|old| old.kind == *kind)
            {
                return Err(self.refusal(&format!(
                    "it has an object of the kind `{kind}`, a name that Windows reserves. Give that another class"
                )));
            }
        }
        Ok(())
    }

    /// The objects that were added in the editor.
    pub fn added_objects(&self) -> Vec<Object> {
        let ids = BTreeSet::from_iter(self.edits.own_object_ids(&self.record));
        let objects = self.previous_objects().iter();
        objects.filter(|it| ids.contains(&it.id)).cloned().collect()
    }

    fn kind_names(&self) -> KindNames {
        let mut names = KindNames::default();
        for record in &self.other_records {
            names.others.extend(record.kinds.clone());
        }
        if !self.is_update || self.likeness == Likeness::Different {
            return names;
        }
        names.own.clone_from(&self.record.kinds);
        names.kept.clone_from(&self.record.kept_kinds);
        // Objects with no names of kinds are those of release 0.1.0.
        if self.record.kinds.is_empty() {
            let imported = BTreeSet::from_iter(self.record.objects.values());
            for object in self.previous_objects() {
                if imported.contains(&object.id) {
                    names.kept.insert(object.kind.clone());
                }
            }
        }
        names
    }

    fn previous_objects(&self) -> &[Object] {
        let cells = match &self.island {
            Island::Home => self.sources.home.as_ref(),
            Island::Land(_) => self.previous_cells(),
        };
        cells.map_or(&[], |cells| &cells.objects)
    }

    /// Each object that `object_ids` has keeps its id. No other gets one that the island has ever had.
    fn convert_with_ids(
        &self,
        object_ids: &BTreeMap<String, String>,
        cancel: &CancelFlag,
    ) -> Result<ImportedIsland, Error> {
        let mut reserved_ids = self.edits.own_object_ids(&self.record);
        reserved_ids.extend(self.record.objects.values().cloned());
        reserved_ids.extend(self.record.retired.iter().cloned());
        let previous = Previous {
            cells: self.previous_cells(),
            is_of_another_map: self.likeness == Likeness::Different,
            object_ids,
            reserved_ids,
            kept_tiles: &self.edits.tiles,
            has_own_layer: &|name| self.edits.has_own_layer(name, Ids(self.record.ids)),
        };
        let is_home = self.island == Island::Home;
        Ok(driftlands_import::convert(&Request {
            map: &self.map,
            options: &self.record.options,
            is_home,
            config: &self.config,
            sources: &self.sources,
            kinds_with_prefabs: &self.kinds_with_prefabs,
            kind_names: &self.kind_names(),
            max_atlas_pixels: if is_home {
                MAX_HOME_SIDE
            } else {
                MAX_LAND_SIDE
            },
            previous: self.is_update.then_some(previous),
            is_cancelled: &|| cancel.check().is_err(),
        })?)
    }

    fn previous_cells(&self) -> Option<&Cells> {
        match &self.island {
            Island::Land(id) => self.sources.lands.get(id)?.cells.as_ref(),
            Island::Home => None,
        }
    }

    /// `cause` is a clause, such as "its tiles have no size".
    pub fn refusal(&self, cause: &str) -> Error {
        driftlands_import::Error::refusal(&self.map, cause).into()
    }
}
