//! Resuming a saved world, under a game and content that may have changed.

use super::{
    Host, HostOptions, HostState, saved_things::drop_outdated_things, transaction::panic_finding,
};
use crate::{
    Definitions, Docking, Finding, Game, Migrations, PlayerId, Save, Start, TemplateId, World,
    panics,
    save::{self, STAND_IN_HOST, SavedLand, content_warning, loss_warning},
    stored::Stored,
    tide::{Plan, Schedule},
    world::{Change, Island},
};
use std::{collections::BTreeSet, sync::Arc};

impl<G: Game> Host<G> {
    /// Hosts a saved world from the moment that it was saved, with its own seed. The warnings name
    /// what has changed in the game and its content since: show them to the player. If one has
    /// [`Cause::DropsState`](crate::Cause::DropsState), keep a copy of the save.
    ///
    /// # Errors
    /// If the save is of another project or of a later version of the game, or the game cannot read
    /// its own part of it.
    pub fn resume(
        definitions: Arc<Definitions>,
        mut game: G,
        options: &HostOptions,
        save: &Save,
    ) -> Result<(Self, Vec<Finding>), Box<Finding>> {
        refuse_if_foreign(save, options)?;
        let mut save = save.clone();
        save.follow_renames(&definitions);
        let mut warnings = panics::catch(|| Migrations::<G>::of_game().apply(&mut save))
            .map_err(|words| panic_finding("migrate", &words))??;
        restore_game(&mut game, &save, &mut warnings)?;
        if let Some(player) = options.player {
            hand_over_from_stand_in(&mut save, player, &mut warnings);
        }

        let schedule =
            resumed_schedule(&definitions, &save, &options.without_content, &mut warnings);
        let world = World::new(definitions, schedule, save.now_ms);
        let mut state = HostState::new::<G>(world, options, save.origin.clone());
        state.project = state.project.or(save.project.take());
        for index in 0..save.lands.len() {
            match resumed_land(&state.machine.world, &save.lands[index], &mut warnings) {
                Some(land) => state.resumed_lands.push(land),
                None => save.put_to_rest(index),
            }
        }
        state.restore_memory(&save.things.memory, &mut warnings);
        for template in save.known {
            state.commit(Change::Known(template));
        }
        state.place_saved_roamers(&mut save.things.home.entities);
        let definitions = state.machine.world.definitions();
        warnings.extend(drop_outdated_things(
            definitions,
            Island::home(definitions),
            "home",
            &mut save.things.home,
        ));
        state.restore_world_things(&save.things);
        if !save.things.is_unstarted {
            state.untold_start = Some(Start::Resumed);
        }
        state.start(options.player);
        let host = Self {
            state,
            game,
            final_save: None,
        };
        Ok((host, warnings))
    }
}

fn refuse_if_foreign(save: &Save, options: &HostOptions) -> Result<(), Box<Finding>> {
    if let (Some(ours), Some(theirs)) = (&options.project, &save.project)
        && ours.id != theirs.id
    {
        let message = format!(
            "The save is a world of the project `{}` ({}), and this is `{}` ({}). It was left as it is. Use another save or, if it is this project's, write its id as `projectId` in land-dock.json.",
            theirs.name, theirs.id, ours.name, ours.id
        );
        return Err(Box::new(Finding::error("save.project", message)));
    }
    Ok(())
}

fn restore_game<G: Game>(
    game: &mut G,
    save: &Save,
    warnings: &mut Vec<Finding>,
) -> Result<(), Box<Finding>> {
    let mut decoded = save.game.decode();
    // A game that has moved all of its state into values keeps a `()`.
    if decoded.is_err() && size_of::<G::Saved>() == 0 {
        decoded = Stored::unit().decode();
        let message =
            "The game no longer keeps a state of its own, so that of the save is dropped.";
        warnings.push(loss_warning(message.into()));
    }
    let decoded = decoded.map_err(|cause| {
        let message = format!(
            "The save is of another game, or of another version of this one: its `Game::Saved` cannot be read ({cause}). It was left as it is."
        );
        Finding::error("save.game", message)
    })?;
    if let Some(field) = decoded.unknown_field {
        warnings.push(loss_warning(format!(
            "The game's state has the field `{field}`, which this version lacks. It is dropped."
        )));
    }
    panics::catch(|| game.restore(decoded.value))
        .map_err(|words| Box::new(panic_finding("restore", &words)))
}

/// Gives the things of a host who had no identity to the `player` who hosts now.
fn hand_over_from_stand_in(save: &mut Save, player: PlayerId, warnings: &mut Vec<Finding>) {
    let had_stand_in = save.origin.host_player == Some(STAND_IN_HOST.0);
    if had_stand_in && player != STAND_IN_HOST && save.swap_players(STAND_IN_HOST, player) {
        let message = format!(
            "This world's host was player 0. Their things are now yours, player {:016x}, and any that you had as a guest are kept under player 0.",
            player.0
        );
        warnings.push(Finding::warning("save.host", message));
    }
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
        plan.pacing.lands.clone_from(&schedule.plan().pacing.lands);
    } else if !has_same_pools(schedule.plan(), &save.config_plan) {
        let message = "The pool that the game had set gives way to the config's.";
        warnings.push(loss_warning(message.into()));
    }
    for template in saved_templates.difference(&pooled_templates(&plan)) {
        let message =
            format!("The land `{template}` is no longer in the pool, and will not come again.");
        warnings.push(loss_warning(message).template(template));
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
        warnings.push(loss_warning(message).template(template));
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
        && plan.pacing.lands == other.pacing.lands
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
    loss_warning(message).template(template)
}
