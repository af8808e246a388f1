//! Keeps Fyrox's log off stdout, which is for the timeline of events, unless `--verbose` asks for it.

use driftlands_server::output;
use fyrox::core::{
    log::{Log, LogMessage, MessageKind},
    parking_lot::Mutex,
};
use std::sync::mpsc::{self, Receiver};

static MESSAGES: Mutex<Option<Receiver<LogMessage>>> = Mutex::new(None);

/// Stops the engine from writing to stdout itself. If `is_verbose`, its warnings and errors are
/// kept for [`print`].
pub fn capture(is_verbose: bool) {
    Log::enable_writing_to_stdout(false);
    Log::set_log_info(false);
    if is_verbose {
        let (sender, receiver) = mpsc::channel();
        Log::add_listener(sender);
        *MESSAGES.lock() = Some(receiver);
    }
}

/// Prints what the engine has logged since the last call. Call it in every frame, and at exit.
pub fn print() {
    if let Some(receiver) = &*MESSAGES.lock() {
        for message in receiver.try_iter() {
            let kind = match message.kind {
                MessageKind::Information => "INFO",
                MessageKind::Warning => "WARNING",
                MessageKind::Error => "ERROR",
            };
            output::print_line(&format!("[{kind}]: {}", message.content.trim_end()));
        }
    }
}
