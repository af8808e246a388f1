//! The trait through which a game plugs in: its commands, its tick, and its saved and replicated
//! state.

use crate::{
    Displaced, DockingId, Migrations, ObjectId, Owner, PlayerId, Point, Timer, Turn,
    UnreadableValue, World, protocol::KEPT_COMMANDS,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// Your game's rules: what harvesting a node gives, what enemies do, what players carry.
///
/// It runs on the host only, inside the host's tick. Players on any machine send it
/// [`Command`](Self::Command)s, and it changes the world through a [`Turn`].
///
/// Each method that gets a turn is a transaction: other machines see all that it did, or none. One
/// that reads [a value that cannot be read](crate::World::value) is undone, and ends the
/// session too unless it is `resolve`, `tick`, `timer`, or a player's coming or going. A panic in
/// [`resolve`](Self::resolve) refuses that command, and one in any other method ends the session
/// with `game.panic`, before anything more is saved.
///
/// ```
/// use driftlands_rules::prelude::*;
///
/// const WOOD: Key<u32> = Key::new("wood");
///
/// /// Each swing at a node gives the player one wood.
/// struct Woodcutting;
///
/// impl Game for Woodcutting {
///     /// The index of the node to swing at.
///     type Command = u16;
///     type Replicated = ();
///     type Saved = ();
///
///     fn resolve(&mut self, turn: &mut Turn<Self>, order: &Order, node: u16) -> Result<(), Refusal> {
///         turn.harvest(order, node, 1.5)?;
///         let wood = turn.world().value(order.player, WOOD).unwrap_or(0);
///         turn.set(order.player, WOOD, &(wood + 1))
///     }
///
///     fn save(&self) {}
///
///     fn restore(&mut self, (): ()) {}
/// }
/// ```
///
/// # The order of a tick
/// 1. [`started`](Self::started), once a session.
/// 2. [`joined`](Self::joined), for each player who has come.
/// 3. [`entered`](Self::entered) and [`exited`](Self::exited), along each player's way. They run again
///    after a close, for what that has changed.
/// 4. [`timer`](Self::timer), for each that is due, unless the world is paused.
/// 5. [`docked`](Self::docked) and [`closed`](Self::closed).
/// 6. [`resolve`](Self::resolve), for each command.
/// 7. [`left`](Self::left), for each player who has gone. Then the new lands' enemies spawn.
/// 8. [`evicted`](Self::evicted).
/// 9. [`tick`](Self::tick), unless the world is paused.
pub trait Game: Sized {
    /// The game's name. A host refuses a client whose game has another, and says so.
    const NAME: &'static str = "";
    /// Raise this whenever commands, values or messages change their shape. A host refuses a client
    /// that has another, and says so.
    const PROTOCOL_VERSION: u32 = 0;
    /// How far a player can see, in cells. A client hears ten times a second of the entities that
    /// move within this distance or on its player's island, and within 5 s of the rest.
    const SIGHT_CELLS: f32 = 32.0;

    /// What a player can ask for, such as "swing at node 3". Usually an enum.
    type Command: Serialize + DeserializeOwned;
    /// What the game publishes to every machine, under keys of its choice, with [`Turn::replicate`].
    /// Make it `()` if you keep your state in [values](Turn::set).
    type Replicated: Serialize + DeserializeOwned;
    /// What the game keeps in the world's save, apart from its values. It is stored and
    /// [migrated](Self::migrate) as a value is. A state that could not be read back is never saved.
    type Saved: Serialize + DeserializeOwned;

    /// Carries out one player's command. Commands come in the order that they reached the host,
    /// once each, and never for a land that had closed by then.
    ///
    /// # Errors
    /// The reason to give the player. All that was done through `turn` is then undone. The game's own
    /// fields are not, so change those last.
    fn resolve(
        &mut self,
        turn: &mut Turn<Self>,
        order: &Order,
        command: Self::Command,
    ) -> Result<(), Refusal>;

    /// Runs once a tick, after that tick's commands and enemy spawns. Move entities here. `dt_ms` is
    /// the real time since the last tick, whatever the tide's speed. It does not run while the world
    /// is paused, and a dedicated server with no player in it runs it only four times a second.
    fn tick(&mut self, _turn: &mut Turn<Self>, _dt_ms: u64) {}

    /// Runs in the first tick after a player has joined, the host's own included.
    fn joined(&mut self, _turn: &mut Turn<Self>, _player: PlayerId) {}

    /// Runs after the last command of a player who has left or lost their connection. Their entity
    /// is gone, and their values stay. It does not run when the session itself ends.
    fn left(&mut self, _turn: &mut Turn<Self>, _player: PlayerId) {}

    /// Runs first in a session's first tick. Set up a [`Start::New`] world here. The lands of a
    /// resumed one dock again later in the same tick.
    fn started(&mut self, _turn: &mut Turn<Self>, _start: Start) {}

    /// Runs in the tick in which a land docks, before that tick's commands and before the land's
    /// enemies spawn. Clients get the land together with all that you set here.
    ///
    /// After a restart it runs again, with [`Start::Resumed`], for each land that was docked. That
    /// land has its values and saved entities back already.
    fn docked(&mut self, _turn: &mut Turn<Self>, _land: DockingId, _start: Start) {}

    /// Runs once when a land closes, while its players still stand on it.
    fn closed(&mut self, _turn: &mut Turn<Self>, _land: DockingId) {}

    /// Runs just before a land leaves, while its entities and values can still be read.
    fn evicted(&mut self, _turn: &mut Turn<Self>, _land: DockingId) {}

    /// Runs when a player has come into the area of an object that is not solid, on foot or by a
    /// snap. It is judged along their way, so a thin area cannot be stepped over.
    ///
    /// The way runs straight between their positions, of which a guest reports ten a second. Each
    /// report repeats the four before it, so a lost packet cuts no corner. A push crosses what a walk
    /// would, and a snap crosses nothing between its ends. If this snaps or pushes the player, as a
    /// pit does, the rest of their stride is dropped.
    fn entered(&mut self, _turn: &mut Turn<Self>, _player: PlayerId, _object: ObjectId) {}

    /// Runs once for each [`entered`](Self::entered): when the player has walked or been snapped
    /// out, has left the session, or the land has closed. After a restart it runs in the first tick
    /// for all who were inside, even if an update has removed the object.
    ///
    /// For a player who leaves, it runs ahead of [`left`](Self::left). The player may be gone by then.
    fn exited(&mut self, _turn: &mut Turn<Self>, _player: PlayerId, _object: ObjectId) {}

    /// Runs once when a [timer](Turn::start_timer) or a cool-down of `owner` has run out. Timers fire
    /// in the order that they are due, and those of one instant in the order that they were started.
    ///
    /// At most 4,096 fire in a tick. If this reads a value that cannot be read, it is undone, and the
    /// timer waits for the next session.
    fn timer(&mut self, _turn: &mut Turn<Self>, _owner: Owner, _timer: Timer) {}

    /// Runs after [`started`](Self::started) or [`docked`](Self::docked), if an update of the content
    /// has left some of that island's [fixed](crate::Spawn::fixed) things with no place. They are
    /// not in the world, and this is the last of them: give their cost back, or build them elsewhere.
    ///
    /// The save has been copied first, and a warning names what is lost. To know whom to repay, set a
    /// `Key<PlayerId>` on each thing as it is built, and read it with [`Displaced::value`].
    fn displaced(&mut self, _turn: &mut Turn<Self>, _things: &[Displaced]) {}

    /// Whether `command` is resolved while the world is paused, as one from an inventory screen
    /// might be. Any other gets [`Refusal::Paused`].
    fn is_allowed_while_paused(&self, _command: &Self::Command) -> bool {
        false
    }

    /// What the host's notices, its console and the menu call `player`. By default it is their id.
    fn player_name(_world: &World, player: PlayerId) -> String {
        format!("{:016x}", player.0)
    }

    /// Lists the game's keys, and says how each has been renamed or converted since the game's first
    /// release. [`Migrations`] has an example.
    fn migrate(_keys: &mut Migrations<Self>) {}

    /// Gives the state to save. It is taken between ticks, so it agrees with the harvested nodes
    /// and killed enemies that are saved with it.
    fn save(&self) -> Self::Saved;

    /// Takes back what [`save`](Self::save) gave, when a saved world is resumed. It runs before
    /// the first tick.
    fn restore(&mut self, saved: Self::Saved);
}

/// Whether a world or a docking is new, or has come back from a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The game has not heard of it before.
    New,
    /// It was there in an earlier session. If that session's game had no such hook, nothing was set
    /// up then, so add what is missing.
    Resumed,
}

/// Who sent a command, and where they stood when they sent it. [`Game::resolve`] gets one with
/// each command.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Order {
    /// The player who sent it.
    pub player: PlayerId,
    /// Their position in world cells. Judge reach from here, even if they have been moved since.
    pub at: Point,
    /// The land that they said the command is about, if any. It is docked.
    pub land: Option<DockingId>,
    /// The world time at which it reached the host.
    pub(crate) arrived_ms: u64,
}

/// Why a command changed nothing. The player's machine reads it from the command's
/// [`Outcome`](crate::Outcome), and its text is fit to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The command reached the host after its land had closed.
    #[error("the land has closed")]
    Closed,
    /// Its land has not docked, or the node, object or entity that it names is not there.
    #[error("there is nothing there")]
    Missing,
    /// The player was too far away.
    #[error("that is out of reach")]
    OutOfReach,
    /// The node has no swings left, or the enemy has already been killed.
    #[error("nothing is left of it")]
    Spent,
    /// The host could not decode the command as its own [`Game::Command`].
    #[error("the host did not understand the command")]
    Unreadable,
    /// A reason of the game's own, in words for the player.
    #[error("{0}")]
    Game(String),
    /// The game's own code asked for something that cannot be done, as the text explains.
    #[error("{0}")]
    Invalid(String),
    /// An entity cannot be put there: it is water, a wall or a solid object.
    #[error("there is no room there")]
    Blocked,
    /// The world is paused.
    #[error("the game is paused")]
    Paused,
    /// It would pass the one of the [`limits`](crate::limits) that the text names.
    #[error("{0}")]
    PastLimit(String),
    /// The connection to the host was down, and the command was not carried out.
    #[error("the connection to the host was down")]
    Disconnected,
    /// The command read a saved value that this version of the game cannot read. The text names it.
    #[error("{0}")]
    UnreadableValue(String),
    /// [`Game::resolve`] panicked. The host's notices have the message.
    #[error("the game hit a bug")]
    Panicked,
    /// The session ended while the command was with the host, so this machine cannot know what
    /// became of it.
    #[error("the session ended before the host confirmed it")]
    Unconfirmed,
    /// A [cool-down](Turn::cool_down) is still running.
    #[error("that is not ready yet")]
    CoolingDown,
}

impl From<UnreadableValue> for Refusal {
    fn from(unreadable: UnreadableValue) -> Self {
        Self::UnreadableValue(unreadable.to_string())
    }
}

impl Refusal {
    pub(crate) fn too_many_commands() -> Self {
        Self::PastLimit(format!(
            "at most {KEPT_COMMANDS} commands of one player can await their outcome"
        ))
    }

    pub(crate) fn unwritable_command(problem: &str) -> Self {
        Self::Invalid(format!("the command {problem}"))
    }
}

/// A [`Game`] with no commands and no state: lands come and go, and that is all. Start with it.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoGame;

impl Game for NoGame {
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}
