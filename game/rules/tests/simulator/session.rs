//! One host's lifetime, with all who joined it.

use crate::{
    failures::{self, ON_PURPOSE},
    game::GatheringGame,
    invariants,
    run::{Memory, Tally},
    thing_invariants,
    watch::Watch,
};
use driftlands_rules::{
    Ending, EventKind, Host, PlayerId, Refusal, Ticket,
    harness::{Harness, MachineId},
};

pub const HOST: MachineId = MachineId::HOST;
pub type Play = Harness<GatheringGame>;

/// One machine, and what the simulator knows of it.
pub struct Member {
    pub id: MachineId,
    pub player: Option<PlayerId>,
    pub tickets: Vec<Ticket>,
    /// Whether its disk was made to fail.
    pub is_sabotaged: bool,
    pub watch: Watch,
}

impl Member {
    pub fn new(id: MachineId, player: Option<PlayerId>) -> Self {
        Self {
            id,
            player,
            tickets: Vec::new(),
            is_sabotaged: false,
            watch: Watch::default(),
        }
    }
}

pub struct Session {
    pub play: Play,
    /// The host first. A client is left out once it has ended and holds nothing.
    pub members: Vec<Member>,
    /// Whether anything has happened that may end in a timeout.
    pub had_silence: bool,
    /// The world time of the host's last tick, if it was paused then.
    paused_at_ms: Option<u64>,
}

impl Session {
    pub fn new(host: Host<GatheringGame>, player: Option<PlayerId>) -> Self {
        Self {
            play: Harness::around(host),
            members: vec![Member::new(HOST, player)],
            had_silence: false,
            paused_at_ms: None,
        }
    }

    pub fn is_live(&self, id: MachineId) -> bool {
        self.play.machine(id).ending().is_none()
    }

    /// Runs one frame, and checks every machine that had a part in it.
    pub fn step(&mut self, frame_ms: u64, memory: &mut Memory, tally: &mut Tally) {
        self.play.step(frame_ms);
        tally.add("frames", 1);
        // The host outlives a panic in a command, so the game's own assertions show only here.
        while let Some(notice) = self.play.host_mut().poll_notice() {
            assert!(
                !notice.contains("panicked") || notice.ends_with(ON_PURPOSE),
                "{notice}"
            );
        }
        let play = &self.play;

        for member in self
            .members
            .iter_mut()
            .filter(|member| !play.is_stalled(member.id))
        {
            member.watch.check(play, member.id, memory);
            let world = play.machine(member.id).world();
            thing_invariants::check_machine(world, &play.ledger(member.id));
            failures::check_no_trace(world);
            if member.id != HOST {
                thing_invariants::check_privacy(world, member.player.unwrap());
            }
        }
        if self.is_live(HOST) && !play.is_stalled(HOST) {
            invariants::check(self, memory);
            let world = play.machine(HOST).world();
            if let Some(paused_at_ms) = self.paused_at_ms {
                assert_eq!(world.now_ms(), paused_at_ms, "pause: the tide moved");
                tally.add("paused frames", 1);
            }
            self.paused_at_ms = world.is_paused().then(|| world.now_ms());
        }
        self.members.retain(|member| {
            let is_over = member.id != HOST && is_over(play, member.id);
            if is_over {
                retire(play, member, self.had_silence, tally);
            }
            !is_over
        });
    }

    /// Runs on after the host has ended, until every machine has ended and let go of everything.
    pub fn drain(mut self, memory: &mut Memory, tally: &mut Tally) {
        // Longer than any stall, timeout and load in a row.
        for _ in 0..40 {
            self.step(2_000, memory, tally);
            if self.members.len() == 1 && is_over(&self.play, HOST) {
                return retire(&self.play, &self.members[0], self.had_silence, tally);
            }
        }
        let left: Vec<_> = self
            .members
            .iter()
            .map(|member| (member.id, self.play.ledger(member.id)))
            .collect();
        panic!("ledger: the session is over, and yet {left:?}");
    }
}

fn is_over(play: &Play, id: MachineId) -> bool {
    play.machine(id).ending().is_some() && !play.is_stalled(id) && play.ledger(id).is_zero()
}

/// Checks that a machine had a reason to end, and counts what it went through.
fn retire(play: &Play, member: &Member, had_silence: bool, tally: &mut Tally) {
    let machine = play.machine(member.id);
    let engine = play.engine(member.id);
    if let Some(Ending::Failed(finding)) = machine.ending() {
        let says = |words| finding.message.contains(words);
        let (name, is_due) = match &*finding.rule {
            "ldu.load" => ("failed loads", member.is_sabotaged),
            _ if says("nothing came") => ("timeouts", had_silence),
            _ if says("The host has ended") => (
                "reconnects to a host that had ended",
                play.machine(HOST).ending().is_some(),
            ),
            _ if says("joined again") => ("replaced connections", true),
            _ if says("The host could not load") => (
                "hosts seen to fail",
                matches!(play.machine(HOST).ending(), Some(Ending::Failed(_))),
            ),
            _ => ("", false),
        };
        assert!(
            is_due,
            "endings: {:?} had no cause for {finding:?}",
            member.id
        );
        tally.add(name, 1);
    }
    let lateness = engine.events().iter().filter_map(|event| match event.kind {
        EventKind::LandActivated { late_ms, .. } => Some(late_ms),
        _ => None,
    });
    tally.add("activations", lateness.clone().count());
    tally.add(
        "late activations",
        lateness.filter(|&late_ms| late_ms > 0).count(),
    );
    tally.add(
        "soft snaps",
        engine.snaps().iter().filter(|snap| snap.soft).count(),
    );
    tally.add(
        "hard snaps",
        engine
            .snaps()
            .iter()
            .skip(1)
            .filter(|snap| !snap.soft)
            .count(),
    );
    let has_reconnected = play.peer_of(member.id) != member.id.peer();
    thing_invariants::check_messages(engine.messages(), member.player, has_reconnected);
    tally.add("messages", engine.messages().len());
    tally.add("reconnects", usize::from(has_reconnected));
    tally.add("commands", member.tickets.len());
    failures::check_outcomes(play, member);
    for outcome in engine.outcomes() {
        tally.add(
            "panics",
            usize::from(outcome.result == Err(Refusal::Panicked)),
        );
        tally.add(
            "unconfirmed commands",
            usize::from(outcome.result == Err(Refusal::Unconfirmed)),
        );
    }
    tally.add("refused positions", machine.placements().refused as usize);
}
