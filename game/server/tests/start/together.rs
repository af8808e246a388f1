use crate::{User, notices, released_project, run_until};
use driftlands_server::{
    Mode, Session,
    rules::{Game, NoGame, Order, PlayerId, Refusal, Turn, World},
};
use std::fs;

const HOST: &str = "--host 127.0.0.1:0 --relay none";

fn join_flags(host: &Session<NoGame>) -> String {
    format!("--join {}", host.invitation().unwrap())
}

#[test]
fn three_windows_of_one_machine_play_together() {
    let (user, project) = (User::new(), released_project());
    let host = user.start(&project, HOST);
    let join = join_flags(&host);
    let lagged = format!("{join} --lag 20 --loss 5");
    let mut windows = vec![
        host,
        user.start(&project, &join),
        user.start(&project, &lagged),
    ];
    run_until(&mut windows, |all| all[0].players().count() == 3);
    assert!(notices(&mut windows[1]).contains("Another window"));

    let second = windows.remove(1).local_player();
    assert_eq!(user.start(&project, &join).local_player(), second);
}

struct NamesAnn;

impl Game for NamesAnn {
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}

    fn player_name(_: &World, _: PlayerId) -> String {
        "Ann".to_owned()
    }
}

#[test]
fn a_notice_has_the_players_name_and_id() {
    let (user, project) = (User::new(), released_project());
    let start = |line: &str| {
        let flags = user.flags(line);
        Session::start(&project, NamesAnn, &flags.mode().unwrap(), &flags).unwrap()
    };
    let host = start(HOST);
    let guest = start(&format!("--join {}", host.invitation().unwrap()));
    let expected = format!("Ann ({:016x}) joined", guest.local_player().unwrap().0);
    let mut both = [host, guest];
    run_until(&mut both, |both| both[0].players().count() == 2);
    assert!(notices(&mut both[0]).contains(&expected));
}

#[test]
fn a_window_in_another_world_is_still_its_user() {
    let (user, friend, project) = (User::new(), User::new(), released_project());
    let (own, friends) = (user.start(&project, HOST), friend.start(&project, HOST));
    let guest = user.start(&project, &join_flags(&friends));
    assert_eq!(guest.local_player(), own.local_player());
}

#[test]
fn a_lock_outlasts_a_restart() {
    let (user, project) = (User::new(), released_project());
    user.start(&project, HOST).set_admits_new_players(false);
    let host = user.start(&project, HOST);
    let stranger = User::new();
    let mut both = [stranger.start(&project, &join_flags(&host)), host];
    run_until(&mut both, |both| both[0].failure().is_some());
    assert!(
        both[0]
            .failure()
            .unwrap()
            .message
            .contains("no new players")
    );

    both[1].set_admits_new_players(true);
    drop(both);
    assert!(user.start(&project, HOST).admits_new_players());
}

#[test]
fn a_new_world_is_not_locked() {
    let (user, project) = (User::new(), released_project());
    let mut host = user.start(&project, HOST);
    host.set_admits_new_players(false);
    host.finish();
    fs::remove_file(host.save_path().unwrap()).unwrap();
    assert!(user.start(&project, HOST).admits_new_players());
}

#[test]
fn the_locked_flag_is_for_one_run() {
    let (user, project) = (User::new(), released_project());
    assert!(
        !user
            .start(&project, &format!("{HOST} --locked"))
            .admits_new_players()
    );
    assert!(user.start(&project, HOST).admits_new_players());
}

#[test]
fn half_an_invitation_is_refused_at_once() {
    let mode = Mode::Join("hello".into());
    let user = User::new();
    let outcome = Session::start(&released_project(), NoGame, &mode, &user.flags(""));
    assert_eq!(outcome.err().unwrap().rule, "join.invitation");
}
