//! Saving a world, and resuming it under content that may have changed.

use super::{
    Host, HostOptions, HostState,
    lands::LandRecord,
    saved_things::{drop_outdated_things, saved_island_things},
};
use crate::{
    Definitions, Docking, Finding, Game, Save, Start, TemplateId, World, protocol,
    save::{self, SavedLand, content_warning},
    tide::{Plan, Schedule},
    world::{Change, Island},
};
use std::{collections::BTreeSet, sync::Arc};

impl<G: Game> Host<G> {
    /// Hosts a saved world from the moment that it was saved, with its own seed. The warnings name
    /// what has changed in the content since, and what was dropped for it: show them to the player.
    ///
    /// # Errors
    /// If the save is of another project, or the game cannot read its own part of it.
    pub fn resume(
        definitions: Arc<Definitions>,
        mut game: G,
        options: &HostOptions,
        save: &Save,
    ) -> Result<(Self, Vec<Finding>), Box<Finding>> {
        if let (Some(ours), Some(theirs)) = (&options.project, &save.project)
            && ours.id != theirs.id
        {
            let message = format!(
                "The save is a world of the project `{}` ({}), and this is `{}` ({}). It was left as it is. Use another save.",
                theirs.name, theirs.id, ours.name, ours.id
            );
            return Err(Box::new(Finding::error("save.project", message)));
        }
        match postcard::from_bytes(&save.game) {
            Ok(saved) => game.restore(saved),
            Err(cause) => {
                let message = format!(
                    "The save is of another game, or of a later release of this one ({cause})."
                );
                return Err(Box::new(Finding::error("save.game", message)));
            }
        }
        let mut warnings = Vec::new();
        let schedule =
            resumed_schedule(&definitions, save, &options.without_content, &mut warnings);
        let world = World::new(definitions, schedule, save.now_ms);
        let mut state = HostState::new::<G>(world, options);
        if state.project.is_none() {
            state.project.clone_from(&save.project);
        }
        for saved in &save.lands {
            if let Some(land) = resumed_land(&state.machine.world, saved, &mut warnings) {
                state.resumed_lands.push(land);
            }
        }
        for template in &save.known {
            state.commit(Change::Known(template.clone()));
        }
        let mut things = save.things.clone();
        let definitions = state.machine.world.definitions();
        warnings.extend(drop_outdated_things(
            definitions,
            Island::home(definitions),
            "home",
            &mut things.home,
        ));
        state.restore_world_things(&things);
        if !things.is_unstarted {
            state.untold_start = Some(Start::Resumed);
        }
        state.start(options.player);
        Ok((
            Self {
                state,
                game,
                final_save: None,
            },
            warnings,
        ))
    }

    /// The world as it was at the end of the last tick, or when the session ended.
    ///
    /// # Errors
    /// If the game's [`Saved`](Game::Saved) cannot be written, or could never be read back. Keep
    /// the last good save then.
    pub fn try_save(&self) -> Result<Save, Box<Finding>> {
        if let Some(save) = &self.final_save {
            return save.clone();
        }
        match protocol::encode_checked(&self.game.save()) {
            Ok(game) => Ok(self.save_with(game)),
            Err(problem) => {
                let type_name = std::any::type_name::<G::Saved>();
                let message = format!(
                    "The world was not saved: the game's state, a `{type_name}`, {problem}."
                );
                Err(Box::new(Finding::error("save.game", message)))
            }
        }
    }

    /// As [`try_save`](Self::try_save), for a game whose state is known to be fit to save.
    ///
    /// # Panics
    /// Where `try_save` gives an error, so that no save that is lost for good replaces a good one.
    pub fn save(&self) -> Save {
        self.try_save()
            .unwrap_or_else(|finding| panic!("{finding}"))
    }

    fn save_with(&self, game: Vec<u8>) -> Save {
        let world = &self.state.machine.world;
        let records = self.state.lands.iter();
        let mut lands: Vec<SavedLand> = records
            .filter_map(|record| saved_land(world, record))
            .collect();
        // Before a resumed world's first tick, its lands have not docked again yet.
        lands.extend_from_slice(&self.state.resumed_lands);
        Save {
            schedule: world.schedule.clone(),
            config_plan: world.definitions().plan(),
            now_ms: world.now_ms,
            known: world.known_templates().to_vec(),
            lands,
            game,
            project: self.state.project.clone(),
            things: self.state.saved_world_things(),
        }
    }

    /// A number that goes up whenever a command is resolved or the replicated world changes. Save
    /// soon after it has. Values, spawned entities, doors and regrown nodes do not count unless a
    /// command changes them, because a game may do so in every tick.
    pub fn revision(&self) -> u64 {
        self.state.revision
    }
}

fn saved_land(world: &World, record: &LandRecord) -> Option<SavedLand> {
    let land = world.land(record.id)?;
    let bands = &world.definitions().config().bands;
    let mut swings_taken = Vec::new();
    for (node, left) in land.instance().nodes.iter().zip(land.swings()) {
        swings_taken.push(bands[node.band as usize].swings - left);
    }
    Some(SavedLand {
        id: record.id,
        nodes_hash: save::nodes_hash(land.instance()),
        swings_taken,
        enemies_hash: save::enemies_hash(land.instance()),
        kills: record.kills.clone(),
        things: saved_island_things(world, Some(record.id)),
    })
}

/// The saved schedule, with a new epoch if the config or the lands have changed under it.
fn resumed_schedule(
    definitions: &Definitions,
    save: &Save,
    without_content: &[TemplateId],
    warnings: &mut Vec<Finding>,
) -> Schedule {
    let mut schedule = save.schedule.clone();
    let mut plan = definitions.plan();
    let lost = lost_dockings(definitions, save, without_content);
    let saved_templates = pooled_templates(schedule.plan());
    let is_playable = definitions.can_play(&schedule)
        && without_content
            .iter()
            .all(|template| !saved_templates.contains(template));
    if plan == save.config_plan && is_playable && lost.is_empty() {
        return schedule;
    }

    // Pools that the game has set outlast any edit but one to the pools.
    if is_playable && has_same_pools(&plan, &save.config_plan) {
        for (socket, saved) in plan.sockets.iter_mut().zip(&schedule.plan().sockets) {
            socket.pool.clone_from(&saved.pool);
        }
    }
    for template in saved_templates.difference(&pooled_templates(&plan)) {
        let message =
            format!("The land `{template}` is no longer in the pool, and will not come again.");
        warnings.push(content_warning(message).template(template));
    }
    for Docking { template, id, .. } in &lost {
        // A save has only a socket's index, which may be another pier's once one is added or removed.
        let pier = if plan.sockets.len() == save.config_plan.sockets.len() {
            format!("the {}", definitions.config().socket_name(id.socket))
        } else {
            "a pier".to_owned()
        };
        let message = format!(
            "`{template}` was docked at {pier} and can no longer be. It was dropped, with its nodes and kills."
        );
        warnings.push(content_warning(message).template(template));
    }
    let what = if plan.timing == save.config_plan.timing {
        "pool or the sockets have"
    } else {
        "tide's timings have"
    };
    warnings.push(content_warning(format!(
        "The {what} changed, so the dockings that were still to come have been drawn again."
    )));
    schedule.begin_epoch_without(plan, save.now_ms, &lost);
    schedule
}

/// The lands that were docked in `save`, and are now gone or no longer fit their socket.
fn lost_dockings(
    definitions: &Definitions,
    save: &Save,
    without_content: &[TemplateId],
) -> Vec<Docking> {
    let mut lost = Vec::new();
    for socket in save.schedule.sockets() {
        let Some(docking) = save.schedule.docked(socket, save.now_ms) else {
            continue;
        };
        let fits = definitions.offset(&docking.template, socket).is_some();
        if !fits || without_content.contains(&docking.template) {
            lost.push(docking);
        }
    }
    lost
}

/// What still applies of `saved`, now that its land may have been edited.
fn resumed_land(
    world: &World,
    saved: &SavedLand,
    warnings: &mut Vec<Finding>,
) -> Option<SavedLand> {
    let docking = world.schedule.docked(saved.id.socket, world.now_ms)?;
    if docking.id != saved.id {
        return None;
    }
    let instance = world.instance_of(&docking)?;
    let mut land = saved.clone();
    land.nodes_hash = save::nodes_hash(&instance);
    land.enemies_hash = save::enemies_hash(&instance);
    if land.nodes_hash != saved.nodes_hash {
        land.swings_taken.clear();
        let what =
            "nodes have moved, and what was harvested of them is dropped; players keep their loot";
        warnings.push(edited_warning(world, &docking, what));
    }
    if land.enemies_hash != saved.enemies_hash {
        land.kills.clear();
        land.things.enemies.clear();
        let what = "enemies have changed, and the record of those beaten is dropped";
        warnings.push(edited_warning(world, &docking, what));
    }
    let definitions = world.definitions();
    let island = Island::of(definitions, &docking)?;
    let name = format!("`{}`", docking.template);
    for warning in drop_outdated_things(definitions, island, &name, &mut land.things) {
        warnings.push(warning.template(&docking.template));
    }
    Some(land)
}

fn has_same_pools(plan: &Plan, other: &Plan) -> bool {
    let pools = plan.sockets.iter().map(|socket| &socket.pool);
    pools.eq(other.sockets.iter().map(|socket| &socket.pool))
}

fn pooled_templates(plan: &Plan) -> BTreeSet<&TemplateId> {
    let entries = plan.sockets.iter().flat_map(|socket| &socket.pool);
    entries.map(|entry| &entry.template).collect()
}

fn edited_warning(world: &World, docking: &Docking, what: &str) -> Finding {
    let Docking { template, id, .. } = docking;
    let message = format!(
        "`{template}` was edited while it was docked at the {}. Its {what}.",
        world.definitions().config().socket_name(id.socket)
    );
    content_warning(message).template(template)
}
