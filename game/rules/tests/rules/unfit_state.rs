//! Game state that cannot be stored, saves of other projects, and pools with no content.

use crate::util::*;
use driftlands_rules::{
    Game, Host, HostOptions, NoGame, Order, ProjectStamp, Refusal, Save, Turn,
    harness::{Harness, sample_definitions},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::collections::BTreeMap;

/// A game whose command, replicated value and saved state are all one `T`.
struct Keeps<T>(T);

impl<T: Clone + Serialize + DeserializeOwned> Game for Keeps<T> {
    type Command = T;
    type Replicated = T;
    type Saved = T;

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, _: T) -> Result<(), Refusal> {
        Ok(())
    }

    fn tick(&mut self, turn: &mut Turn<Self>, _: u64) {
        turn.replicate(0, Some(&self.0));
    }

    fn save(&self) -> T {
        self.0.clone()
    }

    fn restore(&mut self, saved: T) {
        self.0 = saved;
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Gold(u32),
}

#[derive(Clone, Serialize, Deserialize)]
struct Flattened {
    #[serde(flatten)]
    rest: BTreeMap<String, u32>,
}

/// What it writes is not what it reads.
#[derive(Clone, Serialize, Deserialize)]
struct Lopsided {
    #[serde(skip_serializing)]
    #[expect(dead_code, reason = "it is only read back")]
    gold: u32,
}

/// Sends `state` as a command from each machine, which is refused, since commands have no names.
#[track_caller]
fn refused_as_commands<T: Clone + Serialize + DeserializeOwned>(state: T) -> Harness<Keeps<T>> {
    let options = HostOptions::new(1, Some(HOST_PLAYER));
    let mut play = Harness::new(sample_definitions(|_| {}), Keeps(state.clone()), &options);
    let guest = play.join(GUEST_PLAYER);
    play.run_for(100);
    for machine in [HOST, guest] {
        play.command(machine, None, &state);
        play.run_for(100);
        assert_eq!(play.engine(machine).refusals().len(), 1);
    }
    play
}

#[test]
fn state_that_could_not_be_read_back_is_reported_and_never_saved() {
    let mut play = refused_as_commands(Lopsided { gold: 3 });
    let finding = play.host().try_save().unwrap_err();
    assert_eq!(finding.rule, "save.game");
    assert!(finding.message.contains("could never be read back"));
    play.leave(HOST);
    assert_eq!(play.host().try_save(), Err(finding));
}

#[test]
fn state_that_needs_its_names_is_saved() {
    let untagged = refused_as_commands(Untagged::Gold(3));
    assert!(untagged.host().try_save().is_ok());

    let rest = BTreeMap::from([("gold".to_owned(), 3)]);
    let save = refused_as_commands(Flattened { rest }).host().try_save();
    let definitions = sample_definitions(|_| {});
    let game = Keeps(serde_json::Value::Null);
    let resumed = Host::resume(definitions, game, &HostOptions::default(), &save.unwrap());
    assert_eq!(
        resumed.unwrap().0.game().0,
        serde_json::json!({ "gold": 3 })
    );
}

fn options_of(id: &str, name: &str) -> HostOptions {
    let mut options = HostOptions::new(1, None);
    options.project = Some(ProjectStamp::new(id, name));
    options
}

#[test]
fn another_projects_save_is_refused_by_name() {
    let definitions = sample_definitions(|_| {});
    let host = Host::new(definitions.clone(), NoGame, &options_of("1", "reef"));
    let save = Save::from_bytes(&host.try_save().unwrap().to_bytes()).unwrap();
    let resume = |options| Host::resume(definitions.clone(), NoGame, &options, &save);

    let finding = resume(options_of("2", "peak")).unwrap_err();
    assert_eq!(finding.rule, "save.project");
    assert!(
        finding.message.contains("of the project `reef`"),
        "{finding}"
    );
    assert!(resume(options_of("1", "renamed")).is_ok());
    let (unnamed, _) = resume(HostOptions::default()).unwrap();
    assert_eq!(unnamed.try_save().unwrap().project(), save.project());
}

#[test]
fn a_land_with_no_content_cannot_be_unlocked() {
    let mut options = HostOptions::new(1, Some(HOST_PLAYER));
    options.without_content.push("crag".into());
    let mut play = Harness::new(
        sample_definitions(only("meadow", 1)),
        Probe::default(),
        &options,
    );
    play.command(HOST, None, &pool_of("crag"));
    play.run_for(100);
    assert_eq!(
        play.engine(HOST).refusals(),
        [Refusal::Game("ldu.catalog".into())]
    );
    assert_eq!(world(&play, HOST).schedule().epoch(), 0);
}
