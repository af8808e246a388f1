//! `lands import --home`.

use super::*;
use crate::project_id::id_of;

#[test]
fn home_gets_a_pier_for_each_socket_and_the_old_one_is_kept() {
    let fixture = Fixture::sample();
    for (file, bytes) in plain(&grass()).files("cartes à moi") {
        fixture.write(
            &format!("cartes à moi/{}", file.file_name().unwrap().display()),
            bytes,
        );
    }
    let old_home = fixture.read("data/home/home.rgs");
    let said = import_with(&fixture, &[MAP, "--home"]).unwrap();
    assert!(said.contains(".lands-removed/home-1"), "{said}");
    assert!(fixture.read(".lands-removed/home-1/data/home/home.rgs") == old_home);

    let before = fixture.files("data");
    import_with(&fixture, &["--home"]).unwrap();
    assert!(fixture.files("data") == before);
    let mut rig = Rig::solo(&fixture);
    rig.run_until(11_000);
    assert!(rig.machine().is_gate_open(0));
}

#[test]
fn the_map_can_mark_the_end_of_a_pier() {
    let docks = layer(
        r#"name="Docks""#,
        &format!("{}{}", ".......0".repeat(3), ".".repeat(24)),
    );
    let fixture = plain(&(grass() + &docks));
    import_with(&fixture, &[MAP, "--home"]).unwrap();
    let socket = &fixture.json("data/land-dock.json")["sockets"][0];
    assert_eq!(socket["anchor"], serde_json::json!([7, -2]));
}

#[test]
fn a_new_home_leaves_the_project_its_saves() {
    for project_id in [None, Some("reef".to_owned())] {
        let fixture = plain(&grass());
        fixture.edit_config(|config| config.project_id = project_id);
        let id = id_of(&fixture);
        let play = "executor --headless --speed 100 --save world.save --cycles";
        run(fixture.root(), &format!("{play} 1")).ends_with(0);
        import_with(&fixture, &[MAP, "--home"]).unwrap();
        assert_eq!(id_of(&fixture), id);
        run(fixture.root(), &format!("{play} 2")).ends_with(0);
    }
}
