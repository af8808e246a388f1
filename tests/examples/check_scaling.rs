//! How the time and memory of `lands check` grow with the lands and with their cells. It needs GNU `time`.

use driftlands_tests::{Fixture, command, rectangle, run};
use std::{fs, process::Command, time::Instant};

fn main() {
    let sample = Fixture::sample();
    measure("the sample world", &sample);
    for lands in [10, 100] {
        let fixture = Fixture::meadow().without_spare_lands();
        for index in 1..lands {
            run(fixture.root(), &format!("lands new land_{index}")).ends_with(0);
        }
        measure(&format!("{lands} lands"), &fixture);
    }
    for side in [256, 810] {
        let fixture = Fixture::meadow().without_spare_lands();
        fixture.paint("meadow", |land| {
            land.layer("Docks").tiles.retain(|(cell, _)| cell.x == -3);
            land.paint("Ground", 0, rectangle([4, -side / 2], [side, side / 2]));
        });
        fixture.export();
        measure(&format!("{side}×{side} cells"), &fixture);
    }
}

fn measure(name: &str, fixture: &Fixture) {
    let once = |cold: bool| {
        if cold {
            _ = fs::remove_dir_all(fixture.path("target"));
        }
        let mut time = Command::new("time");
        time.args(["-f", "%M"])
            .arg(command("lands", fixture.root()).get_program())
            .arg("check")
            .current_dir(fixture.root());
        let started = Instant::now();
        let output = time.output().expect("GNU time is installed");
        assert!(output.status.success());
        let kilobytes: u64 = String::from_utf8_lossy(&output.stderr)
            .lines()
            .last()
            .unwrap()
            .parse()
            .unwrap();
        (started.elapsed(), kilobytes / 1024)
    };
    let [(cold, megabytes), (warm, _)] = [true, false].map(|cold| {
        let mut runs = [(); 3].map(|()| once(cold));
        runs.sort();
        runs[1]
    });
    println!("{name}: {cold:.2?} and {megabytes} MB from nothing, {warm:.2?} when nothing changed");
}
