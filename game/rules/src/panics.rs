//! Running the game's own code, which may panic.

use std::panic::{self, AssertUnwindSafe};

/// Runs `code`. If it panics, the error is what it said.
///
/// The caller undoes its changes to the world. The game's own fields stay as the panic left them.
pub(crate) fn catch<T>(code: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(code)).map_err(|payload| {
        match (
            payload.downcast_ref::<&str>(),
            payload.downcast_ref::<String>(),
        ) {
            (Some(words), _) => (*words).to_owned(),
            (_, Some(words)) => words.clone(),
            _ => "it gave no message".to_owned(),
        }
    })
}
