//! Windows refuses to replace or rename a file while most other programs have it open. Virus
//! scanners, indexers and backup tools open every new file for a moment.

use std::{io, thread, time::Duration};

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;
const ERROR_LOCK_VIOLATION: i32 = 33;

const RETRIES: u32 = 25;
const RETRY_PAUSE: Duration = Duration::from_millis(20);

/// Whether `error` may only mean that another program has the file open.
pub fn is_in_use(error: &io::Error) -> bool {
    let code = error.raw_os_error();
    cfg!(windows)
        && matches!(
            code,
            Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION | ERROR_LOCK_VIOLATION)
        )
}

/// Runs `operation`, and again for half a second while its file is in use.
pub fn retry<T>(mut operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for _ in 0..RETRIES {
        match operation() {
            Err(error) if is_in_use(&error) => thread::sleep(RETRY_PAUSE),
            outcome => return outcome,
        }
    }
    operation()
}
