//! The save's bytes are pinned: no change to a type may move them without a new version.

use driftlands_rules::Save;

const VERSION_1: &[u8] = include_bytes!("../fixtures/v1.save");

#[test]
fn a_save_is_written_with_the_bytes_of_version_1() {
    assert_eq!(Save::from_bytes(VERSION_1).unwrap().to_bytes(), VERSION_1);
}
