//! Starts a session: opens the player's identity and the save, then hosts or joins.

use crate::{
    Lands,
    args::Args,
    hosting,
    rules::Beachcombing,
    save_path::{copy_shared_save, has_save, identity_path, save_path},
    start_mode::StartMode,
};
use driftlands::{
    SaveFile,
    net::{Identity, Invitation, JoinCode},
    rules::{Finding, HostOptions, PlayerId, Speed},
};

const NEW_PLAYER_WARNING: &str =
    "You are new to this world. Earlier loot is kept for the identity file that gathered it.";
const ODD_CODE_WARNING: &str =
    "A join code should be 20 random letters and digits. --code-file makes and keeps a good one.";
const HOST_FLAGS_WARNING: &str =
    "The seed, the speed and the save are the host's; those flags do nothing here.";

/// What the rest of the game needs to know about a session that has just started.
#[derive(Debug)]
pub struct SessionInfo {
    /// Who plays on this machine. It is `None` on a dedicated host.
    pub player: Option<PlayerId>,
    /// The address and the join code to give to friends, when hosting.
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
    if args.is_lasting_server() && save_path(args, lands.project()).is_none() {
        let message = "This user has no data folder to keep the world in. Give --save FILE.";
        return Err(Box::new(Finding::error("save.write", message)));
    }
    // These are checked first, because opening an identity or a save can create it.
    let identity_path = identity_path(args, lands.project());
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
        StartMode::NewWorld => {
            let save_file = create_save(args, lands)?;
            hosting::forget_kept_code(args, lands.project())?;
            host_world(lands, args, Some(player), save_file)?
        }
        StartMode::Host { address } => host_online(lands, args, &identity, address)?,
        StartMode::Join { address, code } => {
            join(lands, args, &identity, address, code.as_deref())?
        }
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
    identity: &Identity,
    address: &str,
) -> Result<SessionInfo, Box<Finding>> {
    // A second host of one world must meet the save's lock before it displaces the first at the relay.
    let is_played = save_path(args, lands.project()).is_some_and(|path| path.exists());
    let mut save_file = None;
    if is_played {
        save_file = open_save(args, lands)?;
    }
    let listening = hosting::listen(args, lands.project(), identity, address)?;
    if !is_played {
        save_file = open_save(args, lands)?;
    }
    let is_dedicated = args.headless && !args.bot;
    let player = if is_dedicated {
        None
    } else {
        Some(identity.player())
    };
    let mut session = host_world(lands, args, player, save_file)?;
    hosting::print_invitation(&listening);
    lands.set_admits_new_players(!args.locked);
    if args.headless {
        hosting::print_files(args, lands.project());
    }
    lands.serve(listening.transport);

    if !listening.invitation.code.is_well_formed() {
        session.warnings.push(ODD_CODE_WARNING.to_owned());
    }
    session.invitation = Some(listening.invitation.to_string());
    Ok(session)
}

fn join(
    lands: &mut Lands,
    args: &Args,
    identity: &Identity,
    address: &str,
    code: Option<&str>,
) -> Result<SessionInfo, Box<Finding>> {
    let code = match (code, &args.code_file) {
        (None, Some(path)) if path.exists() => JoinCode::open(path)?,
        (None, Some(path)) => {
            let message = "There is no such file. To join, it must hold the host's join code.";
            return Err(Box::new(
                Finding::error("code.file", message).file(path.display()),
            ));
        }
        _ => JoinCode::typed(code.unwrap_or_default()),
    };
    lands.set_reconnect(args.reconnect_limit());
    lands.join(Invitation::new(address, code).connect(identity));

    let mut warnings = Vec::new();
    if args.seed.is_some() || args.save.is_some() || args.speed != Speed::default() {
        warnings.push(HOST_FLAGS_WARNING.to_owned());
    }
    Ok(SessionInfo {
        player: Some(identity.player()),
        invitation: None,
        warnings,
    })
}
