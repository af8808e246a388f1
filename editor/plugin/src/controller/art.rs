//! Has each island follow its art when that changes on the disk, and runs the Art tab's commands.

use super::{
    files,
    jobs::{Jobs, Outcome},
};
use crate::{
    change::Seen,
    model::{Action, ArtAction, BiomeOffer, Model, Notice, Tab, Tone, describe_error},
    paint::has_brushes,
    panel::UI_DELAY_TICKS,
    project::project_root,
    scene,
    watcher::{Stamp, stamp},
};
use driftlands_pipeline::{
    ArtStatus, Error, Follow, Followed, Island, Pipeline, art_sources, can_restore_art,
};
use fyroxed_base::Editor;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct ArtFollower {
    revision: Seen<u64>,
    /// The files that each island's art comes from, as they last were.
    sources: BTreeMap<Island, Vec<Stamp>>,
    shown: Seen<(u64, Option<Island>)>,
    /// A command that starts once its island is saved.
    waiting: Option<(Island, ArtAction)>,
    save_ticks: u8,
}

impl ArtFollower {
    pub fn is_busy(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn request(&mut self, action: ArtAction, model: &mut Model, editor: &Editor) {
        model.art.offer = None;
        let Some(island) = model
            .island
            .clone()
            .filter(|_| action != ArtAction::Decline)
        else {
            return;
        };
        if let Some(entry) = scene::entry_of(editor, &island) {
            if let Err(problem) = scene::save_tile_sets(editor, entry) {
                return model.say(Tone::Error, problem);
            }
            scene::save_if_edited(editor, entry);
        }
        self.waiting = Some((island, action));
        self.save_ticks = UI_DELAY_TICKS;
    }

    /// Call it on each tick in which no edit waits and no file is changing.
    pub fn update(&mut self, model: &mut Model, jobs: &mut Jobs, editor: &Editor) {
        self.save_ticks = self.save_ticks.saturating_sub(1);
        if let Some((island, action)) = self.waiting.take_if(|_| self.save_ticks == 0) {
            if scene::entry_of(editor, &island).is_some_and(|entry| entry.has_unsaved_changes) {
                let text = format!("Nothing was done, because {island} still has unsaved edits.");
                return model.say(Tone::Error, text);
            }
            let run = move |pipeline: &mut Pipeline| perform(pipeline, island, action);
            return jobs.start_moving_a_land("Working on the art", model, run);
        }
        if self.revision.is_new(model.revision) {
            self.follow_changed(model, jobs);
        }
        if model.tab == Tab::Art && self.shown.is_new((model.revision, model.island.clone())) {
            read_status(model);
        }
    }

    /// What changed while the editor was closed is left to a finding's button, so that opening a
    /// project never changes it.
    fn follow_changed(&mut self, model: &mut Model, jobs: &mut Jobs) {
        let known = std::mem::take(&mut self.sources);
        let mut names = Vec::new();
        for island in &model.islands {
            let files = art_sources(project_root(), island);
            let stamps = Vec::from_iter(files.iter().map(|file| stamp(file)));
            if known.get(island).is_some_and(|known| *known != stamps)
                && let Ok(Some(status)) = ArtStatus::of(project_root(), island)
                && status.has_to_follow()
            {
                names.push(island.to_string());
            }
            self.sources.insert(island.clone(), stamps);
        }
        if !names.is_empty() {
            jobs.start("Following the art", model, move |pipeline| {
                let followed = pipeline.follow_art(&names, Follow::KeepingOwnCopy)?;
                Ok(Outcome::ArtChanged(describe("", &followed)))
            });
        }
    }
}

/// Says what a command has done. The open scenes follow their files by themselves.
pub fn on_changed(notice: Notice, model: &mut Model) {
    model.outdate_checks();
    files::read_project(model);
    model.notice = Some(notice);
}

fn read_status(model: &mut Model) {
    let Some(island) = &model.island else {
        return;
    };
    let art = &mut model.art;
    let status = ArtStatus::of(project_root(), island);
    art.status = status.map_err(|error| describe_error(&error)).transpose();
    art.can_restore = can_restore_art(project_root(), island);
    art.biomes.clone_from(&model.islands);
    (art.biomes).retain(|other| other != island && has_brushes(other));
    art.offer.take_if(|offer| offer.land != *island);
}

fn perform(pipeline: &mut Pipeline, island: Island, action: ArtAction) -> Result<Outcome, Error> {
    let name = island.to_string();
    let notice = match action {
        ArtAction::Follow(how) => describe("", &pipeline.follow_art(&[name], how)?),
        ArtAction::Share => {
            let (sheet, followed) = pipeline.share_art(&name)?;
            describe(&format!("The sheet is {sheet}. "), &followed)
        }
        ArtAction::Offer(biome) => {
            return Ok(Outcome::BiomeOffered(BiomeOffer {
                change: pipeline.change_biome(&name, &biome.to_string(), false)?,
                land: island,
                biome,
            }));
        }
        ArtAction::Repaint(biome) => {
            pipeline.change_biome(&name, &biome.to_string(), true)?;
            Notice::new(Tone::Success, format!("{name} has the art of {biome}."))
        }
        ArtAction::Restore => {
            pipeline.restore_art(&name)?;
            Notice::new(Tone::Success, format!("{name} is as it was before."))
        }
        ArtAction::Decline => return Err(Error::Cancelled),
    };
    Ok(Outcome::ArtChanged(notice))
}

fn describe(start: &str, followed: &Followed) -> Notice {
    let names = Vec::from_iter(followed.changed.iter().map(Island::to_string));
    let text = if names.is_empty() {
        format!("{start}No land was changed.")
    } else {
        format!("{start}Updated the art of {}.", names.join(", "))
    };
    if followed.problems.is_empty() {
        return Notice::new(Tone::Success, text);
    }
    Notice::new(Tone::Warning, text)
        .with_notes(&followed.problems)
        .with_button("Show the Art tab", Action::ShowTab(Tab::Art))
}
