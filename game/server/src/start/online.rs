//! Playing with friends: a host's join code, relay and transport, and a guest's connection.

use super::{Seat, Start, open_identity};
use crate::{Session, flags::ANY_ADDRESS, output::print_line, split_invitation, worlds::CODE};
use driftlands_net::{
    Lagged, Transport,
    quic::{self, Invitation, Listening},
};
use driftlands_project::{Identity, JoinCode, files};
use driftlands_rules::{Finding, Game, Speed};
use std::path::PathBuf;

const ODD_CODE_WARNING: &str =
    "A join code should be 20 random letters and digits. --code-file makes and keeps a good one.";
const HOST_FLAGS_WARNING: &str =
    "The seed, the speed and the save are the host's; those flags do nothing here.";
const LOCKED_NOTICE: &str = "The world is locked: no new players may join.";
const OTHER_WINDOW_NOTICE: &str =
    "Another window on this machine is in this world, so this one plays as someone else.";

impl Start<'_> {
    /// Runs the world on this machine, and lets other players connect to it.
    pub(super) fn host_online<G: Game>(
        &self,
        game: G,
        identity: &Identity,
    ) -> Result<Session<G>, Box<Finding>> {
        // A second host of one world must meet the save's lock before it displaces the first at the relay.
        let is_played = self.save_path().is_some_and(|path| path.exists());
        let mut save_file = None;
        if is_played {
            save_file = self.open_save()?;
        }
        let listening = self.listen(identity)?;
        if !is_played {
            save_file = self.open_save()?;
        }
        let has_player = !self.flags.headless || self.flags.plays_headless;
        let player = has_player.then(|| identity.player());
        let mut session = self.host_world(game, player, save_file)?;

        let invitation = listening.invitation;
        session.seat = self.take_seat(&invitation.code);
        session.serve(self.with_lag(listening.transport));
        session.invitation = Some(invitation.to_string());
        if !session.admits_new_players() {
            session.notify(LOCKED_NOTICE);
        }
        // The flag is for this run, so it leaves no file beside the save.
        if self.flags.locked
            && let Some(host) = session.as_host_mut()
        {
            host.set_admits_new_players(false);
        }
        if !invitation.code.is_well_formed() {
            session.notify(ODD_CODE_WARNING);
        }

        print_line(&format!("listening on {}", listening.address));
        print_line(&format!("join code {}", invitation.code));
        print_line(&format!("invitation {invitation}"));
        if self.flags.headless {
            self.print_files();
        }
        Ok(session)
    }

    /// Prints where the host keeps what it needs for its next start.
    fn print_files(&self) {
        if self.save_path().is_none() {
            print_line("This world is not saved.");
        }
        for (what, path) in [
            ("world", self.save_path()),
            ("code", self.code_path()),
            ("identity", self.identity_path(1)),
        ] {
            if let Some(path) = path {
                let path = files::absolute(&path);
                print_line(&format!("{what} kept in {}", path.display()));
            }
        }
    }

    /// Starts to listen, and through the relay if the flags or the project name one.
    fn listen(&self, identity: &Identity) -> Result<Listening, Box<Finding>> {
        let code = match (&self.flags.code, self.code_path()) {
            (Some(typed), _) => JoinCode::typed(typed),
            (None, Some(path)) => JoinCode::open(path)?,
            (None, None) => JoinCode::random(),
        };
        let projects_relay = self.project.definitions().config().relay.as_deref();
        let relay = self.flags.relay.as_deref().or(projects_relay);
        let relay = relay.filter(|url| *url != "none");
        let listen_at = |address| quic::listen(address, relay, &code, Some(identity));

        match self.flags.host.as_deref() {
            Some("") => listen_at(ANY_ADDRESS),
            Some(address) => listen_at(address),
            // A menu has nowhere to choose a port, so any will do. The invitation shows which it is.
            None => listen_at(ANY_ADDRESS).or_else(|_| listen_at("0.0.0.0:0")),
        }
    }

    /// The file that holds this host's join code, if any does.
    fn code_path(&self) -> Option<PathBuf> {
        if self.flags.code.is_some() {
            return None;
        }
        let kept = self.worlds.beside(&self.world, CODE);
        self.flags.code_file.clone().or(kept)
    }

    /// Joins the host whose invitation is in `typed`.
    pub(super) fn join<G: Game>(&self, typed: &str) -> Result<Session<G>, Box<Finding>> {
        let flags = self.flags;
        let (address, code) = split_invitation(typed);
        let code = self.guests_code(code)?;
        let seat = self.take_seat(&code);
        let window = seat.as_ref().map_or(1, |seat| seat.number);
        let identity = open_identity(self.identity_path(window))?;

        let transport = Invitation::new(&address, code).connect(&identity);
        let mut session = Session::join(self.project, self.with_lag(transport));
        session.player = Some(identity.player());
        session.seat = seat;
        let reconnect_ms = flags.reconnect_limit().as_millis();
        session.set_reconnect_ms(u64::try_from(reconnect_ms).unwrap_or(u64::MAX));
        if window > 1 {
            session.notify(OTHER_WINDOW_NOTICE);
        }
        if flags.seed.is_some() || flags.save.is_some() || flags.speed != Speed::default() {
            session.notify(HOST_FLAGS_WARNING);
        }
        Ok(session)
    }

    /// The code to join with, where the invitation had `typed`.
    fn guests_code(&self, typed: Option<String>) -> Result<JoinCode, Box<Finding>> {
        let finding = match (self.flags.code.clone().or(typed), &self.flags.code_file) {
            (Some(code), _) => return Ok(JoinCode::typed(&code)),
            (None, Some(path)) if path.exists() => return JoinCode::open(path),
            (None, Some(path)) => {
                let message = "There is no such file. To join, it must hold the host's join code.";
                Finding::error("code.file", message).file(path.display())
            }
            (None, None) => {
                let message = "That is not a whole invitation. Ask the host for the line with their address and their join code.";
                Finding::error("join.invitation", message)
            }
        };
        Err(Box::new(finding))
    }

    /// A player who has named their identity needs no seat.
    fn take_seat(&self, code: &JoinCode) -> Option<Seat> {
        let folder = self
            .windows_folder()
            .filter(|_| self.flags.identity.is_none());
        Seat::take(folder?, code)
    }

    fn with_lag(&self, transport: Box<dyn Transport>) -> Box<dyn Transport> {
        if self.flags.lag == 0 && self.flags.loss == 0 {
            return transport;
        }
        Box::new(Lagged::new(transport, self.flags.lag, self.flags.loss))
    }
}
