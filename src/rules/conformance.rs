//! What every game's rules must do, checked on seeded random play.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;

use super::junqi::tests::LAYOUT;
use super::{GAMES, Referee, Setup, Viewer};
use crate::rules::testing::position;

/// Every variant of every game, every opening rule, and the options that change the board or the seats.
pub fn starts() -> Vec<Referee> {
    let variants =
        GAMES.iter().flat_map(|spec| spec.variants.iter().map(|variant| (spec.id, Some(variant.id), json!({}))));
    let options = [
        ("gomoku", json!({ "size": 5 })),
        ("gomoku", json!({ "size": 20 })),
        ("morris", json!({ "flying": false })),
        ("junqi", json!({ "players": 2, "first": "north" })),
        ("xiangqi", json!({ "handicap": "nine_pieces" })),
    ];
    let openings = ["pro", "long_pro", "swap", "swap2"].map(|rule| ("standard", rule)).into_iter();
    let openings = openings.chain(["rif", "yamaguchi", "soosyrv8", "taraguchi10"].map(|rule| ("renju", rule)));
    let variants =
        variants.chain(openings.map(|(variant, rule)| ("gomoku", Some(variant), json!({ "opening": rule }))));
    let start = |(game, variant, options): (&str, Option<&str>, serde_json::Value)| {
        let config = super::find_game(game).unwrap().configure(variant, options.as_object().unwrap()).unwrap();
        let mut referee = Referee::at_start(config, None).unwrap();
        referee.layouts_due().into_iter().for_each(|seat| referee.set_layout(seat, LAYOUT).unwrap());
        referee
    };
    variants.chain(options.into_iter().map(|(game, options)| (game, None, options))).map(start).collect()
}

/// Each position of one random game, the last included.
pub fn random_game(start: &Referee, seed: u64) -> impl Iterator<Item = Referee> + use<> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    std::iter::successors(Some(start.clone()), move |referee| {
        assert!(referee.ply() < 5_000, "{} does not end", referee.config().spec.id);
        let mut next = referee.outcome().is_none().then(|| referee.clone())?;
        next.play(referee.legal_moves().choose(&mut rng).unwrap()).unwrap();
        Some(next)
    })
}

#[test]
fn random_games_end_with_winners_from_their_seats() {
    for (start, seed) in itertools::iproduct!(&starts(), 0..3) {
        let outcome = random_game(start, seed).last().unwrap().outcome().unwrap();
        assert!(
            outcome.winners.len() < start.seats().len()
                && outcome.winners.iter().all(|seat| start.seats().contains(seat))
        );
    }
}

#[test]
fn listed_moves_are_accepted_and_others_refused() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    for start in starts() {
        let points = start.config().geometry().points;
        for referee in random_game(&start, 1).step_by(9).take(15).filter(|referee| referee.outcome().is_none()) {
            let legal = referee.legal_moves();
            legal.iter().for_each(|text| {
                assert_eq!(referee.rule_on(&format!(" {} ", text.to_uppercase())).unwrap()[0].canonical, text)
            });
            for _ in 0..200 {
                let [a, b, c] = [(); 3].map(|()| points.choose(&mut rng).unwrap().id);
                let near_miss = format!("{}x{c}", legal.choose(&mut rng).unwrap().split('x').next().unwrap());
                let text = &[format!("{a}"), format!("{a}{b}"), format!("{a}-{b}"), format!("{a}-{b}x{c}"), near_miss]
                    [rng.random_range(0..5)];
                assert!(
                    referee.rule_on(text).map_or(true, |rulings| legal.contains(&rulings[0].canonical)),
                    "{text} in {}",
                    position(&referee)
                );
            }
        }
    }
}

#[test]
fn positions_and_moves_survive_being_written_and_read() {
    for start in starts() {
        let (spec, game) = (start.config().spec, random_game(&start, 2).collect::<Vec<_>>());
        for referee in game.iter().step_by(7).chain(game.iter().take(12)).chain(game.last()) {
            let setup = referee.setup(Viewer::Omniscient);
            assert_eq!(
                Referee::new(spec, &setup).unwrap().scene(Viewer::Omniscient),
                referee.scene(Viewer::Omniscient)
            );
            assert_eq!(referee.board(Viewer::Spectator), referee.scene(Viewer::Spectator).board);
            let read =
                Referee::new(spec, &Setup { position: Some(position(referee)), moves: Vec::new(), ..setup }).unwrap();
            assert_eq!((position(&read), read.board_outcome()), (position(referee), referee.board_outcome()));
            assert!(referee.outcome().is_some() || read.legal_moves() == referee.legal_moves());
        }
        for notation in spec.notations {
            let last = game.last().unwrap();
            let moves = last.score_sheet(Some(*notation)).into_iter().map(|(_, text)| text).collect();
            assert_eq!(
                Referee::new(spec, &Setup { moves, ..last.setup(Viewer::Omniscient) }).unwrap().moves(),
                last.moves()
            );
        }
    }
}

#[test]
fn damaged_positions_are_refused_or_playable() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for start in starts() {
        for referee in random_game(&start, 4).step_by(11).take(20) {
            for _ in 0..30 {
                let mut symbols: Vec<char> = position(&referee).chars().collect();
                let (at, other) = (rng.random_range(0..symbols.len()), *symbols.choose(&mut rng).unwrap());
                symbols[at] = *[other, other, '9', '将', ' '].choose(&mut rng).unwrap();
                let setup = Setup {
                    position: Some(symbols.into_iter().collect()),
                    moves: Vec::new(),
                    ..referee.setup(Viewer::Omniscient)
                };
                if let Ok(read) = Referee::new(start.config().spec, &setup) {
                    assert!(read.board_outcome().is_some() || read.rule_on(&read.legal_moves()[0]).is_ok());
                }
            }
        }
    }
}
