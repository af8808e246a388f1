//! Runs `lands play` for the Co-op page. It is a job of its own, so other commands go on meanwhile.

use super::{job::Job, scenes};
use crate::{
    model::{CoopAction, CoopStage, Input, Model, Notice, Tone},
    panel::UI_DELAY_TICKS,
    scene,
};
use driftlands::rules::printable;
use driftlands_pipeline::{Error, PlayEvent, Worker};
use fyrox::core::log::Log;
use fyroxed_base::Editor;
use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

pub struct CoopPlay {
    worker: Worker,
    state: State,
}

enum State {
    Idle,
    /// Play was pressed. On a slow frame, the stroke before the click has not reached the scene yet.
    Asked,
    /// In this many ticks the editor has saved the scenes, or failed to.
    Saving(u8),
    Running {
        job: Job<()>,
        has_started: Arc<AtomicBool>,
    },
}

impl CoopPlay {
    pub fn new(worker: Worker) -> Self {
        Self {
            worker,
            state: State::Idle,
        }
    }

    /// Whether it needs ticks. While the games play, the editor may sleep, and leave them the machine.
    pub fn is_busy(&self) -> bool {
        match &self.state {
            State::Idle => false,
            State::Asked | State::Saving(_) => true,
            State::Running { job, has_started } => {
                job.is_cancelled() || !has_started.load(Ordering::Relaxed)
            }
        }
    }

    pub fn perform(&mut self, action: CoopAction, input: Input, model: &mut Model) {
        let coop = &mut model.coop;
        match (action, input) {
            (CoopAction::SetPlayers, Input::Number(players)) => coop.options.players = players,
            (CoopAction::SetLag, Input::Number(lag_ms)) => coop.options.lag_ms = lag_ms,
            (CoopAction::SetLoss, Input::Number(percent)) => coop.options.loss_percent = percent,
            (CoopAction::SetLandAlone, Input::Checked(is_alone)) => coop.is_land_alone = is_alone,
            (CoopAction::Play, _) if matches!(self.state, State::Idle) => {
                model.notice = None;
                self.state = State::Asked;
            }
            (CoopAction::Stop, _) => match &self.state {
                State::Running { job, .. } => job.cancel(),
                _ => self.state = State::Idle,
            },
            _ => {}
        }
    }

    /// Call it on each tick. `is_exported` says that no edit waits to be written.
    pub fn update(&mut self, is_exported: bool, model: &mut Model, editor: &Editor) {
        match &mut self.state {
            State::Asked => self.state = save_scenes(model, editor),
            State::Saving(0) if is_exported => self.state = self.start(model, editor),
            State::Saving(ticks) => *ticks = ticks.saturating_sub(1),
            State::Running { job, .. } => {
                if let Some(result) = job.poll() {
                    self.state = State::Idle;
                    show_end(result, model);
                }
            }
            State::Idle => {}
        }
        model.coop.stage = match &self.state {
            State::Idle => CoopStage::Idle,
            State::Running { has_started, .. } if has_started.load(Ordering::Relaxed) => {
                CoopStage::Playing
            }
            _ => CoopStage::Building,
        };
    }

    /// Ends the games, and blocks until they have gone.
    pub fn close(self) {
        if let State::Running { job, .. } = self.state {
            job.cancel_and_wait();
        }
    }

    fn start(&self, model: &mut Model, editor: &Editor) -> State {
        if let Some(island) = scene::unsaved_islands(editor).first() {
            let text = format!("Nothing was started, because {island} still has unsaved edits.");
            model.say(Tone::Error, text);
            return State::Idle;
        }
        let mut options = model.coop.options.clone();
        if model.coop.is_land_alone {
            options.land = model.land().map(ToString::to_string);
        }
        let has_started = Arc::new(AtomicBool::new(false));
        let flag = has_started.clone();
        let job = Job::start(self.worker.clone(), move |pipeline| {
            pipeline.play(&options, |event| match event {
                PlayEvent::Started => flag.store(true, Ordering::Relaxed),
                PlayEvent::Building(line) => Log::info(printable(line)),
                PlayEvent::Line { player, text, .. } => {
                    Log::info(format!("[{player}] {}", printable(text)));
                }
                _ => {}
            })
        });
        State::Running { job, has_started }
    }
}

/// Has the editor save every scene that has edits, since the games read the files.
fn save_scenes(model: &mut Model, editor: &Editor) -> State {
    if !scenes::check_can_play(model, editor) {
        return State::Idle;
    }
    for entry in editor.scenes.iter() {
        if let Err(problem) = scene::save_tile_sets(editor, entry) {
            model.say(Tone::Error, problem);
            return State::Idle;
        }
        scene::save_if_edited(editor, entry);
    }
    State::Saving(UI_DELAY_TICKS)
}

fn show_end(result: Result<(), Error>, model: &mut Model) {
    match result {
        Ok(()) | Err(Error::Cancelled) => model.say(Tone::Plain, "The games have ended."),
        Err(error) => {
            let notes = ["What cargo and the games printed is in the editor's log.".to_owned()];
            model.notice = Some(Notice::of_error(&error).with_notes(&notes));
        }
    }
}
