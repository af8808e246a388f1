//! Each ticket gets one outcome, and only what was never saved is sent again.

use crate::util::*;
use driftlands_rules::{
    Host, HostOptions, Outcome, Refusal, Save, Ticket,
    harness::{MachineId, sample_definitions},
    limits::PEER_TIMEOUT_MS,
};
use proptest::prelude::*;

fn options() -> HostOptions {
    let mut options = HostOptions::new(1, Some(HOST_PLAYER));
    options.waits_for_saves = true;
    options
}

fn saved_world() -> (Play, MachineId) {
    let mut play = Play::new(sample_definitions(|_| {}), Probe::default(), &options());
    let guest = play.join(GUEST_PLAYER);
    play.set_reconnect_ms(guest, 600_000);
    play.keep_alive(guest);
    play.set_latency(guest, 80);
    play.run_for(500);
    (play, guest)
}

fn write_save(play: &mut Play) -> Save {
    let save = play.host().try_save().unwrap();
    play.host_mut().handle_saved(&save);
    Save::from_bytes(&save.to_bytes()).unwrap()
}

fn restart(play: &mut Play, save: &Save) {
    let definitions = play.definitions().clone();
    let (host, _) = Host::resume(definitions, Probe::default(), &options(), save).unwrap();
    play.restart_host(host);
}

fn mark(play: &mut Play, id: MachineId, mark: u32) -> Ticket {
    let ticket = play.command(id, None, &Command::Mark(mark));
    play.run_for(300);
    ticket
}

fn marks(play: &Play) -> Vec<u32> {
    let marks = play.host().game().marks.iter();
    marks.map(|(_, mark)| *mark).collect()
}

fn results(play: &Play, id: MachineId) -> Vec<Result<(), Refusal>> {
    let outcomes = play.engine(id).outcomes().iter();
    outcomes.map(|outcome| outcome.result.clone()).collect()
}

#[test]
fn a_guests_command_is_done_once_it_is_saved() {
    let (mut play, guest) = saved_world();
    let ticket = mark(&mut play, guest, 1);
    assert_eq!(play.engine(guest).outcomes(), []);
    write_save(&mut play);
    play.run_for(300);
    let result = Ok(());
    assert_eq!(play.engine(guest).outcomes(), [Outcome { ticket, result }]);
}

#[test]
fn a_full_disk_holds_no_outcome_back() {
    let (mut play, guest) = saved_world();
    let good = write_save(&mut play);
    mark(&mut play, guest, 1);
    let unwritten = play.host().try_save().unwrap();
    play.host_mut().handle_save_failed(&unwritten);
    play.run_for(300);
    assert_eq!(results(&play, guest), [Ok(())]);

    restart(&mut play, &good);
    play.run_for(PEER_TIMEOUT_MS + 3_000);
    assert_eq!(marks(&play), [1]);
    assert_eq!(results(&play, guest), [Ok(())]);
}

#[test]
fn a_command_before_the_welcome_waits_for_it() {
    let (mut play, guest) = pair();
    mark(&mut play, guest, 1);
    assert_eq!(marks(&play), [1]);
    assert_eq!(results(&play, guest), [Ok(())]);
}

#[test]
fn a_backup_that_is_restored_stays_as_it_is() {
    let (mut play, guest) = saved_world();
    mark(&mut play, guest, 1);
    let backup = write_save(&mut play);
    mark(&mut play, guest, 2);
    write_save(&mut play);
    mark(&mut play, guest, 3);
    restart(&mut play, &backup);
    play.run_for(PEER_TIMEOUT_MS + 3_000);
    mark(&mut play, guest, 4);

    assert_eq!(marks(&play), [1, 4]);
    let refused = Err(Refusal::Disconnected);
    assert_eq!(results(&play, guest), [Ok(()), Ok(()), refused]);
}

#[test]
fn a_wiped_world_of_the_same_seed_gets_no_old_command() {
    let (mut play, guest) = saved_world();
    mark(&mut play, guest, 1);
    let wiped = Host::new(play.definitions().clone(), Probe::default(), &options());
    play.restart_host(wiped);
    play.run_for(PEER_TIMEOUT_MS + 3_000);

    assert!(failure(&play, guest).message.contains("another world"));
    assert_eq!(marks(&play), [0; 0]);
    assert_eq!(results(&play, guest), [Err(Refusal::Unconfirmed)]);
}

#[test]
fn a_refusal_that_was_missed_keeps_its_reason_across_a_restart() {
    let (mut play, guest) = saved_world();
    play.command(guest, None, &Command::Harvest(0));
    play.run_for(120);
    let save = write_save(&mut play);
    restart(&mut play, &save);
    play.run_for(PEER_TIMEOUT_MS + 3_000);
    assert_eq!(results(&play, guest), [Err(Refusal::Missing)]);
}

#[test]
fn a_host_that_ends_answers_all_that_it_has() {
    let (mut play, guest) = saved_world();
    mark(&mut play, guest, 1);
    play.command(HOST, None, &Command::Mark(2));
    play.leave(HOST);
    mark(&mut play, HOST, 3);
    assert_eq!(results(&play, guest), [Ok(())]);
    assert_eq!(results(&play, HOST), vec![Err(Refusal::Disconnected); 2]);
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Run(u64),
    Mark,
    Fail,
    Save,
    /// The save reaches the disk, and the host is killed before it can say so.
    SaveAndDie,
    Restart,
    Cut,
    Restore,
}

fn any_step() -> impl Strategy<Value = Step> {
    prop_oneof![
        4 => (0..300_u64).prop_map(Step::Run),
        2 => (0..17_000_u64).prop_map(Step::Run),
        6 => Just(Step::Mark),
        2 => Just(Step::Fail),
        2 => Just(Step::Save),
        1 => Just(Step::SaveAndDie),
        1 => Just(Step::Restart),
        1 => Just(Step::Cut),
        2 => Just(Step::Restore),
    ]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_ticket_is_done_exactly_if_the_world_has_its_command(
        steps in prop::collection::vec(any_step(), 30),
    ) {
        let (mut play, guest) = saved_world();
        let mut save = write_save(&mut play);
        let mut tickets = Vec::new();
        for step in steps {
            let next = tickets.len() as u32 + 1;
            match step {
                Step::Run(for_ms) => play.run_for(for_ms),
                Step::Mark => tickets.push(play.command(guest, None, &Command::Mark(next))),
                Step::Fail => tickets.push(play.command(guest, None, &Command::Harvest(0))),
                Step::Save => save = write_save(&mut play),
                Step::SaveAndDie => {
                    save = write_save(&mut play);
                    restart(&mut play, &save);
                }
                Step::Restart => restart(&mut play, &save),
                Step::Cut => play.cut(guest),
                Step::Restore => play.restore(guest),
            }
        }
        play.restore(guest);
        play.run_for(PEER_TIMEOUT_MS + 3_000);
        write_save(&mut play);
        play.run_for(300);

        let mut outcomes = play.engine(guest).outcomes().to_vec();
        outcomes.sort_by_key(|outcome| outcome.ticket);
        prop_assert!(outcomes.iter().map(|outcome| outcome.ticket).eq(tickets));
        outcomes.retain(|outcome| outcome.result.is_ok());
        let done: Vec<u32> = outcomes.iter().map(|outcome| outcome.ticket.0 as u32).collect();
        prop_assert_eq!(marks(&play), done);
    }
}
