//! Starts pipeline commands, and puts their results in the model.
//!
//! One job runs at a time. When the user has asked for none and files have changed, a background
//! check refreshes the status of every land.

use super::{PanelController, describe_error};
use crate::{
    job::{Job, Outcome},
    panel::{BudgetReport, CheckState, JobProgress, Notice, Tone},
};
use driftlands_pipeline::{Error, Pipeline, Progress};
use fyroxed_base::Editor;

impl PanelController {
    /// Starts a command that the user asked for, in place of any that is running.
    pub(super) fn start_job(
        &mut self,
        title: &'static str,
        command: impl FnOnce(&mut Pipeline) -> Result<Outcome, Error> + Send + 'static,
    ) {
        if let Some(job) = &self.job
            && job.moves_a_land
        {
            let text = "Wait for the running command, or cancel it.";
            self.model.notice = Some(Notice::new(Tone::Warning, text));
            return;
        }
        self.model.notice = None;
        if let Some(running) = self.job.take() {
            running.cancel_and_wait();
            // It may have been the background check, which must then run again.
            self.needs_background_check = true;
        }
        self.job = Some(Job::start(Some(title), self.worker.clone(), command));
    }

    /// As [`start_job`](Self::start_job), and no other job can take its place: an open scene would
    /// never learn that its files have gone.
    pub(super) fn start_job_that_moves_a_land(
        &mut self,
        title: &'static str,
        command: impl FnOnce(&mut Pipeline) -> Result<Outcome, Error> + Send + 'static,
    ) {
        self.start_job(title, command);
        if let Some(job) = &mut self.job {
            job.moves_a_land = true;
        }
    }

    /// Collects the job if it has finished, and starts the background check if that is due.
    pub(super) fn update_job(&mut self, editor: &mut Editor) {
        if let Some(job) = &mut self.job
            && let Some(result) = job.poll()
        {
            if job.title.is_none() && result.is_err() {
                self.model.check_state = CheckState::Failed;
            }
            self.job = None;
            self.on_job_finished(result, editor);
        }
        if self.job.is_none() && self.needs_background_check {
            self.needs_background_check = false;
            self.job = Some(Job::start(None, self.worker.clone(), |pipeline| {
                pipeline.budget().map(Outcome::BackgroundCheck)
            }));
        }
    }

    fn on_job_finished(&mut self, result: Result<Outcome, Error>, editor: &mut Editor) {
        // A check that began before the last change does not vouch for it.
        if matches!(
            result,
            Ok(Outcome::BackgroundCheck(_) | Outcome::BudgetCheck(_))
        ) && !self.needs_background_check
        {
            self.model.check_state = CheckState::Current;
        }
        let model = &mut self.model;
        match result {
            Ok(Outcome::BackgroundCheck(budget)) => model.saved_findings = Some(budget.findings),
            Ok(Outcome::BudgetCheck(budget)) => {
                model.saved_findings = Some(budget.findings.clone());
                model.budget_report = Some(BudgetReport {
                    budget,
                    unsaved_when_checked: model.unsaved.clone(),
                });
            }
            Ok(Outcome::LandCreated { id, created }) => {
                self.open_new_land("Made", &id, &created, editor);
            }
            Ok(Outcome::IslandUpdated { island, created }) => {
                self.on_island_updated(&island, &created, editor);
            }
            Ok(Outcome::MapPreviewed(preview)) => self.show_map_preview(&preview, editor),
            Ok(Outcome::LandChanged(changed)) => self.on_land_changed(changed, editor),
            Err(Error::Cancelled) => model.notice = Some(Notice::new(Tone::Plain, "Cancelled.")),
            Err(error) => model.notice = Some(Notice::new(Tone::Error, describe_error(&error))),
        }
        self.read_project_files();
        self.needs_live_check = true;
        self.needs_redraw = true;
    }

    /// How far the job that the user asked for has got, or else that writes are waiting.
    pub(super) fn job_progress(&self) -> Option<JobProgress> {
        if let Some(job) = &self.job
            && let Some(title) = job.title
        {
            let progress = job.progress();
            return Some(JobProgress { title, progress });
        }
        if self.pending_writes.is_empty() {
            return None;
        }
        let mut progress = Progress::default();
        progress.waiting = true;
        Some(JobProgress {
            title: "Saving",
            progress,
        })
    }

    /// The editor sleeps when it has no focus, and no other thread can wake it. So this turns its
    /// `keep_editor_active` setting on while a job that the user asked for runs, and then restores it.
    pub(super) fn keep_editor_awake_during_job(&mut self, editor: &mut Editor) {
        let user_is_waiting = self.job_progress().is_some();
        if user_is_waiting {
            if self.saved_keep_active.is_none() {
                self.saved_keep_active = Some(editor.settings.general.keep_editor_active);
                editor.settings.general.keep_editor_active = true;
            }
        } else if let Some(saved) = self.saved_keep_active.take() {
            editor.settings.general.keep_editor_active = saved;
        }
    }
}
