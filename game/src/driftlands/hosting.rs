//! Starting a session: in one call, or with a save and options of the game's own.

use super::Driftlands;
use crate::{Flags, Mode, SaveFile};
use driftlands_rules::{Finding, Game, HostOptions, PlayerId, Save};
use driftlands_server::Session;

impl<G: Game> Driftlands<G> {
    /// Starts the session that `mode` names. It finds the player's identity and their world, and a
    /// host's join code and relay; `flags` can name others. A host prints its invitation, and a client
    /// reconnects after an outage. Warnings come as [notices](crate::Event::Notice).
    ///
    /// It first ends the session before it, if there is one, and waits for its last save.
    ///
    /// # Errors
    /// If the identity, the save or the join code cannot be used, or the address cannot be listened at.
    /// A host that cannot be reached is a [`failure`](Self::failure), later.
    pub fn start(&mut self, game: G, mode: &Mode, flags: &Flags) -> Result<(), Box<Finding>> {
        self.finish();
        let session = Session::start(&self.project, game, mode, flags)?;
        self.begin(session);
        Ok(())
    }

    /// The line to send to friends, while this machine hosts a world that [`start`](Self::start)
    /// opened to them.
    pub fn invitation(&self) -> Option<&str> {
        self.latest_session()?.invitation()
    }

    /// Who plays on this machine. It is known as soon as [`start`](Self::start) returns, and is
    /// `None` on a dedicated host.
    pub fn local_player(&self) -> Option<PlayerId> {
        self.latest_session()?.local_player()
    }

    /// Ends the session, if there is one, and hosts a new world that is not saved. Its time starts
    /// once home is in the scene. It is solo unless you call [`serve`](Self::serve).
    pub fn host(&mut self, game: G, options: &HostOptions) {
        self.begin(Session::host(&self.project, game, options));
    }

    /// Ends the session, if there is one, and hosts the world in `file`, or a new one if it has none.
    /// The world is saved there as it changes, and when the session ends. Warnings about the save
    /// come as [notices](crate::Event::Notice). If the game's [`Saved`](Game::Saved) could
    /// not be read back, the session ends with a [`failure`](Self::failure), and the file is left as it is.
    ///
    /// A save that another build of the game wrote, or that loses anything by being opened, is
    /// copied first.
    ///
    /// # Errors
    /// If the save is of another project or a later version of the game, the game cannot read its own
    /// part of it, or no copy can be kept.
    pub fn host_saved(
        &mut self,
        game: G,
        options: &HostOptions,
        file: SaveFile,
    ) -> Result<(), Box<Finding>> {
        self.begin(Session::host_saved(&self.project, game, options, file)?);
        Ok(())
    }

    /// Ends the session, if there is one, and hosts a world that you kept yourself with
    /// [`save`](Self::save). Driftlands writes no file for it.
    ///
    /// # Errors
    /// If the save is of another project, or the game cannot read its own part of it.
    pub fn resume(
        &mut self,
        game: G,
        options: &HostOptions,
        save: &Save,
    ) -> Result<(), Box<Finding>> {
        self.begin(Session::resume(&self.project, game, options, save)?);
        Ok(())
    }
}
