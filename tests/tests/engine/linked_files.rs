//! Writing a file that is a link, or has permissions of its own.
#![cfg(unix)]

use driftlands_project::files;
use driftlands_tests::{Fixture, run};
use std::{
    fs::{self, Permissions},
    os::unix::{
        fs::{PermissionsExt, symlink},
        net::UnixListener,
    },
};

#[test]
fn a_linked_config_stays_a_link() {
    let fixture = Fixture::meadow().without_spare_lands();
    let config = fixture.path("data/land-dock.json");
    fs::rename(&config, fixture.path("shared.json")).unwrap();
    symlink("../shared.json", &config).unwrap();
    run(fixture.root(), "lands rename meadow heath").ends_with(0);
    assert!(config.is_symlink());
    assert_eq!(fixture.json("shared.json")["pool"][0]["template"], "heath");
}

#[test]
fn a_replaced_file_keeps_its_permissions() {
    let fixture = Fixture::empty();
    let path = fixture.path("file");
    fixture.write("file", "old");
    fs::set_permissions(&path, Permissions::from_mode(0o660)).unwrap();
    files::write(&path, b"new").unwrap();
    assert_eq!(
        fs::metadata(&path).unwrap().permissions().mode() & 0o777,
        0o660
    );
}

#[test]
fn a_link_that_leads_to_no_file_is_refused() {
    let fixture = Fixture::empty();
    let _socket = UnixListener::bind(fixture.path("socket")).unwrap();
    for (link, target) in [("special", "socket"), ("loop", "loop")] {
        symlink(target, fixture.path(link)).unwrap();
        assert!(files::write(&fixture.path(link), b"new").is_err());
        assert!(fixture.path(link).is_symlink() && !fixture.path(target).is_file());
    }
}
