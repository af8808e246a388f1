//! `lands follow`, `lands share` and `lands biome`.

mod way_back;

use crate::{
    BiomeChange, Error, Island, SheetState, Transaction,
    art::{
        self, Art, Writes, biome,
        follow::Following,
        record::{self, Link, Record},
    },
    commands::{create::StagedLand, export, runner::Runner},
    files,
    formats::import_record::path_from,
};
use driftlands_project as project;
use driftlands_terrain::{FILE_NAME, definition::Definition};
use std::path::Path;

/// What [`Pipeline::follow_art`](crate::Pipeline::follow_art) does with an island's link to its sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Follow {
    /// It takes the sheet, unless its own copy has been changed.
    KeepingOwnCopy,
    /// It takes the sheet in any case. [`Pipeline::restore_art`](crate::Pipeline::restore_art) takes that back.
    Overwriting,
    /// It keeps the art that it has, and no longer follows the sheet.
    Stopping,
}

/// What a command did to the art of islands.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Followed {
    /// Those whose files were changed.
    pub changed: Vec<Island>,
    /// A sentence for each that could not follow, which says why.
    pub problems: Vec<String>,
}

pub fn follow(runner: &mut Runner, names: &[String], how: Follow) -> Result<Followed, Error> {
    let (_, sources) = runner.read_sources()?;
    let named = names.iter().map(|name| Island::named(name, &sources));
    let mut islands = named.collect::<Result<Vec<_>, _>>()?;
    if islands.is_empty() {
        islands = Island::all(&sources);
    }
    let mut followed = Followed::default();
    for island in islands {
        runner.progress.report_work_on(&island.to_string())?;
        match follow_one(runner, &island, how, &mut followed) {
            Ok(()) => {}
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(error) => followed.problems.push(format!("{island}: {error}")),
        }
    }
    export_all(runner, &followed.changed)?;
    Ok(followed)
}

fn follow_one(
    runner: &mut Runner,
    island: &Island,
    how: Follow,
    followed: &mut Followed,
) -> Result<(), Error> {
    let root = runner.root.clone();
    let Some(following) = Following::read(&root, island)? else {
        return Ok(());
    };
    let is_own = matches!(
        following.state,
        SheetState::OwnCopy | SheetState::BothChanged
    );
    let overwrites = is_own && how == Follow::Overwriting;
    let (art, link) = match (&following.sheet, following.link()) {
        _ if how == Follow::Stopping => (&following.own, None),
        (Some(sheet), Some(link)) if overwrites || !is_own => {
            (sheet, Some(Link::new(&link.picture, sheet)))
        }
        (_, link) => (&following.own, link.cloned()),
    };
    match &following.state {
        _ if how == Follow::Stopping || overwrites => {}
        SheetState::BothChanged => followed.problems.push(format!(
            "{island} keeps its own changed copy of the sheet. To drop that, run `lands follow {island} --overwrite`."
        )),
        SheetState::Unreadable(problem) => {
            (followed.problems).push(format!("{island} cannot follow its sheet. {problem}"));
        }
        _ => {}
    }

    let writes = following.take(&root, art, link)?;
    if writes.iter().any(|(file, _)| !file.ends_with(record::FILE)) || how == Follow::Stopping {
        followed.changed.push(island.clone());
    }
    let mut transaction = Transaction::default();
    if overwrites {
        transaction = way_back::keep(&root, island)?;
    }
    apply(runner, transaction, writes, island)
}

/// Makes the art of `name` that of its sheet, and gives the sheet's picture.
pub fn share(runner: &mut Runner, name: &str) -> Result<(String, Followed), Error> {
    let root = runner.root.clone();
    let (_, sources) = runner.read_sources()?;
    let island = Island::named(name, &sources)?;
    let own = Art::required(&root, &island)?;
    let mut sharing = Vec::new();
    for other in Island::all(&sources) {
        // Another island's damaged art is no reason to stop.
        let read = Following::read(&root, &other);
        sharing.extend(if other == island {
            read?
        } else {
            read.ok().flatten()
        });
    }
    let following = sharing.iter().find(|it| it.island == island);
    let (picture, is_new) = match following.and_then(|it| Some((it, it.link()?))) {
        Some((following, link)) => {
            check_can_replace(&root, following, &link.picture)?;
            (link.picture.clone(), false)
        }
        None => (spare_picture(&root, name), true),
    };

    let terrain_file = Path::new(&picture).with_file_name(FILE_NAME);
    let mut writes = vec![
        (
            picture.clone(),
            art::read(&root, &art::file_of(&island, art::ATLAS_FILE))?,
        ),
        (
            terrain_file.to_string_lossy().replace('\\', "/"),
            art::read(&root, &art::file_of(&island, FILE_NAME))?,
        ),
    ];
    let mut names = Vec::new();
    let mut joined = Vec::new();
    for other in &sharing {
        let joins = is_new && other.link().is_none() && other.own == own;
        if joins {
            writes.extend(other.take(&root, &own, Some(Link::new(&picture, &own)))?);
            joined.push(other.island.clone());
        } else if other.link().is_some_and(|link| link.picture == picture) {
            names.push(other.island.to_string());
        }
    }
    apply(runner, Transaction::default(), writes, &island)?;
    export_all(runner, &joined)?;
    let mut followed = Followed::default();
    if !names.is_empty() {
        followed = follow(runner, &names, Follow::KeepingOwnCopy)?;
    }
    followed.changed.extend(joined);
    Ok((picture, followed))
}

/// Refuses to write a land's copy over the sheet `picture`, if anything of the sheet would be lost.
fn check_can_replace(root: &Path, following: &Following, picture: &str) -> Result<(), Error> {
    let island = &following.island;
    let (SheetState::OwnCopy | SheetState::InStep, Some(sheet)) =
        (&following.state, &following.sheet)
    else {
        return Err(Error::Refused(format!(
            "{picture} has changed since {island} copied it, or cannot be read. Make the change in the sheet."
        )));
    };
    let terrain_file = Path::new(picture).with_file_name(FILE_NAME);
    let declared = project::read_definition::<Definition>(root, &terrain_file.to_string_lossy());
    let is_plain_copy = art::read_picture(root, picture)? == sheet.atlas
        && declared.is_ok_and(|declared| declared == *sheet.terrains);
    if !is_plain_copy {
        return Err(Error::Refused(format!(
            "The copy that {island} has is scaled or rearranged, so it cannot replace {picture}. Make the change in the sheet."
        )));
    }
    Ok(())
}

/// A picture in a folder under `art/` that does not exist yet.
fn spare_picture(root: &Path, name: &str) -> String {
    let mut folder = format!("art/{name}");
    let mut number = 1;
    while root.join(&folder).exists() {
        number += 1;
        folder = format!("art/{name}_{number}");
    }
    format!("{folder}/{name}.png")
}

pub fn change_biome(
    runner: &mut Runner,
    id: &str,
    biome: &str,
    write: bool,
) -> Result<BiomeChange, Error> {
    let (_, sources) = runner.read_sources()?;
    let land = Island::named(id, &sources)?;
    let (change, writes) = biome::plan(&runner.root, &land, &Island::named(biome, &sources)?)?;
    if write {
        let kept = way_back::keep(&runner.root, &land)?;
        apply(runner, kept, writes, &land)?;
        export_all(runner, &[land])?;
    }
    Ok(change)
}

pub fn restore(runner: &mut Runner, name: &str) -> Result<(), Error> {
    let (_, sources) = runner.read_sources()?;
    let island = Island::named(name, &sources)?;
    let transaction = way_back::go_back(&runner.root, &island)?;
    runner.apply(transaction, name)?;
    export_all(runner, &[island])
}

/// Whether [`Pipeline::restore_art`](crate::Pipeline::restore_art) has something to bring back.
pub fn can_restore_art(root: &Path, island: &Island) -> bool {
    way_back::exists(root, island)
}

/// Writes the `art.json` of a new `land`, which has its art. It follows the sheet `picture`, if lands
/// can.
pub fn start_record(root: &Path, land: &StagedLand, picture: Option<&Path>) -> Result<(), Error> {
    let art = Art::required(land.root(), &Island::Land(land.id().into()))?;
    let picture = picture.map(|picture| path_from(root, picture));
    let link = picture.filter(|picture| record::is_sheet(picture));
    let record = Record::new(&art, link.map(|picture| Link::new(&picture, &art)));
    files::write(&land.folder().join(record::FILE), &record.to_bytes())
}

/// As [`start_record`], for a land that has a copy of the art of `biome`, and follows what that does.
pub fn copy_record(root: &Path, land: &StagedLand, biome: &Island) -> Result<(), Error> {
    match Record::read(root, biome)? {
        Some(record) => files::write(&land.folder().join(record::FILE), &record.to_bytes()),
        None => start_record(root, land, None),
    }
}

fn apply(
    runner: &mut Runner,
    mut transaction: Transaction,
    writes: Writes,
    island: &Island,
) -> Result<(), Error> {
    for (file, bytes) in writes {
        transaction.add(file, bytes);
    }
    runner.apply(transaction, &island.to_string())
}

/// Other solid tiles give other cells. An island that cannot be exported has a finding in `check`.
fn export_all(runner: &mut Runner, islands: &[Island]) -> Result<(), Error> {
    if !islands.is_empty() {
        let names = Vec::from_iter(islands.iter().map(Island::to_string));
        export::run(runner, &names, true)?;
    }
    Ok(())
}
