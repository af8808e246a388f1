//! A whole dedicated server: one hosted session, with no engine and no player of its own.

mod command_line;
mod cycles;
mod pace;

pub use command_line::server_flags;
pub use cycles::cycles_are_complete;

use crate::{Console, Flags, Mode, Project, Report, Session, SessionEvent, output, signals};
use driftlands_rules::{Ending, Finding, Game};
use pace::Pace;
use std::process;

/// Hosts the project as the command line says until it is stopped, and then ends the process: with
/// 0 when all went well, 1 on a fatal condition and 2 on wrong usage.
///
/// It keeps the world, answers signals, reads console commands and writes `--report`. It needs
/// only the project's JSON.
///
/// ```no_run
/// # use driftlands_server::rules::NoGame as MyGame;
/// driftlands_server::run(MyGame::default)
/// ```
pub fn run<G: Game>(new_game: impl FnOnce() -> G) -> ! {
    run_with(server_flags(), new_game)
}

/// As [`run`], with `flags` from [`server_flags`] that you have changed.
pub fn run_with<G: Game>(flags: Flags, new_game: impl FnOnce() -> G) -> ! {
    let mut report = Report::new(&flags);
    if let Err(lines) = serve(&flags, new_game, &mut report) {
        report.fail(&lines);
    }
    process::exit(if report.finish() { 0 } else { 1 })
}

/// How a host ends when it is [asked to stop](signals::is_requested). A server that keeps its
/// world may be back, so its players wait for it.
pub fn ending_on_stop(flags: &Flags) -> Ending {
    if flags.is_lasting_server() {
        Ending::Restarting
    } else {
        Ending::Left
    }
}

/// An error is the lines that say why the server cannot go on.
fn serve<G: Game>(
    flags: &Flags,
    new_game: impl FnOnce() -> G,
    report: &mut Report,
) -> Result<(), Vec<String>> {
    report
        .choose_file(flags)
        .map_err(|cause| vec![cause.to_string()])?;
    signals::watch().map_err(|cause| vec![format!("Signals cannot be handled: {cause}.")])?;
    let project = Project::open_definitions(flags.root()).map_err(|found| lines_of(&found))?;
    let mode = Mode::Host(flags.world.clone().unwrap_or_default());
    let mut session = Session::start(&project, new_game(), &mode, flags)
        .map_err(|finding| lines_of(&[*finding]))?;

    host_until_ended(&mut session, flags, report);
    // The lands go first, so that the timeline is whole even if the disk is slow.
    record(&mut session, report);
    session.finish();
    record(&mut session, report);
    output::print_end(&session, &session.machine().ledger());
    match session.failure() {
        Some(finding) => Err(vec![finding.to_string()]),
        None => Ok(()),
    }
}

fn lines_of(findings: &[Finding]) -> Vec<String> {
    findings.iter().map(Finding::to_string).collect()
}

fn host_until_ended<G: Game>(session: &mut Session<G>, flags: &Flags, report: &mut Report) {
    let console = Console::open();
    let mut pace = Pace::start();
    if let Some(transport) = session.transport_mut() {
        transport.wake_on_arrival(&pace.waker());
    }
    loop {
        session.tick(pace.now_ms());
        record(session, report);
        console.update(session);

        let world = session.machine().world();
        if signals::is_requested() {
            session.end(ending_on_stop(flags));
        } else if flags
            .cycles
            .is_some_and(|cycles| cycles_are_complete(world, cycles))
        {
            session.end(Ending::Left);
        }
        match session.as_host() {
            Some(host) if host.machine().ending().is_none() => pace.wait(host),
            _ => return,
        }
    }
}

/// Does the engine's part of a frame, which here is only to say what has happened.
fn record<G: Game>(session: &mut Session<G>, report: &mut Report) {
    let machine = session.machine_mut();
    while let Some(event) = machine.driver().poll_without_engine() {
        report.record_event(&event);
    }
    // Nothing here shows values, and their changes would pile up.
    while machine.poll_value_change().is_some() {}
    while let Some(event) = session.poll() {
        if let SessionEvent::Notice(notice) = event {
            report.record_notice(&notice);
        }
    }
    report.record_frame(Some(session), session.machine().ledger(), &[]);
}
