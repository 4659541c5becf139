use super::*;
use crate::rules::Reason;

fn first_move(miss: FirstMoveMiss) -> Grace {
    Grace { first_move_ms: Some(5_000), first_move_miss: Some(miss), absence_ms: None }
}

#[test]
fn a_missed_first_move_aborts_or_loses_for_either_seat() {
    for (miss, moves, winners, reason) in [
        (FirstMoveMiss::Abort, None, json!([]), "aborted"),
        (FirstMoveMiss::Abort, Some("h8"), json!([]), "aborted"),
        (FirstMoveMiss::Lose, None, json!(["white"]), "timeout"),
        (FirstMoveMiss::Lose, Some("h8"), json!(["black"]), "timeout"),
    ] {
        let mut table = Table::with_grace(&game("gomoku", "", "a1 a2"), "hh", Some(FISCHER), first_move(miss));
        moves.inspect(|moves| table.play(moves));
        assert_eq!(table.view()["clock"]["deadline"], json!(table.now.plus(5_000)));
        table.wait(4_999);
        assert_eq!(table.view()["status"], "playing");
        table.wait(1);
        assert_eq!(table.view()["result"], json!({ "winners": winners, "reason": reason }));
    }
}

#[test]
fn the_first_move_limit_waits_for_the_table_and_returns_with_an_undo() {
    let mut table = Table::with_grace(&game("gomoku", "", ""), "ho", Some(FISCHER), first_move(FirstMoveMiss::Abort));
    table.wait(60_000);
    table.send(Command::Join { seat: None, name: None, token: TokenHash::of("white"), player: None }).unwrap();
    table.wait(4_000);
    table.play("h8 h9");
    table.wait(6_000);
    assert_eq!(table.view()["clock"].get("deadline"), None);
    table.act(Seat::Black, Action::RequestUndo).unwrap();
    table.act(Seat::White, Action::AcceptUndo).unwrap();
    table.now = table.now.plus(9_000);
    table.commit(table.session.resume(Some(table.now.minus(7_000)..table.now), table.now).into_iter().collect());
    assert_eq!(table.session.deadline(), Some(table.now.plus(3_000)));
}

#[test]
fn junqi_shows_the_deadline_for_layouts_and_then_for_each_first_move() {
    let mut table = Table::with_grace(&game("junqi", "", ""), "hhah", Some(FISCHER), first_move(FirstMoveMiss::Lose));
    let deadline = json!(table.now.plus(120_000));
    table.wait(50_000);
    table.act(Seat::East, Action::Setup(None)).unwrap();
    assert_eq!(table.view()["clock"]["deadline"], deadline);
    table.wait(70_000);
    table.wait(5_000);
    assert_eq!(table.view()["moves"], json!(["south:timeout"]));
    assert_eq!(table.view()["clock"]["deadline"], json!(table.now.plus(5_000)));
}

#[test]
fn a_game_is_aborted_only_before_both_sides_have_moved() {
    for (moves, is_allowed) in [("j10", true), ("j10 a1", false)] {
        let mut table = Table::new(&game("connect6", "", ""), "hh", None);
        table.play(moves);
        assert_eq!(table.act(Seat::Black, Action::Abort).is_ok(), is_allowed);
    }
}

#[test]
fn only_a_mover_who_had_a_socket_and_stayed_away_can_be_claimed_against() {
    let mut table = Table::new(&game("gomoku", "", ""), "hh", Some(TimeControl::each_move(600_000)));
    table.play("h8");
    table.wait(100_000);
    assert!(table.act(Seat::Black, Action::Claim).is_err(), "a program that plays by requests never leaves");
    table.attendance[1] = Whereabouts::Left(table.now);
    table.wait(1);
    table.play("h9 h10");
    assert_eq!(table.session.presence(table.attendance).claimable_at, None, "it went on without its socket");
    table.attendance[1] = Whereabouts::Connected;
    table.play("a1");
    // As after a restart, only the log remembers the socket.
    table.attendance[1] = Whereabouts::Unseen;
    table.wait(100_000);
    assert!(table.act(Seat::Black, Action::Claim).is_err(), "it is black's own turn");
    table.play("a2");
    table.wait(20_000);
    table.commit(table.session.resume(Some(table.now.minus(500)..table.now), table.now).into_iter().collect());
    table.wait(29_999);
    assert!(table.act(Seat::Black, Action::Claim).is_err(), "the wait starts again after an outage");
    table.wait(1);
    table.act(Seat::Black, Action::Claim).unwrap();
    assert_eq!(table.view()["result"], json!({ "winners": ["black"], "reason": "abandonment" }));
}

#[test]
fn a_slow_or_unclocked_game_cannot_be_claimed_and_a_junqi_claim_puts_one_seat_out() {
    let claim = |referee: &Referee, clock| {
        let mut table = Table::new(referee, "hhhh", clock);
        table.attendance[0] = Whereabouts::Left(table.now);
        table.wait(60_000);
        table.act(referee.seats()[1], Action::Claim).map(|_| table.view()["moves"].clone())
    };
    for clock in [None, Some(TimeControl::each_move(86_400_000))] {
        assert!(claim(&game("gomoku", "", ""), clock).is_err());
    }
    assert_eq!(claim(&game("junqi", &four_layouts(), ""), Some(FISCHER)), Ok(json!(["south:timeout"])));
}

#[test]
fn the_owner_names_one_side_or_none() {
    let mut table = Table::new(&game("junqi", "", ""), "hohh", None);
    let mut end = |winners: &str, reason| {
        table.send(Command::End {
            winners: winners.split_whitespace().map(String::from).collect(),
            reason,
            revision: None,
        })
    };
    assert_eq!(end("south east", Reason::Adjudication), Err(Refusal::WinnersOfBothSides));
    assert_eq!(end("south", Reason::Aborted), Err(Refusal::AbortedWithWinners));
    assert!(matches!(end("red", Reason::Adjudication), Err(Refusal::Rule(_))));
    assert_eq!([end("West", Reason::Adjudication), end("east west", Reason::Adjudication)], [Ok(1), Ok(0)]);
    assert_eq!(end("", Reason::Adjudication), Err(Refusal::GameOver));
    assert_eq!(table.view()["result"], json!({ "winners": ["east", "west"], "reason": "adjudication" }));
}
