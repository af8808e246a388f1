//! Each command and each hook is a transaction. It changes the host's own world as it goes. All
//! else waits for the commit, so that no machine sees any of one that fails.

use super::{HostState, Turn, unnamed_values::KeyType};
use crate::{
    DockingId, EntityId, Finding, Game, Message, Pose, Refusal, panics,
    protocol::Update,
    world::{Change, Journal},
};
use std::mem;

/// Play goes on without one of these, so that one player's value cannot keep everyone out. Any other
/// has one chance at its work, which would be lost.
const HOOKS_THAT_RECUR: [&str; 6] = ["tick", "joined", "left", "entered", "exited", "timer"];

/// The transaction that is running. It is kept between them, for its buffers.
#[derive(Debug, Default)]
pub(super) struct Transaction {
    pub journal: Journal,
    on_commit: Vec<OnCommit>,
}

/// Something that a turn has done, and that only the host's own world shows so far.
#[derive(Debug)]
pub(super) enum OnCommit {
    Publish(Change),
    SaveSoon,
    LearnType(KeyType),
    Kill {
        id: EntityId,
        land: DockingId,
        index: u16,
    },
    /// The player is named by their index, which no turn can change.
    Snap {
        player: usize,
        pose: Pose,
    },
    Push {
        player: usize,
        pose: Pose,
    },
    /// For the player at an index, or for every machine.
    Message {
        player: Option<usize>,
        message: Message,
    },
}

enum Failure {
    Refused(Refusal),
    Panicked(String),
}

impl HostState {
    /// Runs the game's code for one command. If that fails in any way, all that it did is undone.
    pub(super) fn run_command<G: Game>(
        &mut self,
        resolve: impl FnOnce(&mut Turn<G>) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        match self.transact(resolve) {
            Ok(()) => Ok(()),
            Err(Failure::Refused(refusal)) => Err(refusal),
            Err(Failure::Panicked(words)) => {
                self.machine.push_notice(&format!(
                    "The game panicked in `Game::resolve`, and the command was undone: {words}"
                ));
                Err(Refusal::Panicked)
            }
        }
    }

    /// Runs the game's hook `name`. If it fails, it is undone. After a panic, or a failure that the
    /// world could not get over, no more of the game's code runs, and the tick ends the session.
    /// It gives whether what the hook did stands.
    pub(super) fn run_hook<G: Game>(
        &mut self,
        name: &str,
        hook: impl FnOnce(&mut Turn<G>),
    ) -> bool {
        if self.hook_failure.is_some() {
            return false;
        }
        let outcome = self.transact(|turn| {
            hook(turn);
            Ok(())
        });
        match outcome {
            Err(Failure::Panicked(words)) => self.hook_failure = Some(panic_finding(name, &words)),
            Err(Failure::Refused(reason)) if !HOOKS_THAT_RECUR.contains(&name) => {
                let message =
                    format!("`Game::{name}` has failed, and the last good save stays: {reason}.");
                self.hook_failure = Some(Finding::error("save.value", message));
            }
            Err(Failure::Refused(_)) => {}
            Ok(()) => return true,
        }
        false
    }

    /// Applies `change` to the host's own world, as part of the transaction.
    pub(super) fn stage(&mut self, change: Change) {
        let world = &mut self.machine.world;
        self.transaction.journal.record(world, &change);
        let outcome = world.apply(&change);
        debug_assert!(outcome.is_ok(), "{change:?} does not fit the world");
        self.on_commit(OnCommit::Publish(change));
    }

    pub(super) fn on_commit(&mut self, step: OnCommit) {
        self.transaction.on_commit.push(step);
    }

    fn transact<G: Game>(
        &mut self,
        code: impl FnOnce(&mut Turn<G>) -> Result<(), Refusal>,
    ) -> Result<(), Failure> {
        // What was read between ticks is not this transaction's doing.
        self.machine.world.take_unreadable();
        let last_entity_id = self.last_entity_id;
        let dice = self.dice;
        let outcome = panics::catch(|| code(&mut Turn::new(self)));
        // An unreadable value comes first: a refusal or a panic may well follow from its `None`.
        let failure = match (self.machine.world.take_unreadable(), outcome) {
            (Some(unreadable), _) => Failure::Refused(unreadable.into()),
            (None, Ok(Err(refusal))) => Failure::Refused(refusal),
            (None, Err(words)) => Failure::Panicked(words),
            (None, Ok(Ok(()))) => {
                self.commit_transaction();
                return Ok(());
            }
        };
        self.transaction.journal.undo(&mut self.machine.world);
        self.transaction.on_commit.clear();
        self.last_entity_id = last_entity_id;
        self.dice = dice;
        Err(failure)
    }

    fn commit_transaction(&mut self) {
        self.transaction.journal.clear();
        let mut steps = mem::take(&mut self.transaction.on_commit);
        for step in steps.drain(..) {
            match step {
                OnCommit::Publish(change) => {
                    self.machine.follow_entities(&change);
                    self.publish(change);
                }
                OnCommit::LearnType(key_type) => self.unnamed_values.learn(key_type),
                OnCommit::SaveSoon => self.revision += 1,
                OnCommit::Kill { id, land, index } => self.record_kill(id, land, index),
                OnCommit::Snap { player, pose } => self.snap(player, pose, true),
                OnCommit::Push { player, pose } => self.push(player, pose),
                OnCommit::Message { player, message } => self.deliver(player, message),
            }
        }
        self.transaction.on_commit = steps;
    }

    fn deliver(&mut self, player: Option<usize>, message: Message) {
        match player {
            Some(index) if self.players[index].peer.is_some() => {
                self.send_update(index, &Update::Message(message.into()));
            }
            Some(_) => self.machine.push_message(message),
            None => {
                self.broadcast_update(&Update::Message(message.clone().into()));
                self.machine.push_message(message);
            }
        }
    }
}

/// Says that the game's method `name` has panicked with `words`.
pub(super) fn panic_finding(name: &str, words: &str) -> Finding {
    let message =
        format!("The game panicked in `Game::{name}`, and its last good save stays: {words}");
    Finding::error("game.panic", message)
}
