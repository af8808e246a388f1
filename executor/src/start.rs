//! Starting a session: who plays, and in which world.

use crate::{Lands, args::Args, game::Beachcombing};
use directories::ProjectDirs;
use driftlands::{
    SaveFile,
    net::Identity,
    rules::{Finding, HostOptions, PlayerId},
};
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// The saved world if there is one, and a new one if not.
    Continue,
    NewWorld,
}

/// A session that has begun.
#[derive(Debug)]
pub struct Started {
    pub role: &'static str,
    /// Who plays on this machine.
    pub player: Option<PlayerId>,
    pub warning: Option<String>,
}

fn in_data_folder(args: &Args, name: &str) -> Option<PathBuf> {
    ProjectDirs::from("", "", "driftlands").filter(|_| !args.headless).map(|folders| folders.data_dir().join(name))
}

/// Where the world is saved, if it is.
pub fn save_path(args: &Args) -> Option<PathBuf> {
    args.save.clone().or_else(|| in_data_folder(args, "world.save")).filter(|_| args.override_scene.is_none())
}

pub fn begin(lands: &mut Lands, args: &Args, start: &Start) -> Result<Started, Box<Finding>> {
    let identity = args.identity.clone().or_else(|| in_data_folder(args, "identity.json"));
    let identity = identity.map(Identity::open).transpose()?.unwrap_or_else(Identity::random);
    let mut options = HostOptions::new(args.seed.unwrap_or_else(fyrox::rand::random), Some(identity.player()));
    options.speed = args.speed;
    let file = save_path(args)
        .map(|path| if *start == Start::NewWorld { SaveFile::create(path) } else { SaveFile::open(path) })
        .transpose()?;
    let saved_seed = file.as_ref().and_then(|file| Some(file.save()?.seed()));
    let unused_seed = saved_seed.filter(|&saved| args.seed.is_some_and(|asked| asked != saved));
    match file {
        Some(file) => lands.host_saved(Beachcombing::default(), &options, file)?,
        None => lands.host(Beachcombing::default(), &options),
    }
    let warning = unused_seed
        .map(|seed| format!("The saved world continues with its own seed, {seed}. --seed is for a new world."));
    Ok(Started { role: "solo", player: options.player, warning })
}
