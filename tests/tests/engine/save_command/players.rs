//! Forgetting and moving players.

use super::*;

#[test]
fn a_forgotten_player_keeps_only_their_ban() {
    let folder = village();
    let mut play = resume(&folder);
    play.join(BOB);
    play.run_for(200);
    play.host_mut().ban(BOB);
    let folder = saved(&play);
    edit(&folder, &format!("--forget {}", id(BOB))).ends_with(0);

    let shown = show(&saved(&resume(&folder)));
    assert_eq!(shown["players"], json!([id(ANN)]));
    assert_eq!(shown["banned"], json!([id(BOB), id(CAL)]));
    assert_eq!(shown["usage"]["values"], 2);
}

#[test]
fn forgetting_past_players_makes_room_in_a_full_world() {
    let mut play = play(None, |turn| {
        for player in 1..limits::VALUES as u64 {
            turn.set(PlayerId(player), NOTE, &1)?;
        }
        turn.set(ANN, NOTE, &2)
    });
    play.join(ANN);
    play.run_for(200);
    let folder = saved(&play);
    let refused = edit(&folder, "--set world note 3").ends_with(1);
    assert!(refused.stderr.contains("at most 65536 values"));

    edit(&folder, "--forget-past --set world note 3").ends_with(0);
    let play = resume(&folder);
    assert_eq!(world(&play).values(NOTE).len(), limits::RECENT_PLAYERS + 1);
    assert_eq!(world(&play).value(ANN, NOTE), Some(2));
}

#[test]
fn a_moved_player_displaces_nothing() {
    let folder = saved(&play(Some(PlayerId(0)), |turn| {
        turn.set(PlayerId(0), NOTE, &1)?;
        turn.set_private(Owner::World, NOTE, PlayerId(0), &2)?;
        turn.set(ANN, NOTE, &3)
    }));
    let moved = edit(&folder, &format!("--move-player 0 {}", id(ANN))).ends_with(0);
    assert!(moved.stdout.contains("kept under 0000000000000000"));

    // A host with an identity is handed the things of player 0, but not a second time.
    for host in [None, Some(ANN)] {
        let play = resume_as(&folder, Scripted::default(), host);
        let world = world(&play);
        assert_eq!(world.value(ANN, NOTE), Some(1));
        assert_eq!(world.private_value(Owner::World, NOTE, ANN), Some(2));
        assert_eq!(world.value(PlayerId(0), NOTE), Some(3));
    }
}
