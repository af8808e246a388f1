//! [`Following`]: how an island's art stands to its sheet, and what would bring it in step.

use super::{
    ATLAS_FILE, Art, TILE_SET_FILE, Writes, file_of, id_of,
    layers::Layers,
    read,
    record::{self, Link, Record, digest},
    tile_set, unusable,
};
use crate::{Error, Island, scaffold, sheet_file, terrains};
use driftlands::rules::defs::{self, Config, paths};
use driftlands_project as project;
use driftlands_terrain::{FILE_NAME, Tile, biome};
use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

/// How an island's copy of a sheet compares with the sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SheetState {
    /// The island follows no sheet.
    Unshared,
    /// They are the same.
    InStep,
    /// The sheet has changed, and the copy has not.
    Behind,
    /// The copy has changed, and the sheet has not.
    OwnCopy,
    /// Each has changed in its own way.
    BothChanged,
    /// The sheet cannot be read, for this reason.
    Unreadable(String),
}

/// How an island's art stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ArtStatus {
    /// The picture of the sheet that it follows, from the project's folder.
    pub sheet: Option<String>,
    /// How its copy compares with that.
    pub state: SheetState,
    /// Whether its tile set or its painted stamps have yet to follow its own picture and terrains.
    pub is_stale: bool,
}

impl ArtStatus {
    /// That of `island` of the project in `root`. It is `None` if the island has no `terrain.json`.
    ///
    /// # Errors
    /// If one of the island's files cannot be used.
    pub fn of(root: &Path, island: &Island) -> Result<Option<Self>, Error> {
        let Some(following) = Following::read(root, island)? else {
            return Ok(None);
        };
        Ok(Some(Self {
            is_stale: !following.mend(root, &following.own)?.is_empty(),
            sheet: following.link().map(|link| link.picture.clone()),
            state: following.state,
        }))
    }

    /// Whether [`Pipeline::follow_art`](crate::Pipeline::follow_art) would change the island unasked.
    pub fn has_to_follow(&self) -> bool {
        self.is_stale || self.state == SheetState::Behind
    }
}

pub struct Following {
    pub island: Island,
    pub own: Art,
    /// The sheet's, if it follows one that can be read.
    pub sheet: Option<Art>,
    pub state: SheetState,
    record: Option<Record>,
}

impl Following {
    /// It is `None` if the island has no `terrain.json`.
    pub fn read(root: &Path, island: &Island) -> Result<Option<Self>, Error> {
        let Some(own) = Art::of_island(root, island)? else {
            return Ok(None);
        };
        let record = Record::read(root, island)?;
        let link = record.as_ref().and_then(|record| record.sheet.as_ref());
        let (state, sheet) = match link.map(|link| (link, read_sheet(root, &link.picture))) {
            None => (SheetState::Unshared, None),
            Some((_, Err(error))) => (SheetState::Unreadable(error.to_string()), None),
            Some((link, Ok(sheet))) => (compare(&own, &sheet, link), Some(sheet)),
        };
        Ok(Some(Self {
            island: island.clone(),
            own,
            sheet,
            state,
            record,
        }))
    }

    pub fn link(&self) -> Option<&Link> {
        self.record.as_ref()?.sheet.as_ref()
    }

    /// The files that give the island `art`, which is its own or a sheet's, and `link`.
    pub fn take(&self, root: &Path, art: &Art, link: Option<Link>) -> Result<Writes, Error> {
        let mut writes = self.mend(root, art)?;
        if art.atlas != self.own.atlas {
            writes.push((file_of(&self.island, ATLAS_FILE), scaffold::png(&art.atlas)));
        }
        if art.terrains != self.own.terrains {
            let json = defs::to_json(&*art.terrains);
            writes.push((file_of(&self.island, FILE_NAME), json.into_bytes()));
        }
        let record = Record::new(art, link);
        if self.record.as_ref() != Some(&record) {
            writes.push((file_of(&self.island, record::FILE), record.to_bytes()));
        }
        Ok(writes)
    }

    /// The tile set and the prefab as they must be for `art`, unless they are so already.
    fn mend(&self, root: &Path, art: &Art) -> Result<Writes, Error> {
        let island = &self.island;
        let last = self.record.as_ref().map(Record::terrains).transpose()?;
        let file = file_of(island, TILE_SET_FILE);
        let (bytes, id) = (read(root, &file)?, id_of(root, &file)?);
        let follow = |painted: &HashSet<Tile>| {
            let last = self.record.as_ref().zip(last.as_ref());
            tile_set::follow(&bytes, id, art, last, painted).map_err(unusable(&file))
        };
        let mut tile_set = follow(&HashSet::new())?;
        let mut writes = Writes::new();
        let old = last.as_ref().unwrap_or(&self.own.terrains);
        // The prefab is slow to read, and most checks find nothing to do.
        if *old != art.terrains || (last.is_none() && tile_set.is_some()) {
            let mut layers = Layers::read(root, island)?;
            let tiles = layers.tiles(old);
            if last.is_none() {
                tile_set = follow(&tiles.all().map(|(_, _, tile)| tile).collect())?;
            }
            let seed = terrains::seed_of(&island.to_string());
            let changes = biome::revise(&tiles, old, &art.terrains, seed);
            if !changes.is_empty() || old.layers != art.terrains.layers {
                let changes = changes.iter().map(|it| (it.0.as_str(), it.1, it.2));
                layers.paint(&art.terrains, changes)?;
                writes.push((layers.file.clone(), layers.to_bytes()?));
            }
        }
        writes.extend(tile_set.map(|bytes| (file, bytes)));
        Ok(writes)
    }
}

/// The files that the art of `island` follows: its own picture and terrains, and those of its sheet.
pub fn art_sources(root: &Path, island: &Island) -> Vec<PathBuf> {
    let mut files = Vec::from([ATLAS_FILE, FILE_NAME].map(|name| root.join(file_of(island, name))));
    if let Some(picture) = record::followed_sheet(root, island) {
        let picture = root.join(picture);
        files.extend([picture.with_file_name(FILE_NAME), picture]);
    }
    files
}

/// What a land that follows the sheet `picture` must have.
pub fn read_sheet(root: &Path, picture: &str) -> Result<Art, Error> {
    let config: Config = project::read_definition(root, paths::CONFIG)?;
    let (atlas, terrains) = sheet_file::read_sheet(&root.join(picture), &config)?;
    Ok(Art { atlas, terrains })
}

fn compare(own: &Art, sheet: &Art, link: &Link) -> SheetState {
    if own == sheet {
        SheetState::InStep
    } else if digest(own) == link.copied {
        SheetState::Behind
    } else if digest(sheet) == link.copied {
        SheetState::OwnCopy
    } else {
        SheetState::BothChanged
    }
}
