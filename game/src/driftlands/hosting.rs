//! Starting to host a world: a new one, or one from a save.

use super::Driftlands;
use crate::{SaveFile, project::stamp::LandMatch, save::Autosave, session::Session};
use driftlands_rules::{Finding, Game, Host, HostOptions, Save};

impl<G: Game> Driftlands<G> {
    /// Ends the session, if there is one, and hosts a new world that is not saved. Its time starts
    /// once home is in the scene. It is solo unless you call [`serve`](Self::serve).
    pub fn host(&mut self, game: G, options: &HostOptions) {
        let host = self.new_host(game, options);
        self.begin(Session::host(host, None));
    }

    /// Ends the session, if there is one, and hosts the world in `file`, or a new one if it has none.
    /// The world is saved there as it changes, and when the session ends. Warnings about the save
    /// come from [`poll_notice`](Self::poll_notice). If the game's [`Saved`](Game::Saved) could
    /// not be read back, the session ends with a [`failure`](Self::failure), and the file is left as it is.
    ///
    /// # Errors
    /// If the save is of another project, or the game cannot read its own part of it.
    pub fn host_saved(
        &mut self,
        game: G,
        options: &HostOptions,
        mut file: SaveFile,
    ) -> Result<(), Box<Finding>> {
        if let Some(warning) = file.warning.take() {
            self.notices.push_back(warning.message);
        }
        let host = match file.found.take() {
            Some(save) => self.host_from_file(game, options, &save, &file)?,
            None => self.new_host(game, options),
        };
        self.begin(Session::host(host, Some(Autosave::new(file))));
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
        let host = self.host_from_save(game, options, save)?;
        self.begin(Session::host(host, None));
        Ok(())
    }

    fn new_host(&self, game: G, options: &HostOptions) -> Host<G> {
        let options = self.complete_options(options);
        Host::new(self.project.definitions().clone(), game, &options)
    }

    /// `options`, with what only the project's files can tell.
    fn complete_options(&self, options: &HostOptions) -> HostOptions {
        let mut options = options.clone();
        if options.project.is_none() {
            options.project = Some(self.project.stamp().clone());
        }
        // Opening the project checked only the config's pool. A save or the game may have another.
        for (template, _) in self.project.definitions().lands() {
            if self.project.content_problem(template).is_some() {
                options.without_content.push(template.clone());
            }
        }
        options
    }

    fn host_from_file(
        &mut self,
        game: G,
        options: &HostOptions,
        save: &Save,
        file: &SaveFile,
    ) -> Result<Host<G>, Box<Finding>> {
        let host = self
            .host_from_save(game, options, save)
            .map_err(|finding| Box::new(finding.file(file.path.display())))?;
        if LandMatch::new(&self.project, save).calls_for_a_copy(save) {
            let copy = file.keep_copy()?;
            self.notices.push_back(format!(
                "The save has lands that this project lacks. It is kept as it was in {}.",
                copy.display()
            ));
        }
        Ok(host)
    }

    fn host_from_save(
        &mut self,
        game: G,
        options: &HostOptions,
        save: &Save,
    ) -> Result<Host<G>, Box<Finding>> {
        if save.project().is_none() {
            LandMatch::new(&self.project, save).refuse_if_foreign(&self.project)?;
        }
        let definitions = self.project.definitions().clone();
        let options = self.complete_options(options);
        let (host, warnings) = Host::resume(definitions, game, &options, save)?;
        for warning in warnings {
            self.notices.push_back(warning.message);
        }
        Ok(host)
    }
}
