use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};
use uuid::Uuid;

use super::*;
use crate::rules::conformance::starts;
use crate::rules::junqi::tests::{LAYOUT, four_layouts};
use crate::rules::testing::game;
use crate::rules::{Referee, Seat, Viewer};

mod clocks;
mod exchange;
mod exits;
mod long_logs;

const FISCHER: TimeControl = TimeControl::game(10_000, 1_000);

/// A session with its log and its own time.
pub struct Table {
    pub session: Session,
    pub events: Vec<Event>,
    now: Timestamp,
    attendance: Attendance,
}

impl Table {
    /// `seats` has a letter for each: `h`uman, `o`pen or `a`i.
    pub fn new(referee: &Referee, seats: &str, clock: Option<TimeControl>) -> Self {
        Self::with_grace(referee, seats, clock, Grace::default())
    }

    fn with_grace(referee: &Referee, seats: &str, clock: Option<TimeControl>, grace: Grace) -> Self {
        Self::chartered(referee, seats, clock, |charter| charter.grace = grace)
    }

    fn chartered(
        referee: &Referee,
        seats: &str,
        clock: Option<TimeControl>,
        change: impl FnOnce(&mut Charter),
    ) -> Self {
        let player = |(seat, letter): (&Seat, char)| {
            let occupant = match letter {
                'h' => Occupant::Human { token: TokenHash::of(seat.name()) },
                'o' => Occupant::Open,
                _ => Occupant::Ai { settings: Box::default(), seed: Some(1) },
            };
            Player { seat: *seat, name: None, occupant, id: None, clock: None }
        };
        let mut charter = Charter {
            game: referee.config().spec.id.into(),
            setup: referee.setup(Viewer::Omniscient),
            players: referee.seats().iter().zip(seats.chars()).map(player).collect(),
            owner: TokenHash::of("owner"),
            clock,
            grace: Grace::default(),
            sponsor: Client::default(),
            app: App::default(),
            key: None,
            house_rules: HouseRules::default(),
            metadata: None,
            public: true,
            hints: true,
            tags: None,
            rematch_id: Uuid::new_v4(),
        };
        change(&mut charter);
        let (id, now, attendance) = (Uuid::new_v4(), Timestamp(1_000_000), Attendance::default());
        let events = Session::open(id, charter, Context { now, deal_layout: || LAYOUT.into(), attendance }).unwrap();
        Self { session: Session::replay(id, &events).unwrap(), events, now, attendance }
    }

    fn context(&self) -> Context {
        Context { now: self.now, deal_layout: || LAYOUT.into(), attendance: self.attendance }
    }

    fn commit(&mut self, events: Vec<Event>) -> usize {
        events.iter().for_each(|event| self.session.apply(event).unwrap());
        self.events.extend_from_slice(&events);
        events.len()
    }

    fn send(&mut self, command: Command) -> Result<usize, Refusal> {
        self.session.decide(&command, self.context()).map(|events| self.commit(events))
    }

    fn move_at(&mut self, seat: Seat, text: &str, revision: Option<u32>) -> Result<usize, Refusal> {
        self.send(Command::Move { seat, text: text.into(), revision, thought_ms: None })
    }

    pub fn play(&mut self, moves: &str) {
        moves
            .split(' ')
            .for_each(|text| assert!(self.move_at(self.session.referee().mover(), text, None).unwrap() > 0));
    }

    pub fn act(&mut self, seat: Seat, action: Action) -> Result<usize, Refusal> {
        self.send(Command::Act { seat, action, revision: None, seq: None })
    }

    fn wait(&mut self, milliseconds: u64) {
        self.now = self.now.plus(milliseconds);
        self.commit(self.session.expire(self.context()));
    }

    fn view(&self) -> Value {
        json!(self.session.view(Viewer::Spectator))
    }

    fn retell(&self, after: u32, viewer: Viewer) -> Vec<Value> {
        let (retelling, mut told) =
            (self.session.retelling(after, self.session.audience(viewer, false, None)), Vec::new());
        let events = &self.events[retelling.known() as usize..];
        retelling.tell(events, |update| (told.push(json!(update)), true).1).unwrap();
        told
    }
}

#[test]
fn a_retry_does_nothing_in_any_notation_even_after_an_undo_or_the_end() {
    let mut table = Table::new(&game("xiangqi", "", ""), "ha", None);
    table.play("h2e2 h9g7");
    table.act(Seat::Red, Action::RequestUndo).unwrap();
    table.play("b2e2");
    let resign = Command::Act { seat: Seat::Red, action: Action::Resign, revision: Some(4), seq: None };
    assert_eq!([table.send(resign.clone()), table.send(resign)], [Ok(1), Ok(0)]);
    assert_eq!(
        [table.move_at(Seat::Red, "炮二平五", Some(0)), table.move_at(Seat::Red, "C8=5", Some(3))],
        [Ok(0), Ok(0)]
    );
    for (seat, text, given) in
        [(Seat::Red, "b2e2", 0), (Seat::Black, "h2e2", 0), (Seat::Red, "h2e2", 2), (Seat::Red, "h2e2", 9)]
    {
        assert_eq!(table.move_at(seat, text, Some(given)), Err(Refusal::StaleRevision { given, current: 4 }));
    }
}

#[test]
fn a_connect6_turn_is_retried_charged_and_undone_as_one() {
    let mut table = Table::new(&game("connect6", "", ""), "ah", Some(FISCHER));
    table.play("j10");
    for stone in ["a1", "a2"] {
        table.wait(2_000);
        table.play(stone);
    }
    assert_eq!(table.view()["clock"]["remaining_ms"]["white"], 7_000);
    assert_eq!(table.move_at(Seat::White, "a1a2", Some(1)), Ok(0));
    table.act(Seat::White, Action::RequestUndo).unwrap();
    assert_eq!(
        (&table.view()["moves"], &table.view()["clock"]["remaining_ms"]["white"]),
        (&json!(["j10"]), &json!(10_000))
    );
}

#[test]
fn clocks_start_with_the_first_move_and_a_flag_loses() {
    let mut table = Table::new(&game("gomoku", "", ""), "hh", Some(FISCHER));
    table.wait(60_000);
    table.play("h8");
    table.wait(9_999);
    table.play("h9");
    assert_eq!(table.view()["clock"]["remaining_ms"], json!({ "black": 10_000, "white": 1_001 }));
    table.wait(10_000);
    assert_eq!(table.view()["result"], json!({ "winners": ["white"], "reason": "timeout" }));
    assert_eq!(
        (&table.view()["clock"]["remaining_ms"]["black"], &table.view()["clock"]["running"]),
        (&json!(0), &json!([]))
    );
}

#[test]
fn an_outage_is_charged_to_nobody() {
    let mut table = Table::new(&game("gomoku", "", ""), "hh", Some(FISCHER));
    table.play("h8");
    let last_alive = table.now.plus(3_000);
    table.now = last_alive.plus(1_000_000);
    table.commit(table.session.resume(Some(last_alive..table.now), table.now).into_iter().collect());
    assert_eq!(table.session.deadline(), Some(table.now.plus(7_000)));
}

#[test]
fn an_ai_pays_for_thinking_but_not_for_waiting() {
    let mut table = Table::new(&game("gomoku", "", ""), "ha", Some(FISCHER));
    table.play("h8");
    table.wait(500_000);
    table.send(Command::Move { seat: Seat::White, text: "h9".into(), revision: None, thought_ms: Some(300) }).unwrap();
    assert_eq!(table.view()["clock"]["remaining_ms"]["white"], 10_700);
}

#[test]
fn junqi_time_deals_layouts_and_then_passes_or_puts_a_seat_out() {
    for (clock, entry) in [(TimeControl::each_move(10_000), "pass"), (FISCHER, "east:timeout")] {
        let mut table = Table::new(&game("junqi", "", ""), "hhah", Some(clock));
        table.wait(119_999);
        assert_eq!(table.view()["layouts_due"], json!(["south", "east", "west"]));
        table.wait(1);
        table.play("g6-g7");
        table.wait(10_000);
        assert_eq!((&table.view()["moves"][1], &table.view()["to_move"]), (&json!(entry), &json!(["north"])));
    }
}

#[test]
fn an_undo_restores_repetition_counts_and_never_enters_the_setup() {
    let mut table = Table::new(&game("xiangqi", "", "h0g2 h9g7 g2h0 g7h9"), "hh", None);
    assert!(matches!(table.act(Seat::Red, Action::RequestUndo), Err(Refusal::WrongStatus(_))));
    for _ in 0..3 {
        table.play("h0g2 h9g7");
        table.act(Seat::Red, Action::RequestUndo).unwrap();
        table.act(Seat::Black, Action::AcceptUndo).unwrap();
    }
    assert_eq!([&table.view()["ply"], &table.view()["revision"]], [4, 9]);
    table.play("h0g2 h9g7 g2h0 g7h9");
    assert_eq!(table.view()["result"]["reason"], "repetition");
}

#[test]
fn a_draw_needs_every_seat_still_in_and_a_move_cancels_it() {
    let mut table = Table::new(&game("junqi", &four_layouts(), ""), "hhhh", None);
    table.act(Seat::South, Action::OfferDraw).unwrap();
    table.act(Seat::West, Action::Resign).unwrap();
    assert_eq!(table.view()["offers"], json!([]));
    table.act(Seat::South, Action::OfferDraw).unwrap();
    table.act(Seat::East, Action::AcceptDraw).unwrap();
    assert_eq!(table.view()["offers"], json!([{ "type": "draw", "by": "south", "accepted": ["south", "east"] }]));
    assert_eq!(table.act(Seat::South, Action::RequestUndo), Err(Refusal::NoUndoWithSecrets));
    assert!(table.move_at(Seat::South, "east:resign", None).is_err(), "nobody resigns for another");
    table.act(Seat::North, Action::OfferDraw).unwrap();
    assert_eq!(table.view()["result"], json!({ "winners": [], "reason": "agreement" }));
}

#[test]
fn a_stored_result_is_not_judged_again() {
    let mut table = Table::new(&game("gomoku/renju", "", "h6 a1 h7 a3 f8 a5 g8 a7"), "hh", None);
    let result = crate::rules::Outcome::win(Seat::Black, crate::rules::Reason::Five);
    let forbidden =
        Fact::Moved { seat: Seat::Black, text: "h8".into(), is_last: true, thought_ms: None, was_connected: None };
    table.commit(vec![forbidden.at(table.now), Fact::Finished { result: result.clone() }.at(table.now)]);
    assert_eq!(
        Session::replay(table.session.id(), &table.events).unwrap().view(Viewer::Spectator).state.result,
        Some(result)
    );
}

/// What a client with no rules does with an event.
fn follow(view: &mut Value, event: &Value) {
    if event["type"] == "created" {
        *view = event.clone();
        return;
    }
    let moves = view["moves"].as_array_mut().unwrap();
    moves.extend(event.get("move").cloned());
    moves.truncate(event["ply"].as_u64().map_or(usize::MAX, |ply| ply as usize));
    for (field, value) in event.as_object().unwrap() {
        if field == "board" {
            let board = view["board"].as_object_mut().unwrap();
            board.extend(value.as_object().unwrap().clone());
            board.retain(|_, piece| !piece.is_null());
        } else if view.get(field).is_some() {
            view[field] = value.clone();
        }
    }
}

fn do_something(table: &mut Table, rng: &mut Xoshiro256PlusPlus) {
    use Action::*;
    let referee = table.session.referee().clone();
    let seat = *referee.seats().choose(rng).unwrap();
    let actions =
        [Setup(None), OfferDraw, DeclineDraw, DeclineDraw, RequestUndo, AcceptUndo, DeclineUndo, Rematch, Leave];
    let patience = if rng.random_ratio(1, 60) { 130_000 } else { 400 };
    table.wait(rng.random_range(0..patience));
    _ =
        match rng.random_range(0..100) {
            0 => table.act(seat, [Resign, AcceptDraw, Abort].choose(rng).unwrap().clone()),
            1..4 => Ok(table
                .commit(table.session.resume(Some(table.now.minus(200)..table.now), table.now).into_iter().collect())),
            4..12 => table.send(Command::Join {
                seat: None,
                name: Some("Bo".into()),
                token: TokenHash::of(seat.name()),
                player: None,
            }),
            12..40 => table.act(seat, actions.choose(rng).unwrap().clone()),
            _ => table.move_at(referee.mover(), referee.legal_moves().choose(rng).map_or("", |text| text), None),
        };
}

#[test]
fn after_any_commands_the_events_replayed_give_the_view() {
    let mut kinds = std::collections::HashSet::new();
    for (seed, (start, seats)) in itertools::iproduct!(starts(), ["hoha", "hahh", "hhhh"]).enumerate() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed as u64);
        let clock = [None, Some(FISCHER), Some(TimeControl::each_move(1_500))][rng.random_range(0..3)];
        let grace = Grace { first_move_ms: rng.random_bool(0.5).then_some(100_000), ..Grace::default() };
        let mut table =
            Table::with_grace(&Referee::at_start(start.config().clone(), None).unwrap(), seats, clock, grace);
        let viewer = *[Viewer::Spectator, Viewer::Seat(start.seats()[0])].choose(&mut rng).unwrap();
        let (mut followed, mut seen) = (Value::Null, 0);
        for _ in 0..120 {
            do_something(&mut table, &mut rng);
            let viewer = table.session.viewer_of(viewer);
            for event in table.retell(seen, viewer) {
                seen += 1;
                assert_eq!(event["seq"], seen);
                let is_exchange = event.get("exchanged").is_some() && event["type"] != "created";
                let you = viewer.seat().filter(|_| is_exchange).map(|seat| json!(seat));
                assert_eq!((event.get("you"), event.get("legal_moves")), (you.as_ref(), None));
                follow(&mut followed, &event);
                kinds.insert(event["type"].to_string());
            }
            for (field, value) in json!(table.session.view(viewer)).as_object().unwrap() {
                assert!(
                    ["you", "legal_moves"].contains(&field.as_str()) || followed[field] == *value,
                    "{field} differs after {:?}",
                    table.events.last()
                );
            }
        }
    }
    assert_eq!(kinds.len(), 12, "only {kinds:?} were met");
}
