//! Starts a session: opens the player's identity and the save, then hosts or joins.

use crate::{
    Lands,
    args::Args,
    console,
    game::Beachcombing,
    save_path::{copy_shared_save, has_save, save_path},
    start_mode::StartMode,
};
use driftlands::{
    SaveFile,
    net::{Identity, Invitation, JoinCode, Quic},
    rules::{Finding, HostOptions, PlayerId, Speed},
};

const NEW_PLAYER_WARNING: &str =
    "You are new to this world. Earlier loot is kept for the identity file that gathered it.";
const HOST_FLAGS_WARNING: &str =
    "The seed, the speed and the save are the host's; those flags do nothing here.";

/// What the rest of the game needs to know about a session that has just started.
#[derive(Debug)]
pub struct SessionInfo {
    /// Who plays on this machine. It is `None` on a dedicated host.
    pub player: Option<PlayerId>,
    /// The address and the join code to give to friends, when hosting in a window.
    pub invitation: Option<String>,
    /// Things to tell the player, such as a flag that had no effect.
    pub warnings: Vec<String>,
}

/// Starts a session on `lands`. Call it when none is running.
pub fn start_session(
    lands: &mut Lands,
    args: &Args,
    mode: &StartMode,
) -> Result<SessionInfo, Box<Finding>> {
    // These are checked first, because opening an identity or a save can create it.
    let identity_path = args.identity_path();
    let had_identity = identity_path.as_ref().is_some_and(|path| path.exists());
    let had_save = has_save(args, lands.project());

    let identity = match identity_path {
        Some(path) => Identity::open(path)?,
        None => Identity::random(),
    };
    let player = identity.player();
    let continues = matches!(mode, StartMode::Continue | StartMode::Host { .. });
    let mut shared_save_notice = None;
    if continues {
        shared_save_notice = copy_shared_save(args, lands.project())?;
    }
    let mut session = match mode {
        StartMode::Continue => host_world(lands, args, Some(player), open_save(args, lands)?)?,
        StartMode::NewWorld => host_world(lands, args, Some(player), create_save(args, lands)?)?,
        StartMode::Host { address } => host_online(lands, args, player, address)?,
        StartMode::Join { address, code } => join(lands, args, &identity, address, code),
    };

    let is_new_player = session.player.is_some() && !had_identity;
    if continues && had_save && is_new_player && session.warnings.is_empty() {
        session.warnings.push(NEW_PLAYER_WARNING.to_owned());
    }
    session.warnings.extend(shared_save_notice);
    Ok(session)
}

fn open_save(args: &Args, lands: &Lands) -> Result<Option<SaveFile>, Box<Finding>> {
    save_path(args, lands.project())
        .map(SaveFile::open)
        .transpose()
}

fn create_save(args: &Args, lands: &Lands) -> Result<Option<SaveFile>, Box<Finding>> {
    save_path(args, lands.project())
        .map(SaveFile::create)
        .transpose()
}

/// Runs the world on this machine. Solo play is a host that no one can connect to.
fn host_world(
    lands: &mut Lands,
    args: &Args,
    player: Option<PlayerId>,
    save_file: Option<SaveFile>,
) -> Result<SessionInfo, Box<Finding>> {
    let seed = args.seed.unwrap_or_else(fyrox::rand::random);
    let mut options = HostOptions::new(seed, player);
    options.speed = args.speed;

    let mut warnings = Vec::new();
    if let Some(file) = save_file {
        warnings.extend(unused_seed_warning(args, &file));
        lands.host_saved(Beachcombing::default(), &options, file)?;
    } else {
        lands.host(Beachcombing::default(), &options);
    }
    Ok(SessionInfo {
        player,
        invitation: None,
        warnings,
    })
}

fn unused_seed_warning(args: &Args, file: &SaveFile) -> Option<String> {
    let asked_seed = args.seed?;
    let saved_seed = file.save()?.seed();
    if asked_seed == saved_seed {
        return None;
    }
    Some(format!(
        "The saved world continues with its own seed, {saved_seed}. --seed is for a new world."
    ))
}

/// Runs the world on this machine, and lets other players connect to it.
fn host_online(
    lands: &mut Lands,
    args: &Args,
    player: PlayerId,
    address: &str,
) -> Result<SessionInfo, Box<Finding>> {
    let code = JoinCode::random();
    let mut listening = Quic::listen(address, &code);
    // The menu has nowhere to choose a port, so any will do. The invitation shows which it is.
    let is_from_menu = args.host.is_none();
    if listening.is_err() && is_from_menu {
        listening = Quic::listen("0.0.0.0:0", &code);
    }
    let (transport, bound_address) = listening?;

    let is_dedicated = args.headless && !args.bot;
    let player = if is_dedicated { None } else { Some(player) };
    let mut session = host_world(lands, args, player, open_save(args, lands)?)?;
    lands.serve(transport);

    console::print_line(&format!("listening on {bound_address}\njoin code {code}"));
    if !args.headless {
        session.invitation = Some(Invitation::for_host(bound_address, code).to_string());
    }
    Ok(session)
}

fn join(
    lands: &mut Lands,
    args: &Args,
    identity: &Identity,
    address: &str,
    code: &str,
) -> SessionInfo {
    lands.join(Quic::connect(address, &JoinCode::typed(code), identity));

    let mut warnings = Vec::new();
    if args.seed.is_some() || args.save.is_some() || args.speed != Speed::default() {
        warnings.push(HOST_FLAGS_WARNING.to_owned());
    }
    SessionInfo {
        player: Some(identity.player()),
        invitation: None,
        warnings,
    }
}
