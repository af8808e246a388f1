//! The sample game's dedicated server. A game of your own needs only `driftlands_server::run`.

use driftlands_sample_rules::Beachcombing;

fn main() {
    let mut flags = driftlands_server::server_flags();
    // The sample keeps its worlds where its earlier releases did.
    flags.is_sample = true;
    driftlands_server::run_with(flags, Beachcombing::default);
}
