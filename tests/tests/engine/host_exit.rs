//! However a host is stopped, and whatever becomes of its output, it saves and says goodbye.

use crate::saves::long_docking;
use driftlands::{
    Project, SaveFile,
    net::{Identity, JoinCode, Quic},
    rules::{Ending, HostOptions, NoGame, Save},
};
use driftlands_tests::{Fixture, Rig};
use std::fs;

/// The world time in `world.save`, or 0 before there is one.
fn saved_ms(fixture: &Fixture) -> u64 {
    match fs::read(fixture.path("world.save")) {
        Ok(bytes) => Save::from_bytes(&bytes).unwrap().time_ms(),
        Err(_) => 0,
    }
}

fn saved_host(fixture: &Fixture) -> Rig {
    let mut host = Rig::new(Project::open(fixture.root()).unwrap());
    let file = SaveFile::open(fixture.path("world.save")).unwrap();
    let options = HostOptions::new(1, None);
    host.lands.host_saved(NoGame, &options, file).unwrap();
    host.wait_for(|rig| rig.lands.machine().is_some());
    host
}

#[test]
fn a_game_that_only_drops_driftlands_saves_and_says_goodbye() {
    let fixture = long_docking();
    let mut host = saved_host(&fixture);
    host.run_for(300);
    let code = JoinCode::random();
    let (transport, address) = Quic::listen("127.0.0.1:0", &code).unwrap();
    host.lands.serve(transport);

    let mut guest: Rig = Rig::new(Project::open(fixture.root()).unwrap());
    let transport = Quic::connect(&address.to_string(), &code, &Identity::random());
    guest.lands.join(transport);
    guest.wait_for(|guest| {
        host.step(0);
        let world = guest.lands.world();
        world.is_some_and(|world| !world.lands().is_empty())
    });

    drop(host);
    assert_eq!(saved_ms(&fixture), 300);
    SaveFile::open(fixture.path("world.save")).unwrap();
    guest.wait_for(|guest| guest.machine().ending().is_some());
    assert_eq!(guest.machine().ending(), Some(&Ending::HostLeft));
}

#[test]
fn a_transport_that_never_closes_does_not_hold_up_a_drop_for_ever() {
    use driftlands::{
        Arrival, Transport,
        rules::protocol::{Packet, PeerId},
    };
    struct Stuck;
    impl Transport for Stuck {
        fn poll(&mut self) -> Option<Arrival> {
            None
        }

        fn send(&mut self, _: PeerId, _: Packet) {}

        fn close(&mut self) -> bool {
            false
        }
    }

    let fixture = long_docking();
    let mut host = saved_host(&fixture);
    host.lands.serve(Stuck);
    host.run_for(300);
    drop(host);
    assert_eq!(saved_ms(&fixture), 300);
}

#[cfg(windows)]
#[test]
fn a_reader_that_has_the_save_or_its_backup_open_does_not_stop_the_last_save() {
    use std::os::windows::fs::OpenOptionsExt;
    /// What C's `fopen` shares: reading and writing, but not deleting.
    const SHARE_READ_WRITE: u32 = 3;

    for held in ["world.save", "world.save.bak"] {
        let fixture = long_docking();
        drop(saved_host(&fixture));
        let mut host = saved_host(&fixture);
        host.run_for(300);
        let mut options = fs::File::options();
        options.read(true).share_mode(SHARE_READ_WRITE);
        let _reader = options.open(fixture.path(held)).unwrap();
        drop(host);
        assert_eq!(saved_ms(&fixture), 300);
    }
}

#[cfg(unix)]
mod unix {
    use super::*;
    use crate::executor::is_zero;
    use driftlands_tests::{Running, command};
    use std::{
        io::{self, Write},
        os::{fd::OwnedFd, unix::net::UnixStream},
        process::{Command, Stdio},
        thread,
        time::{Duration, Instant},
    };

    const HOST: &str = "--headless --host 127.0.0.1:0 --save world.save --report report.json";

    /// Whether `condition` comes true within two minutes.
    fn comes_true(mut condition: impl FnMut() -> bool) -> bool {
        let started = Instant::now();
        while started.elapsed() < Duration::from_secs(120) {
            if condition() {
                return true;
            }
            thread::sleep(Duration::from_millis(10));
        }
        false
    }

    #[test]
    fn a_hangup_gives_the_last_save_the_goodbye_and_the_report() {
        let fixture = long_docking();
        let mut executor = command("executor", fixture.root());
        if cfg!(target_os = "linux") {
            // The tests may themselves be running under `nohup`.
            let program = executor.get_program().to_owned();
            executor = Command::new("env");
            executor
                .arg("--default-signal=HUP")
                .arg(program)
                .current_dir(fixture.root());
        }
        let mut host = Running::spawn(executor.args(HOST.split_whitespace()));
        let address = host.line_with("listening on ");
        let code = host.line_with("join code ");
        let join = format!("executor --headless --join {address} --code {code}");
        let mut guest = Running::start(fixture.root(), &join);
        guest.line_with("LandActivated");

        // The shell and the kernel each send one.
        host.signal("HUP");
        host.signal("HUP");
        host.wait().ends_with(0);
        guest.wait().ends_with(0);
        let report = fixture.json("report.json");
        let last_event = report["events"].as_array().unwrap().last().unwrap();
        assert!(is_zero(&report["ledger"]), "{report}");
        assert_eq!(last_event["timeMs"], saved_ms(&fixture));
    }

    #[test]
    fn two_signals_at_once_give_the_last_save() {
        let fixture = long_docking();
        let mut host = Running::start(fixture.root(), &format!("executor {HOST}"));
        host.line_with("LandActivated");
        // GNU `timeout` sends one signal twice. Two kinds are used here, as those cannot merge.
        for signal in ["STOP", "TERM", "INT", "CONT"] {
            host.signal(signal);
        }
        host.wait().ends_with(0);
        let report = fixture.json("report.json");
        let last_event = report["events"].as_array().unwrap().last().unwrap();
        assert_eq!(last_event["timeMs"], saved_ms(&fixture));
    }

    #[test]
    fn a_host_under_nohup_outlives_its_terminal() {
        let fixture = Fixture::meadow();
        let mut nohup = Command::new("nohup");
        nohup
            .arg(command("executor", fixture.root()).get_program())
            .args(["--headless", "--speed", "20"])
            .current_dir(fixture.root());
        let mut host = Running::spawn(&mut nohup);
        host.line_with("cycle 0");
        host.signal("HUP");
        host.line_with("cycle 3");
        host.stop().ends_with(0);
    }

    /// A stream that takes no more bytes, and its other end.
    fn full_stream() -> (Stdio, UnixStream) {
        let (mut stream, reader) = UnixStream::pair().unwrap();
        stream.set_nonblocking(true).unwrap();
        while stream.write(b".").is_ok() {}
        stream.set_nonblocking(false).unwrap();
        (OwnedFd::from(stream).into(), reader)
    }

    fn closed_stream() -> Stdio {
        io::pipe().unwrap().1.into()
    }

    #[test]
    fn a_host_whose_output_is_unread_or_closed_plays_saves_and_exits() {
        let (stdout, _stdout_reader) = full_stream();
        let (stderr, _stderr_reader) = full_stream();
        for (stdout, stderr) in [(stdout, stderr), (closed_stream(), closed_stream())] {
            let fixture = Fixture::meadow();
            // The host has something for stderr then: this world does not have the seed it asks for.
            let first = format!("executor {HOST} --seed 1 --speed 20 --cycles 1");
            driftlands_tests::run(fixture.root(), &first).ends_with(0);
            let mut host = command("executor", fixture.root())
                .args(HOST.split(' '))
                .args("--verbose --seed 2 --speed 20 --cycles 2".split(' '))
                .stdout(stdout)
                .stderr(stderr)
                .spawn()
                .unwrap();
            let has_exited = comes_true(|| host.try_wait().unwrap().is_some());
            if !has_exited {
                host.kill().unwrap();
            }
            assert!(host.wait().unwrap().success());
            assert!(saved_ms(&fixture) >= 38_000);
            let report = fixture.json("report.json");
            assert_eq!(report["notices"].as_array().unwrap().len(), 1);
        }
    }
}
