//! Runs one pipeline command at a time. While the user has asked for none, a background check keeps
//! the status of every land up to date.

use super::job::Job;
use crate::{
    change::Shared,
    model::{BiomeOffer, BudgetReport, CheckState, Model, Notice, Tab, Tone},
    panel::JobProgress,
};
use driftlands::rules::{Finding, TemplateId};
use driftlands_pipeline::{Budget, Created, Error, ImportPreview, Island, Pipeline, Worker};

/// The result of a command that the user asked for.
pub enum Outcome {
    /// The budget of this revision of the files.
    BudgetChecked(Budget, u64),
    MapPreviewed(ImportPreview),
    LandChanged(LandChanged),
    ArtChanged(Notice),
    BiomeOffered(BiomeOffer),
}

/// What a command did to an island.
pub enum LandChanged {
    /// It was made, duplicated or imported for the first time.
    Created(TemplateId, Created),
    ImportedAgain(Island, Created),
    Renamed {
        old: TemplateId,
        new: TemplateId,
    },
    Removed(TemplateId),
    Recovered(TemplateId, Created),
    Published(TemplateId),
    /// It stays a draft, because of these errors.
    NotPublished(TemplateId, Vec<Finding>),
}

pub struct Jobs {
    worker: Worker,
    command: Option<Command>,
    /// The background check, and the revision of the files that it began at.
    check: Option<(Job<Budget>, u64)>,
    /// The revision that the last check to end was of.
    checked_revision: Option<u64>,
}

struct Command {
    /// The text beside its progress bar.
    title: &'static str,
    moves_a_land: bool,
    job: Job<Outcome>,
}

impl Jobs {
    pub fn new(worker: Worker) -> Self {
        Self {
            worker,
            command: None,
            check: None,
            checked_revision: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.has_command() || self.check.is_some()
    }

    /// Whether a command that the user asked for is running.
    pub fn has_command(&self) -> bool {
        self.command.is_some()
    }

    pub fn progress(&self) -> Option<JobProgress> {
        self.command.as_ref().map(|command| JobProgress {
            title: command.title,
            progress: command.job.progress(),
        })
    }

    /// Starts a command that the user asked for, in place of any that is running.
    pub fn start(
        &mut self,
        title: &'static str,
        model: &mut Model,
        run: impl FnOnce(&mut Pipeline) -> Result<Outcome, Error> + Send + 'static,
    ) {
        if self.command.as_ref().is_some_and(|it| it.moves_a_land) {
            model.say(Tone::Warning, "Wait for the running command, or cancel it.");
            return;
        }
        model.notice = None;
        self.cancel_and_wait();
        self.command = Some(Command {
            title,
            moves_a_land: false,
            job: Job::start(self.worker.clone(), run),
        });
    }

    /// As [`start`](Self::start), for a command that renames, removes or replaces a land. No other
    /// can take its place: an open scene would never learn that its files have gone.
    pub fn start_moving_a_land(
        &mut self,
        title: &'static str,
        model: &mut Model,
        run: impl FnOnce(&mut Pipeline) -> Result<Outcome, Error> + Send + 'static,
    ) {
        self.start(title, model, run);
        if let Some(command) = &mut self.command {
            command.moves_a_land = true;
        }
    }

    pub fn check_budget(&mut self, model: &mut Model) {
        model.tab = Tab::Budget;
        let revision = model.revision;
        self.start("Checking the budget", model, move |pipeline| {
            Ok(Outcome::BudgetChecked(pipeline.budget()?, revision))
        });
    }

    /// Shows the result of [`check_budget`](Self::check_budget).
    pub fn show_budget(&mut self, budget: Budget, revision: u64, model: &mut Model) {
        self.show_findings(budget.findings.clone(), revision, model);
        model.budget_report = Some(Shared::new(BudgetReport {
            budget,
            unsaved_when_checked: model.unsaved.clone(),
        }));
    }

    /// Asks the user's command to stop.
    pub fn cancel(&self) {
        if let Some(command) = &self.command {
            command.job.cancel();
        }
    }

    /// Stops whatever is running, and blocks until it has ended.
    pub fn cancel_and_wait(&mut self) {
        if let Some(command) = self.command.take() {
            command.job.cancel_and_wait();
        }
        if let Some((check, _)) = self.check.take() {
            check.cancel_and_wait();
        }
    }

    /// The outcome of the user's command, once it has one. An error becomes the notice.
    pub fn poll_command(&mut self, model: &mut Model) -> Option<Outcome> {
        let result = self.command.as_mut()?.job.poll()?;
        self.command = None;
        match result {
            Ok(outcome) => return Some(outcome),
            Err(Error::Cancelled) => model.say(Tone::Plain, "Cancelled."),
            Err(error) => model.notice = Some(Notice::of_error(&error)),
        }
        None
    }

    /// Collects the background check, and starts another if the files have changed since it began.
    pub fn update_check(&mut self, model: &mut Model) {
        if let Some((check, revision)) = &mut self.check
            && let Some(result) = check.poll()
        {
            let revision = *revision;
            self.check = None;
            match result {
                Ok(budget) => self.show_findings(budget.findings, revision, model),
                Err(error) => {
                    self.checked_revision = Some(revision);
                    model.check_state = CheckState::Failed;
                    model.notice = Some(Notice::of_error(&error));
                }
            }
        }
        if !self.is_busy() && self.checked_revision != Some(model.revision) {
            let check = Job::start(self.worker.clone(), |pipeline| pipeline.budget());
            self.check = Some((check, model.revision));
        }
    }

    fn show_findings(&mut self, findings: Vec<Finding>, revision: u64, model: &mut Model) {
        self.checked_revision = Some(revision);
        model.saved_findings = Some(Shared::new(findings));
        // A check that began before the last change does not vouch for it.
        if revision == model.revision {
            model.check_state = CheckState::Current;
        }
    }
}
