//! Opens a world to friends: its join code, its relay, and the transport that they arrive at.

use crate::{
    args::Args,
    console,
    save_path::{identity_path, save_path},
};
use driftlands::{
    Project,
    net::{self, Identity, JoinCode, Listening},
    rules::Finding,
};
use driftlands_project::files;
use std::path::PathBuf;

/// Prints what friends need in order to join.
pub fn print_invitation(
    Listening {
        address,
        invitation,
        ..
    }: &Listening,
) {
    let code = &invitation.code;
    console::print_line(&format!("listening on {address}"));
    console::print_line(&format!("join code {code}"));
    console::print_line(&format!("invitation {invitation}"));
}

/// Prints where the host keeps what it needs for its next start.
pub fn print_files(args: &Args, project: &Project) {
    let save = save_path(args, project);
    if save.is_none() {
        console::print_line("This world is not saved.");
    }
    for (what, path) in [
        ("world", save),
        ("code", code_path(args, project)),
        ("identity", identity_path(args, project)),
    ] {
        if let Some(path) = path {
            let path = files::absolute(&path);
            console::print_line(&format!("{what} kept in {}", path.display()));
        }
    }
}

/// Starts to listen at `address`, and through the relay if the flags or the project name one.
pub fn listen(
    args: &Args,
    project: &Project,
    identity: &Identity,
    address: &str,
) -> Result<Listening, Box<Finding>> {
    let code = join_code(args, project)?;
    let relay = args
        .relay
        .as_ref()
        .or(project.definitions().config().relay.as_ref());
    let relay = relay.map(String::as_str).filter(|url| *url != "none");
    let owner = Some(identity);

    let listening = net::listen(address, relay, &code, owner);
    // The menu has nowhere to choose a port, so any will do. The invitation shows which it is.
    if listening.is_err() && is_from_menu(args) {
        return net::listen("0.0.0.0:0", relay, &code, owner);
    }
    listening
}

fn is_from_menu(args: &Args) -> bool {
    args.host.is_none()
}

fn join_code(args: &Args, project: &Project) -> Result<JoinCode, Box<Finding>> {
    if let Some(typed) = &args.code {
        return Ok(JoinCode::typed(typed));
    }
    match code_path(args, project) {
        Some(path) => JoinCode::open(path),
        None => Ok(JoinCode::random()),
    }
}

/// The file that holds this run's join code, if any does.
fn code_path(args: &Args, project: &Project) -> Option<PathBuf> {
    if args.code.is_some() {
        return None;
    }
    args.code_file.clone().or(kept_code_path(args, project))
}

/// Where the menu or a server keeps the code of its world: beside the save.
fn kept_code_path(args: &Args, project: &Project) -> Option<PathBuf> {
    let keeps_code = is_from_menu(args) || args.is_lasting_server();
    if !keeps_code || args.code_file.is_some() {
        return None;
    }
    Some(save_path(args, project)?.with_added_extension("code"))
}

/// Whether the menu has hosted this world, so that friends may hold invitations to it.
pub fn has_kept_code(args: &Args, project: &Project) -> bool {
    kept_code_path(args, project).is_some_and(|path| path.exists())
}

/// Ends every invitation to the menu's world. It gets a new code when it is next hosted.
pub fn forget_kept_code(args: &Args, project: &Project) -> Result<(), Box<Finding>> {
    let Some(path) = kept_code_path(args, project) else {
        return Ok(());
    };
    files::remove(&path).map_err(|cause| {
        let message = format!("The old join code cannot be deleted: {cause}.");
        Box::new(Finding::error("code.file", message).file(path.display()))
    })
}
