use super::*;

/// Ann opens, with ten seconds, and Bo has one second a move.
fn after_three_stones() -> Table {
    let mut table = Table::chartered(&game("gomoku?opening=swap2", "", ""), "hh", Some(FISCHER), |charter| {
        charter.players.iter_mut().zip(["Ann", "Bo"]).for_each(|(player, name)| player.name = Some(name.into()));
        charter.players[1].clock = Some(TimeControl::each_move(1_000).into());
    });
    table.play("h8 h9 j10");
    table
}

fn seat_of_opener(table: &Table) -> Result<Caller, Refusal> {
    table.session.identify(TokenHash::of("black").into())
}

#[test]
fn token_name_clock_and_result_follow_the_player() {
    let mut table = after_three_stones();
    table.play("swap");
    let view = table.view();
    assert_eq!(seat_of_opener(&table), Ok(Caller::Seat(Seat::White)));
    assert_eq!(
        json!([view["seats"]["white"]["name"], view["to_move"], view["exchanged"]]),
        json!(["Ann", ["white"], true])
    );
    assert_eq!(view["clock"]["remaining_ms"], json!({ "black": 1_000, "white": 11_000 }));
    assert_eq!(
        json!([view["clock"]["seats"], view["clock"]["running"]]),
        json!([{ "black": { "move_ms": 1_000 } }, ["white"]])
    );
    table.wait(11_000);
    let summary = table.session.summary();
    assert_eq!(summary.result_by_origin().unwrap().winners, [Seat::White]);
    assert_eq!(summary.result.unwrap().winners, [Seat::Black]);
    assert_eq!(table.session.sheet(Viewer::Spectator).tags["Black"], "Bo");
}

#[test]
fn a_swap_can_be_repeated_safely_and_taken_back() {
    let mut table = after_three_stones();
    assert_eq!([Seat::White, Seat::Black].map(|seat| table.move_at(seat, "swap", Some(3))), [Ok(1), Ok(0)]);
    table.play("a1");
    table.act(Seat::Black, Action::RequestUndo).unwrap();
    table.act(Seat::White, Action::AcceptUndo).unwrap();
    assert_eq!((seat_of_opener(&table), table.session.referee().ply()), (Ok(Caller::Seat(Seat::Black)), 3));
    assert_eq!(table.view()["clock"]["remaining_ms"], json!({ "black": 11_000, "white": 1_000 }));
    let told = table.retell(1, Viewer::Seat(Seat::Black)).into_iter().filter_map(|event| event.get("you").cloned());
    assert_eq!(told.collect::<Vec<_>>(), ["white", "black"]);
}

#[test]
fn in_a_rematch_the_other_player_opens_whatever_the_colours_came_to() {
    for choice in ["swap", "a1"] {
        let mut table = after_three_stones();
        table.play(choice);
        let opener = table.session.rematch_charter(Uuid::new_v4()).players.remove(0);
        assert_eq!((opener.seat, opener.name.as_deref(), opener.clock.is_some()), (Seat::Black, Some("Bo"), true));
    }
}
