//! The dedicated server. It needs no window, and links no engine.

fn main() {
    driftlands_server::run(rules::Rules::default);
}
