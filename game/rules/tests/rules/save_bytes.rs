//! The save's bytes are pinned: no change to a type may move them without a new version.

use driftlands_rules::{
    Host, HostOptions, NoGame, ProjectStamp, Save, harness::sample_definitions,
};

const VERSION_1: &[u8] = include_bytes!("../fixtures/v1.save");

#[test]
fn a_save_is_written_with_the_bytes_of_version_1() {
    assert_eq!(Save::from_bytes(VERSION_1).unwrap().to_bytes(), VERSION_1);
}

#[test]
fn a_save_of_version_1_inside_a_games_own_file_opens() {
    let body = &VERSION_1[12..VERSION_1.len() - 32];
    let save: Save = postcard::from_bytes(body).unwrap();
    assert_eq!(save, Save::from_bytes(VERSION_1).unwrap());
}

#[test]
fn a_stamped_save_comes_back_whole_through_serde() {
    let mut options = HostOptions::new(1, None);
    options.project = Some(ProjectStamp::new("1", "reef"));
    let save = Host::new(sample_definitions(|_| {}), NoGame, &options).save();
    let bytes = postcard::to_stdvec(&save).unwrap();
    assert_eq!(postcard::from_bytes::<Save>(&bytes).unwrap(), save);
    let json = serde_json::to_string(&save).unwrap();
    assert_eq!(serde_json::from_str::<Save>(&json).unwrap(), save);
}
