//! Starting a session: who plays, in which world, and with whom.

use crate::{Lands, args::Args, game::Beachcombing, report::say};
use directories::ProjectDirs;
use driftlands::{
    SaveFile,
    net::{Identity, JoinCode, Quic},
    rules::{Finding, HostOptions, PlayerId},
};
use std::{
    net::{Ipv4Addr, SocketAddr, UdpSocket},
    path::PathBuf,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// The saved world if there is one, and a new one if not.
    Continue,
    NewWorld,
    /// As `Continue`, listening at this address.
    Host(String),
    /// An address and a code.
    Join(String, String),
}

impl Start {
    pub fn role(&self) -> &'static str {
        match self {
            Self::Continue | Self::NewWorld => "solo",
            Self::Host(_) => "host",
            Self::Join(..) => "client",
        }
    }
}

/// A session that has begun.
#[derive(Debug, Default)]
pub struct Started {
    /// Who plays on this machine. A dedicated host has no one.
    pub player: Option<PlayerId>,
    /// The address and the code to give to friends.
    pub invitation: Option<String>,
    pub warning: Option<String>,
}

fn in_data_folder(args: &Args, name: &str) -> Option<PathBuf> {
    ProjectDirs::from("", "", "driftlands")
        .filter(|_| !args.headless)
        .map(|folders| folders.data_dir().join(name))
}

/// Where the world is saved, if it is.
pub fn save_path(args: &Args) -> Option<PathBuf> {
    args.save
        .clone()
        .or_else(|| in_data_folder(args, "world.save"))
        .filter(|_| args.override_scene.is_none())
}

pub fn begin(lands: &mut Lands, args: &Args, start: &Start) -> Result<Started, Box<Finding>> {
    let identity = args
        .identity
        .clone()
        .or_else(|| in_data_folder(args, "identity.json"));
    let is_stranger = !identity.as_ref().is_some_and(|file| file.exists())
        && save_path(args).is_some_and(|path| SaveFile::exists(&path));
    let identity = identity
        .map(Identity::open)
        .transpose()?
        .unwrap_or_else(Identity::random);
    let mut started = Started {
        player: Some(identity.player()),
        ..Started::default()
    };
    match start {
        Start::Continue | Start::NewWorld => {
            started.warning = host(lands, args, started.player, *start == Start::NewWorld)?
        }
        Start::Host(address) => {
            let code = JoinCode::random();
            // The menu has nowhere to choose a port, and its invitation shows which it got.
            let any_port = |refusal| {
                if args.host.is_none() {
                    Quic::listen("0.0.0.0:0", &code)
                } else {
                    Err(refusal)
                }
            };
            let (quic, address) = Quic::listen(address, &code).or_else(any_port)?;
            started.player = started.player.filter(|_| args.bot || !args.headless);
            started.warning = host(lands, args, started.player, false)?;
            lands.serve(quic);
            say(&format!("listening on {address}\njoin code {code}"));
            started.invitation =
                (!args.headless).then(|| format!("{} {code}", as_others_see(address)));
        }
        Start::Join(address, code) => {
            let is_hosts_to_set =
                args.seed.is_some() || args.save.is_some() || args.speed != Default::default();
            started.warning = is_hosts_to_set.then(|| {
                "The seed, the speed and the save are the host's; those flags do nothing here."
                    .into()
            });
            lands.join(Quic::connect(address, &JoinCode::typed(code), &identity));
        }
    }
    if is_stranger && started.player.is_some() && matches!(start, Start::Continue | Start::Host(_))
    {
        started.warning.get_or_insert_with(|| {
            "You are new to this world. Earlier loot is kept for the identity file that gathered it.".into()
        });
    }
    Ok(started)
}

/// Gives a warning, if there is one.
fn host(
    lands: &mut Lands,
    args: &Args,
    player: Option<PlayerId>,
    new: bool,
) -> Result<Option<String>, Box<Finding>> {
    let mut options = HostOptions::new(args.seed.unwrap_or_else(fyrox::rand::random), player);
    options.speed = args.speed;
    let file = save_path(args)
        .map(|path| {
            if new {
                SaveFile::create(path)
            } else {
                SaveFile::open(path)
            }
        })
        .transpose()?;
    let saved_seed = file.as_ref().and_then(|file| Some(file.save()?.seed()));
    match file {
        Some(file) => lands.host_saved(Beachcombing::default(), &options, file)?,
        None => lands.host(Beachcombing::default(), &options),
    }
    let unused_seed = saved_seed.filter(|&saved| args.seed.is_some_and(|asked| asked != saved));
    Ok(unused_seed.map(|seed| {
        format!("The saved world continues with its own seed, {seed}. --seed is for a new world.")
    }))
}

/// For a host that listens everywhere, its address on the local network.
fn as_others_see(address: SocketAddr) -> SocketAddr {
    // Connecting a UDP socket sends nothing, and only picks a route. This address is reserved for examples.
    let route = || {
        UdpSocket::bind("0.0.0.0:0").and_then(|probe| {
            probe
                .connect("192.0.2.1:9")
                .and_then(|()| probe.local_addr())
        })
    };
    match address.ip().is_unspecified() {
        true => SocketAddr::new(
            route().map_or(Ipv4Addr::LOCALHOST.into(), |local| local.ip()),
            address.port(),
        ),
        false => address,
    }
}
