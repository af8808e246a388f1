//! What became of each of the local player's commands.

use crate::Refusal;

/// Names one command of the local player. Each `command` gives a higher one than the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticket(pub u64);

/// What became of one command. Each [`Ticket`] gets exactly one, whatever happens to the
/// connection or the host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// What `command` gave.
    pub ticket: Ticket,
    /// `Ok` if it was carried out. A guest of a saved world hears that once it is in the save.
    pub result: Result<(), Refusal>,
}
