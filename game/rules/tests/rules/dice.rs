//! The world's dice.

use crate::{clockwork_util::*, util::GUEST_PLAYER};
use driftlands_rules::{Client, prelude::*, protocol::PeerId};
use std::{collections::BTreeSet, iter};

fn rolls(turn: &mut Turn<Logging>) -> [u64; 4] {
    [(); 4].map(|()| turn.roll(0..=u64::MAX))
}

#[test]
fn a_seed_gives_its_own_rolls_every_time() {
    let [first, again, other] = [1, 1, 2].map(|seed| {
        let mut options = options();
        options.seed = seed;
        run(&mut host(&[], &options), rolls)
    });
    assert_eq!(first, again);
    assert!(first.iter().all(|roll| !other.contains(roll)));
}

#[test]
fn a_failed_command_takes_its_rolls_back() {
    let mut play = host(&[], &options());
    let undone = run_ending_in(&mut play, Err(Refusal::Spent), rolls);
    assert_eq!(run(&mut play, rolls), undone);
    assert_ne!(run(&mut play, rolls), undone);
}

#[test]
fn a_restart_goes_on_with_the_next_roll() {
    let mut options = options();
    options.dice_seed = Some(77);
    let mut play = host(&[], &options);
    run(&mut play, rolls);
    let mut resumed = resume(&play, &[]);
    assert_eq!(run(&mut resumed, rolls), run(&mut play, rolls));
}

#[test]
fn a_client_is_sent_nothing_of_the_dice() {
    let [one, other] = [7, 8].map(|dice_seed| {
        let mut options = options();
        options.dice_seed = Some(dice_seed);
        let mut play = host(&[], &options);
        let rolled = run(&mut play, rolls);
        let mut client = Client::for_game::<Logging>(play.definitions().clone());
        let host = play.host_mut();
        host.handle_connect(PeerId(1), GUEST_PLAYER, 0);
        host.handle_message(PeerId(1), &client.poll_packet().unwrap().bytes, 0);
        host.tick(0);
        let sent: Vec<_> = iter::from_fn(|| host.poll_packet()).collect();
        (rolled, sent)
    });
    assert_ne!(one.0, other.0);
    assert!(!one.1.is_empty() && one.1 == other.1);
}

#[test]
fn rolls_cover_their_range_and_no_more() {
    run(&mut host(&[], &options()), |turn| {
        let signed: BTreeSet<i8> = (0..200).map(|_| turn.roll(-2..=2)).collect();
        assert_eq!(signed, (-2..=2).collect());
        let open: BTreeSet<usize> = (0..200).map(|_| turn.roll(3..6)).collect();
        assert_eq!(open, (3..6).collect());
        let picked: BTreeSet<_> = (0..200).filter_map(|_| turn.pick(b"abc")).collect();
        assert_eq!(picked.len(), 3);
        assert_eq!(turn.pick::<u8>(&[]), None);
    });
}

#[test]
fn a_chance_comes_up_as_often_as_it_says() {
    for (probability, expected) in [(0.0, 0..=0), (0.25, 900..=1_100), (1.0, 4_000..=4_000)] {
        let hits = run(&mut host(&[], &options()), move |turn| {
            (0..4_000).filter(|_| turn.chance(probability)).count()
        });
        assert!(expected.contains(&hits), "{hits} at {probability}");
    }
}
