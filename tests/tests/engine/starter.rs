//! Who plays in the game that `lands init` makes. `examples/own_game` is that game with no window.
// Only there does a variable choose the user's data folder.
#![cfg(target_os = "linux")]

use driftlands::net::Identity;
use driftlands_tests::{Fixture, Running, command, run};

const INVITATION: &str = "Friends join with: ";

fn new_project() -> Fixture {
    let fixture = Fixture::empty();
    run(fixture.root(), "lands init . --driftlands file:///x").ends_with(0);
    fixture
}

fn start(project: &Fixture, user: &Fixture, arguments: &str) -> Running {
    let mut game = command("examples/own_game", project.root());
    game.args(arguments.split(' '))
        .env("XDG_DATA_HOME", user.root());
    Running::spawn(&mut game)
}

#[test]
fn the_host_plays_as_its_identity() {
    let project = new_project();
    let user = Fixture::empty();
    let mut host = start(&project, &user, "--host 127.0.0.1:0");
    let invitation = host.line_with(INVITATION);

    // With the same player in both files, the guest has no one left to be.
    let twin = Fixture::empty();
    let identity = user.read("driftlands-tests/identity.json");
    twin.write("driftlands-tests/identity.json", &identity);
    twin.write("driftlands-tests/guest.json", &identity);
    let refused = start(&project, &twin, &invitation).wait().ends_with(1);
    assert!(refused.stderr.contains("the host's own player"));
}

#[test]
fn a_guest_on_the_hosts_machine_is_someone_else() {
    let project = new_project();
    let user = Fixture::empty();
    let mut host = start(&project, &user, "--host 127.0.0.1:0");
    let invitation = host.line_with(INVITATION);
    start(&project, &user, &invitation).line_with("starter LandActivated");

    let players = ["identity", "guest"].map(|name| {
        let file = user.path(&format!("driftlands-tests/{name}.json"));
        assert!(file.exists());
        Identity::open(file).unwrap().player()
    });
    assert_ne!(players[0], players[1]);
}

#[test]
fn a_flag_is_no_address() {
    let project = Fixture::empty();
    let user = Fixture::empty();
    let refused = start(&project, &user, "--host --foo").wait().ends_with(1);
    assert!(
        refused.stderr.contains("--foo is not a flag"),
        "{refused:?}"
    );
    assert!(user.files("").is_empty());
}

#[test]
fn a_hosted_trial_of_a_land_opens_no_save() {
    let project = new_project();
    let user = Fixture::empty();
    let flags = "--host=127.0.0.1:0 --override-scene data/lands/starter/land.rgs";
    start(&project, &user, flags).line_with(INVITATION);
    assert!(user.path("driftlands-tests/world.code").exists());
    assert!(!user.path("driftlands-tests/world.save.lock").exists());
}
