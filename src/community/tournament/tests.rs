use std::collections::HashSet;

use rand::{RngExt, SeedableRng};

use super::game::Ending;
use super::*;
use crate::rules::testing::game;
use crate::rules::{Outcome, Reason, Seat};
use crate::session::Roster;

const SEATS: [Seat; 2] = [Seat::Black, Seat::White];

fn player(number: usize) -> PlayerId {
    PlayerId(Uuid::from_u128(number as u128))
}

fn competitor(members: &[Entrant]) -> Competitor {
    Competitor { id: Uuid::new_v4(), members: members.into(), withdrawn_in: None }
}

fn tournament(format: Format, size: usize, games_per_pairing: usize) -> Tournament {
    let terms = Terms::new(&game("gomoku", "", ""), None, false, false);
    Tournament {
        id: Uuid::nil(),
        owner: TokenHash::of("owner"),
        sponsor: Sponsor::default(),
        created_at: Timestamp(0),
        starts_at: None,
        status: TournamentStatus::Open,
        round: 0,
        regulations: Regulations {
            name: None,
            format,
            terms,
            games_per_pairing,
            concurrency: 256,
            rounds: None,
            openings: Vec::new(),
            sign_up: false,
        },
        competitors: (1..=size).map(|number| competitor(&[Entrant::Player(player(number))])).collect(),
    }
}

fn play_out(tournament: &mut Tournament, mut verdict: impl FnMut(Number, Number) -> Verdict) -> Vec<Game> {
    let mut games = Vec::new();
    loop {
        let mut round = tournament.pair_next_round(&games);
        if round.is_empty() {
            return games;
        }
        tournament.round += 1;
        tournament.forfeit_for_withdrawals(&mut round);
        for game in round.iter_mut().filter(|game| game.result.is_none()) {
            game.result = Some((verdict(game.first, game.second.unwrap()), Ending::Played));
        }
        games.extend(round);
    }
}

fn by_lot(seed: u64) -> impl FnMut(Number, Number) -> Verdict {
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
    move |_, _| [Verdict::First, Verdict::Second, Verdict::Draw][rng.random_range(0..3)]
}

fn seat_balance(games: &[Game], number: Number) -> i32 {
    games.iter().filter_map(Game::sides).map(|[one, other]| i32::from(one == number) - i32::from(other == number)).sum()
}

fn assert_nobody_meets_twice_or_plays_twice_in_a_round(games: &[Game]) {
    assert!(games.iter().flat_map(Game::scores).map(|(own, other, _)| (own, other)).all_unique());
    assert!(games.iter().flat_map(|game| game.scores().map(|(own, ..)| (game.round, own))).all_unique());
}

#[test]
fn in_a_round_robin_everyone_meets_once_with_the_seats_shared_out() {
    for size in 2..=21 {
        let games = play_out(&mut tournament(Format::RoundRobin, size, 1), by_lot(0));
        assert_eq!(games.len(), size * (size - 1) / 2);
        assert_nobody_meets_twice_or_plays_twice_in_a_round(&games);
        assert!((1..=size).all(|number| seat_balance(&games, number).abs() == i32::from(size % 2 == 0)), "{size}");
    }
}

#[test]
fn a_swiss_of_200_repeats_no_pairing_and_keeps_to_its_score_groups() {
    for size in [200, 199] {
        let mut swiss = tournament(Format::Swiss, size, 1);
        let games = play_out(&mut swiss, by_lot(size as u64));
        assert_eq!((swiss.round, games.len()), (10, 1_000));
        assert_nobody_meets_twice_or_plays_twice_in_a_round(&games);
        assert!((1..=size).all(|number| seat_balance(&games, number).abs() <= 3));
        let earlier = games[..900].iter().flat_map(Game::scores).map(|(own, _, points)| (own, points.unwrap()));
        let points = earlier.into_grouping_map().sum();
        let gaps =
            games[900..].iter().filter_map(Game::sides).map(|[one, other]| (points[&one] - points[&other]).abs());
        assert!(gaps.filter(|gap| *gap > 0.0).count() <= 12);
    }
}

#[test]
fn a_swiss_opens_with_its_top_half_against_its_bottom_half_and_gives_the_last_the_bye() {
    let pairs = |games: Vec<Game>| games.iter().map(|game| (game.first, game.second)).collect_vec();
    let first_round = tournament(Format::Swiss, 7, 1).pair_next_round(&[]);
    assert_eq!(pairs(first_round), [(1, Some(4)), (5, Some(2)), (3, Some(6)), (7, None)]);
}

/// Whether `left` can be paired off with no repeat, by trying every way. 0 stands for the bye.
fn can_be_paired(left: &[Number], met: &HashSet<(Number, Number)>) -> bool {
    let Some((one, rest)) = left.split_first() else { return true };
    let without = |other: &Number| rest.iter().copied().filter(|it| it != other).collect_vec();
    rest.iter().any(|other| !met.contains(&(*one, *other)) && can_be_paired(&without(other), met))
}

#[test]
fn a_swiss_ends_early_only_when_no_pairing_exists() {
    let mut early_ends = 0;
    for (size, seed) in (2..=10).cartesian_product(0..30) {
        let mut swiss = tournament(Format::Swiss, size, 1);
        swiss.regulations.rounds = Some(50);
        let games = play_out(&mut swiss, by_lot(seed));
        assert_nobody_meets_twice_or_plays_twice_in_a_round(&games);
        let met = games.iter().flat_map(Game::scores).map(|(own, other, _)| (own, other.unwrap_or(0))).collect();
        assert!(!can_be_paired(&(1..=size).chain((size % 2 == 1).then_some(0)).collect_vec(), &met));
        early_ends += usize::from(swiss.round < swiss.rounds());
    }
    assert!(early_ends > 0);
}

/// `results` has a word for each game, such as `1>2` or `1=2`, or `1>` for a bye.
fn standings(format: Format, size: usize, results: &str) -> Vec<String> {
    let game = |word: &str| {
        let (first, second) = word.split_once(['>', '=']).unwrap();
        let verdict = if word.contains('>') { Verdict::First } else { Verdict::Draw };
        let (first, second, result) = (first.parse().unwrap(), second.parse().ok(), Some((verdict, Ending::Played)));
        Game { number: 0, round: 0, first, second, opening: None, session: None, is_live: false, result, reason: None }
    };
    let view = tournament(format, size, 1).view(&results.split(' ').map(game).collect_vec(), &Roster::default());
    let line = |row: &standings::Standing| {
        let ties = &row.tie_breaks;
        let figures = ties.buchholz.into_iter().chain([ties.sonneborn_berger, ties.head_to_head]).join(" ");
        format!("{}. #{} {} ({figures})", row.rank, row.entrant, row.points)
    };
    view.standings.iter().map(line).collect()
}

#[test]
fn ties_are_broken_in_order_and_shared_when_nothing_parts_them() {
    let by_opponents = standings(Format::RoundRobin, 4, "2>1 1>3 1>4 3>2 2>4 4>3");
    assert_eq!(by_opponents, ["1. #2 2 (3 0)", "2. #1 2 (2 0)", "3. #3 1 (2 0)", "4. #4 1 (1 0)"]);
    let circle = standings(Format::RoundRobin, 4, "1>2 2>3 3>1 1>4 2>4 3>4");
    assert_eq!(circle, ["1. #1 2 (2 1)", "1. #2 2 (2 1)", "1. #3 2 (2 1)", "4. #4 0 (0 0)"]);
    let direct = standings(Format::RoundRobin, 4, "2>1 1>3 3>4");
    assert_eq!(direct, ["1. #2 1 (1 1)", "2. #1 1 (1 0)", "3. #3 1 (0 0)", "4. #4 0 (0 0)"]);
    let swiss = standings(Format::Swiss, 5, "1>3 4=2 5> 5=1 3>2 4>");
    let expected = ["1. #5 1.5 (3 2.25 0)", "2. #1 1.5 (2.5 1.75 0)", "3. #4 1.5 (2 1.75 0)", "4. #3 1 (2 0.5 0)"];
    assert_eq!(swiss[..4], expected);
}

#[test]
fn a_pairings_games_swap_seats_on_each_opening_and_are_played_one_at_a_time() {
    let mut event = tournament(Format::RoundRobin, 6, 4);
    (event.regulations.openings, event.regulations.concurrency, event.round) = (vec![Opening::default(); 3], 2, 1);
    let mut games = event.pair_next_round(&[]);
    let legs = games[..4].iter().map(|game| (game.sides().unwrap(), game.opening.unwrap())).collect_vec();
    assert_eq!(legs, [([6, 2], 2), ([2, 6], 2), ([6, 2], 0), ([2, 6], 0)]);
    let start = |games: &mut [Game]| {
        event.start_games(games, &SEATS, Uuid::new_v4);
        games.iter().filter(|game| game.is_live).map(|game| game.number).collect_vec()
    };
    assert_eq!([start(&mut games), start(&mut games)], [[1, 5]; 2]);
    (games[0].is_live, games[0].result) = (false, Some((Verdict::Draw, Ending::Played)));
    assert_eq!(start(&mut games), [2, 5]);
}

#[test]
fn a_no_show_loses_and_takes_with_it_an_opponent_that_has_not_been_heard_from() {
    let event = tournament(Format::RoundRobin, 2, 1);
    let record = |winner, reason, ply, is_heard| {
        let (mut game, outcome) = (event.pair_next_round(&[])[0], Outcome::win(winner, reason));
        let gone = event.record(&mut game, &Report { session: Uuid::nil(), outcome, ply }, &SEATS, |_| is_heard);
        (game.result.unwrap(), gone)
    };
    assert_eq!(record(Seat::White, Reason::Timeout, 0, true), ((Verdict::Second, Ending::NoShow), vec![player(1)]));
    assert_eq!(record(Seat::White, Reason::Timeout, 0, false), ((Verdict::Neither, Ending::NoShow), vec![player(1)]));
    assert_eq!(record(Seat::Black, Reason::Timeout, 1, false), ((Verdict::First, Ending::NoShow), vec![player(2)]));
    assert_eq!(record(Seat::White, Reason::Timeout, 2, false), ((Verdict::Second, Ending::Played), vec![player(1)]));
    assert_eq!(record(Seat::White, Reason::Resignation, 0, false), ((Verdict::Second, Ending::Played), vec![]));
}

#[test]
fn whoever_withdraws_loses_the_rest_of_a_round_robin_and_is_left_out_of_a_swiss() {
    for (format, count) in [(Format::RoundRobin, 4), (Format::Swiss, 0)] {
        let mut event = tournament(format, 6, 1);
        (event.competitors[0].withdrawn_in, event.competitors[1].withdrawn_in) = (Some(0), Some(1));
        let games = play_out(&mut event, by_lot(1));
        let points_of = |number| games.iter().flat_map(Game::scores).filter(move |(own, ..)| *own == number);
        assert_eq!(points_of(1).count(), 0);
        assert_eq!(points_of(2).map(|(.., points)| points).collect_vec(), vec![Some(0.0); count]);
    }
}

#[test]
fn a_field_has_limits_and_a_player_enters_once() {
    let mut event = tournament(Format::RoundRobin, 100, 2);
    let [known, new] = [7, 101].map(|number| Entrant::Player(player(number)));
    assert_eq!(event.enter(competitor(&[known])), Ok(7));
    assert_eq!(event.clone().enter(competitor(&[known, new])), Err(TournamentRefusal::EnteredTwice));
    let refusal = TournamentRefusal::TournamentTooLong { games: 10_100, limit: MAX_GAMES };
    assert_eq!(event.clone().enter(competitor(&[new])), Err(refusal));
    event.start(Timestamp(0)).unwrap();
    assert_eq!(event.enter(competitor(&[new])), Err(TournamentRefusal::TournamentBegun));
}
