//! Pins the path and the bytes of every frozen file.

use driftlands_tests::Fixture;
use std::path::Path;

#[track_caller]
fn assert_unchanged(release: &str, checksum: &str) {
    let mut hasher = blake3::Hasher::new();
    for (path, bytes) in Fixture::files_in(&Path::new("released").join(release)) {
        let path = path.to_str().unwrap().replace('\\', "/");
        hasher.update(format!("{path} {}\n", bytes.len()).as_bytes());
        hasher.update(&bytes);
    }
    assert_eq!(
        hasher.finalize().to_string(),
        checksum,
        "tests/released/{release} is never edited: restore it with git, and fix the library"
    );
}

#[test]
fn v1_is_unchanged() {
    assert_unchanged(
        "v1",
        "e10e57450ba1859e8248ce48eb67609fb96f0ceb0f79454ec14fd55c96289c1c",
    );
}

#[test]
fn v2_is_unchanged() {
    assert_unchanged(
        "v2",
        "d390a75f4399260fea02ceb3df460560de588348d9cfde4ff5351ca766c09424",
    );
}
