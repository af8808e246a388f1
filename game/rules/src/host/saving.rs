//! Saving a world, and resuming it under content that may have changed.

use super::{Core, Host, HostOptions};
use crate::{
    Definitions, Docking, Finding, Game, LandInstance, Save, TemplateId, World, defs,
    protocol::{self, Change},
    save::{SavedLand, changed},
    tide::{Plan, Schedule},
};
use std::{collections::BTreeSet, sync::Arc};

impl<G: Game> Host<G> {
    /// Hosts a saved world from the moment that it was saved, with its own seed. The warnings name
    /// what has changed in the content since, and what was dropped for it.
    ///
    /// # Errors
    /// If the game cannot read its own part of the save.
    pub fn resume(
        definitions: Arc<Definitions>,
        mut game: G,
        options: &HostOptions,
        save: &Save,
    ) -> Result<(Self, Vec<Finding>), Box<Finding>> {
        let unreadable = |cause| {
            Finding::error(
                "save.game",
                format!(
                    "The save is of another game, or of a later release of this one ({cause})."
                ),
            )
        };
        game.restore(postcard::from_bytes(&save.game).map_err(unreadable)?);
        let mut warnings = Vec::new();
        let schedule = reschedule(&definitions, save, &options.without_content, &mut warnings);
        let mut core = Core::new(
            World::new(definitions, schedule, save.now_ms),
            options.speed,
        );
        core.resumed = save
            .lands
            .iter()
            .filter_map(|saved| surviving(&core.machine.world, saved, &mut warnings))
            .collect();
        save.known
            .iter()
            .for_each(|template| core.commit(Change::Known(template.clone())));
        core.open(options.player);
        Ok((
            Self {
                core,
                game,
                at_end: None,
            },
            warnings,
        ))
    }

    /// The world at the end of the last tick, or when the session ended.
    pub fn save(&self) -> Save {
        if let Some(save) = &self.at_end {
            return save.clone();
        }
        let world = &self.core.machine.world;
        let bands = &world.definitions().config().bands;
        let lands = self.core.docked.iter().filter_map(|docked| {
            let land = world.land(docked.id)?;
            let taken = land
                .instance()
                .nodes
                .iter()
                .zip(land.swings())
                .map(|(node, left)| bands[node.band as usize].swings - left);
            let (nodes_hash, enemies_hash) = hashes(land.instance());
            Some(SavedLand {
                id: docked.id,
                nodes_hash,
                swings_taken: taken.collect(),
                enemies_hash,
                kills: docked.kills.clone(),
            })
        });
        Save {
            schedule: world.schedule.clone(),
            config_plan: world.definitions().plan(),
            now_ms: world.now_ms,
            known: world.known_templates().to_vec(),
            lands: lands.chain(self.core.resumed.iter().cloned()).collect(),
            game: protocol::encode(&self.game.save()),
        }
    }

    /// A number that goes up whenever a command is resolved or the replicated world changes: a cue to save.
    pub fn revision(&self) -> u64 {
        self.core.revision
    }
}

fn hashes(instance: &LandInstance) -> (u64, u64) {
    (defs::hash(&instance.nodes), defs::hash(&instance.enemies))
}

fn reschedule(
    definitions: &Definitions,
    save: &Save,
    missing: &[TemplateId],
    warnings: &mut Vec<Finding>,
) -> Schedule {
    let (mut schedule, mut plan) = (save.schedule.clone(), definitions.plan());
    let fits = |docking: &Docking| {
        definitions
            .offset(&docking.template, docking.id.socket)
            .is_some()
            && !missing.contains(&docking.template)
    };
    let stranded: Vec<_> = schedule
        .sockets()
        .filter_map(|socket| schedule.docked(socket, save.now_ms))
        .filter(|docking| !fits(docking))
        .collect();
    let playable = definitions.can_play(&schedule)
        && !pooled(schedule.plan())
            .iter()
            .any(|template| missing.contains(template));
    if plan == save.config_plan && playable && stranded.is_empty() {
        return schedule;
    }
    // Pools that the game has set outlast any edit but one to the pools.
    let pools = |plan: &Plan| {
        plan.sockets
            .iter()
            .map(|socket| socket.pool.clone())
            .collect::<Vec<_>>()
    };
    if playable && pools(&plan) == pools(&save.config_plan) {
        plan.sockets
            .iter_mut()
            .zip(pools(schedule.plan()))
            .for_each(|(socket, pool)| socket.pool = pool);
    }
    for template in pooled(schedule.plan()).difference(&pooled(&plan)) {
        warnings.push(
            changed(format!(
                "The land `{template}` is no longer in the pool, and will not come again."
            ))
            .template(template),
        );
    }
    for Docking { template, id, .. } in &stranded {
        let message = format!(
            "`{template}` was docked at socket {} and can no longer be. It was dropped, with its nodes and kills.",
            id.socket
        );
        warnings.push(changed(message).template(template));
    }
    let what = if plan.timing == save.config_plan.timing {
        "pool or the sockets have"
    } else {
        "tide's timings have"
    };
    warnings.push(changed(format!(
        "The {what} changed, so the dockings that were still to come have been drawn again."
    )));
    schedule.begin_epoch_without(plan, save.now_ms, &stranded);
    schedule
}

/// What still applies of `saved`.
fn surviving(world: &World, saved: &SavedLand, warnings: &mut Vec<Finding>) -> Option<SavedLand> {
    let docking = world
        .schedule
        .docked(saved.id.socket, world.now_ms)
        .filter(|docking| docking.id == saved.id)?;
    let (nodes_hash, enemies_hash) = hashes(&world.instance_of(&docking)?);
    let mut kept = SavedLand {
        nodes_hash,
        enemies_hash,
        ..saved.clone()
    };
    let mut dropped = |what| {
        let message = format!(
            "`{}` was edited while it was docked at socket {}. Its {what}.",
            docking.template, saved.id.socket
        );
        warnings.push(changed(message).template(&docking.template));
    };
    if nodes_hash != saved.nodes_hash {
        kept.swings_taken.clear();
        dropped(
            "nodes have moved, and what was harvested of them is dropped; players keep their loot",
        );
    }
    if enemies_hash != saved.enemies_hash {
        kept.kills.clear();
        dropped("enemies have changed, and the record of those beaten is dropped");
    }
    Some(kept)
}

fn pooled(plan: &Plan) -> BTreeSet<&TemplateId> {
    plan.sockets
        .iter()
        .flat_map(|socket| &socket.pool)
        .map(|entry| &entry.template)
        .collect()
}
