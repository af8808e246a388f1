//! What became of each of the local player's commands.

use crate::Refusal;

/// Names one command of the local player. Each `command` gives a higher one than the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticket(pub u64);

impl Ticket {
    /// No command's. Its refusals are of commands that a host had reported as done, could not save,
    /// and has lost in a restart.
    pub const NONE: Self = Self(0);
}

/// What became of one command. Each [`Ticket`] gets exactly one, whatever happens to the
/// connection or the host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// What `command` gave.
    pub ticket: Ticket,
    /// `Ok` if it was carried out. A guest of a saved world hears that once it is in the save.
    pub result: Result<(), Refusal>,
}
