use super::*;

const BYOYOMI: TimeControl = TimeControl { byoyomi_ms: Some(1_000), periods: Some(3), ..TimeControl::game(5_000, 0) };
const TWO_LIMITS: TimeControl = TimeControl { move_ms: Some(3_000), ..TimeControl::game(5_000, 0) };

/// White's clock after each of its turns, which take these times.
fn readings(control: TimeControl, turns: &[u64]) -> Vec<Value> {
    let mut table = Table::new(&game("gomoku", "", ""), "hh", Some(control));
    table.play("h8");
    let turn = |(row, time): (usize, &u64)| {
        table.wait(*time);
        if let Some(result) = table.session.result() {
            return json!(result.reason);
        }
        table.play(&format!("a{0} o{0}", 1 + 2 * row));
        let clock = &table.view()["clock"];
        json!([clock["remaining_ms"]["white"], clock["periods_left"]["white"]])
    };
    turns.iter().enumerate().map(turn).collect()
}

#[test]
fn a_period_of_byoyomi_is_lost_only_by_outlasting_it() {
    let found = readings(BYOYOMI, &[4_000, 1_500, 999, 1_000, 1_200, 999, 1_000]);
    assert_eq!(
        json!(found),
        json!([[1_000, 3], [1_000, 2], [1_000, 2], [1_000, 1], [1_000, 0], [1_000, 0], "timeout"])
    );
    assert_eq!(json!([readings(BYOYOMI, &[7_999]), readings(BYOYOMI, &[8_000])]), json!([[[1_000, 0]], ["timeout"]]));
}

#[test]
fn with_two_limits_the_nearer_one_counts() {
    assert_eq!(readings(TWO_LIMITS, &[3_000]), ["timeout"]);
    assert_eq!(json!(readings(TWO_LIMITS, &[2_999, 2_000, 1])), json!([[2_001, null], [1, null], "timeout"]));
}

#[test]
fn a_turn_of_two_stones_has_one_limit() {
    let mut table = Table::new(&game("connect6", "", ""), "hh", Some(TWO_LIMITS));
    table.play("j10");
    let began = table.now;
    table.wait(2_000);
    table.play("a1");
    assert_eq!(table.view()["clock"]["flag_at"], json!(began.plus(3_000)));
}

#[test]
fn in_junqi_the_limit_on_a_move_costs_a_turn_and_that_on_the_game_costs_the_seat() {
    let control = |initial_ms| TimeControl { move_ms: Some(3_000), ..TimeControl::game(initial_ms, 0) };
    for (initial_ms, entry) in [(9_000, "pass"), (2_000, "east:timeout")] {
        let mut table = Table::new(&game("junqi", &four_layouts(), ""), "hhhh", Some(control(initial_ms)));
        table.play("pass");
        table.wait(3_000);
        assert_eq!(table.view()["moves"][1], entry);
    }
}

#[test]
fn an_ai_keeps_within_the_period_and_the_limit() {
    let allowance =
        |control| Table::new(&game("gomoku", "", ""), "ah", Some(control)).session.allowance_ms(Seat::Black);
    let in_overtime = TimeControl { initial_ms: Some(0), ..BYOYOMI };
    let long_game = TimeControl { initial_ms: Some(600_000), ..TWO_LIMITS };
    assert_eq!([in_overtime, long_game].map(allowance), [Some(666), Some(2_000)]);
}
