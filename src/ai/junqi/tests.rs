use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::belief::conduct::Conduct;
use super::belief::deduction::Belief;
use super::belief::odds;
use super::belief::reputation::Reputation;
use super::conventions::Talk;
use super::determinization::information_set::InformationSet;
use super::determinization::reading::Reading;
use super::determinization::sampler::explains;
use super::network::FITTED;
use super::reach::{Pieces, Reach};
use super::search::SLIP_SCORE;
use super::search::root_bandit::{Arm, BATCH, RootBandit};
use super::set_up::choose_layout;
use super::state::Determinization;
use super::*;
use crate::ai::Generator;
use crate::ai::tests::{analyse, play};
use crate::rules::Referee;
use crate::rules::conformance::random_game;
use crate::rules::junqi::{Action, Field, Kind, Layout, PieceId, Side, Station, tests::four_layouts};
use crate::rules::testing::{game, position};

pub fn observe(referee: &Referee) -> Observation {
    referee.situation(referee.mover()).get::<Observation>().unwrap().clone()
}

fn private_belief(observation: &Observation) -> Belief {
    Belief::public(observation).with_known(observation)
}

fn best_move(variant: &str, position: &str) -> String {
    analyse(&game(&format!("junqi/{variant}"), position, ""), json!({ "budget": { "iterations": 400 } }), 1).best_move
}

/// Positions from random games, some begun from a custom position, each with every piece's true kind.
fn positions() -> impl Iterator<Item = (Referee, [Option<Kind>; PieceId::COUNT])> {
    (0..12).flat_map(|seed| {
        let mut rng = Generator::seed_from_u64(seed);
        let mut start = (0..4).map(|_| draw_layout(&mut rng)).join(" ");
        if seed % 3 == 0 {
            start = position(&random_game(&game("junqi", &start, ""), seed).nth(40).unwrap());
        }
        let truth = observe(&game("junqi/open", &start, "")).known;
        let positions =
            random_game(&game(if seed % 2 == 0 { "junqi/hidden" } else { "junqi/partner" }, &start, ""), seed);
        positions.step_by(23).filter(|referee| referee.outcome().is_none()).map(move |referee| (referee, truth))
    })
}

#[test]
fn beliefs_never_exclude_the_truth() {
    for (referee, truth) in positions() {
        for belief in [private_belief(&observe(&referee)), Belief::public(&observe(&referee))] {
            let mut pieces = belief.sides.iter().flat_map(|side| PieceId::army(*side));
            assert!(pieces.all(|piece| belief.set(piece).has(truth[piece.index()].unwrap())), "{}", position(&referee));
        }
    }
}

#[test]
fn every_guess_respects_the_sets_the_counts_and_the_battles() {
    let mut rng = Generator::seed_from_u64(1);
    for (referee, _) in positions() {
        let observation = observe(&referee);
        let (belief, information) = (private_belief(&observation), InformationSet::new(&observation, &Talk::default()));
        let mut sampler = information.sampler();
        for guess in (0..20).map(|_| sampler.draw(&mut rng)) {
            assert!(explains(&belief.battles, &guess));
            for side in &belief.sides {
                let counts = PieceId::army(*side).counts_by(|piece| guess[piece.index()] as usize);
                assert!(Kind::ALL.iter().all(|kind| counts[&(*kind as usize)] == kind.count()));
                assert!(PieceId::army(*side).all(|piece| belief.set(piece).has(guess[piece.index()])));
            }
        }
    }
}

#[test]
fn a_hint_says_what_stopped_the_marshal() {
    let referee = game("junqi", "Fh1,9p11,2g6 Fq8,Mp10,2l9,3m9 - - south 0 0,0,0,0 -", "p11-p10 l9-l8");
    let beliefs = analyse(&referee, json!({ "algorithm": "heuristic" }), 1).beliefs.unwrap();
    assert_eq!((beliefs["p10"]["mine"], beliefs["l8"]["mine"], beliefs["q8"]["flag"]), (1.0, 0.0, 1.0));
    assert!(beliefs.values().all(|odds| (odds.values().sum::<f64>() - 1.0).abs() < 1e-6));
}

#[test]
fn it_takes_a_flag_in_reach() {
    let referee = game("junqi", "Fh1,5p8,2i1 Fq8,2l9 Fj17,2g12 Fa8,2f9 south 0 0,0,0,0 east", "");
    for algorithm in ["ismcts", "heuristic"] {
        assert_eq!(analyse(&referee, json!({ "algorithm": algorithm, "level": 3 }), 1).best_move, "p8-q8");
    }
}

#[test]
fn it_guards_its_flag_before_it_hunts() {
    let position = "Fh1,7k2,8g9 Fq8,2h2,7g11,2o9 Fj17,2i15 Fa8,2c9 south 0 0,0,0,0 south";
    assert_eq!([best_move("hidden", position), best_move("open", position)], ["k2-h2"; 2]);
}

#[test]
fn it_saves_its_partners_flag() {
    let position = "Fh1,7g16,8i7 Fq8,2j16,7i9,2o9 Fj17,7h13,8j13,7i14,6g13 Fa8,9c9,8d8,7d10,6e9 south 0 0,0,0,0 north";
    assert_eq!([best_move("hidden", position), best_move("open", position)], ["g16-j16"; 2]);
}

#[test]
fn it_clears_its_partners_line_to_an_intruder_and_does_not_block_it() {
    for (variant, blocker) in ["hidden", "partner", "open"].into_iter().cartesian_product(["i16", "h16", "h15"]) {
        let start =
            format!("Fh1,2{blocker},8i7,5g2 Fq8,3o9,3n7 Fj17,9g16,7h13,8j13 Fa8,7j16,3c9,3d8 south 0 0,0,0,0 -");
        let referee = game(&format!("junqi/{variant}"), &start, &format!("{} pass", best_move(variant, &start)));
        assert!(referee.rule_on("g16-j16").is_ok(), "{variant}: {:?}", referee.moves());
    }
}

#[test]
fn it_gives_up_a_piece_to_avoid_the_draw_only_when_ahead() {
    let [strong, weak] = ["9i2,8h2,7g2,7j2,2i7", "2i7"];
    let ahead = format!("Fh1,{strong} Fq8,3i9 Fj17,2i15 Fa8,2c9 south 70 0,0,0,0 -");
    let behind = format!("Fh1,{weak} Fq8,3i9,9p9,8p8,7p7,7p10 Fj17,2i15 Fa8,2c9 south 70 0,0,0,0 -");
    assert_eq!(best_move("open", &ahead), "i7-i9");
    assert_ne!(best_move("open", &behind), "i7-i9");
}

#[test]
fn a_piece_that_attacks_a_proven_winner_looks_stronger_than_one_that_runs() {
    let menace = |reply: &str| {
        let start = "Fh1,6i6,2g2 Fq8,2i7,7i11,2o9 Fj17,2i15 Fa8,2c9 south 0 0,0,0,0 -";
        let observation = observe(&game("junqi", start, &format!("i6-i7 {reply}")));
        let piece = observation.history[1].piece.unwrap();
        let (conduct, belief) = (Conduct::of(&observation), private_belief(&observation));
        let likelihood = FITTED.likelihood(&Reading::new(&conduct, &belief, &observation.field).inputs(piece), 1.0);
        (likelihood[Kind::Marshal as usize] + likelihood[Kind::Bomb as usize]) / likelihood[Kind::Colonel as usize]
    };
    assert!(menace("i11-i7") > 2.0 * menace("i11-g11"));
}

#[test]
fn a_seat_weighs_its_moves_alike_whatever_the_enemy_holds() {
    let mut rng = Generator::seed_from_u64(3);
    for (referee, _) in positions().filter(|(referee, _)| referee.config().variant == "partner") {
        let observation = observe(&referee);
        let information = InformationSet::new(&observation, &Talk::default());
        let mut sampler = information.sampler();
        let logits = (0..8).map(|_| FITTED.moves(&information.determinize(sampler.draw(&mut rng))).collect_vec());
        assert!(logits.collect_vec().iter().all_equal(), "{}", position(&referee));
    }
}

#[test]
fn ranks_hidden_from_a_seat_do_not_change_its_move() {
    let (mut rng, mut compared) = (Generator::seed_from_u64(6), 0);
    for seed in 0..4 {
        let layouts = [(); 4].map(|()| draw_layout(&mut rng));
        let (mut referee, mut moves) = (game("junqi", &layouts.iter().join(" "), ""), Vec::new());
        for _ in 0..25 + seed {
            moves.push(play(&referee, json!({ "algorithm": "heuristic" })));
            referee.play(moves.last().unwrap()).unwrap();
        }
        let observation = observe(&referee);
        let information = InformationSet::new(&observation, &Talk::default());
        let guess = information.sampler().draw(&mut rng);
        let others =
            Side::ALL.map(|side| Layout(std::array::from_fn(|number| guess[PieceId::new(side, number).index()])));
        let twin = game("junqi", &others.iter().join(" "), &moves.join(" "));
        compared += usize::from(others != layouts);
        for ai in
            [json!({ "level": 4 }), json!({ "algorithm": "heuristic" }), json!({ "budget": { "iterations": 64 } })]
        {
            assert_eq!(play(&referee, ai.clone()), play(&twin, ai));
        }
    }
    assert_eq!(compared, 4);
}

#[test]
fn all_four_seats_share_their_weights() {
    let mut rng = Generator::seed_from_u64(7);
    let mut layouts = [(); 4].map(|()| draw_layout(&mut rng));
    let opinions = Side::ALL.map(|side| {
        let (mut state, mut scores) = (Determinization::opening(Field::new(true, side), &layouts), Vec::new());
        for _ in 0..30 {
            let (action, logit) = FITTED.moves(&state).max_by(|one, other| one.1.total_cmp(&other.1)).unwrap();
            state.play(action);
            scores.extend([logit, FITTED.evaluate(&state, side)]);
        }
        layouts.rotate_right(1);
        scores
    });
    for scores in &opinions[1..] {
        assert!(scores.iter().zip(&opinions[0]).all(|(one, other)| (one - other).abs() < 1e-3), "{opinions:?}");
    }
}

#[test]
fn an_enemy_is_within_reach_just_when_the_rules_let_it_attack() {
    for (referee, _) in positions() {
        let field = observe(&referee).field;
        let reach = Reach::new(&field);
        for side in field.sides() {
            let foes = Pieces::ALL - Pieces::team(&field, side);
            for (piece, from) in field.pieces(side).filter(|(_, from)| !from.is_headquarters()) {
                let targets = |field: &Field, from| {
                    let occupants =
                        field.destinations(side, from, false).into_iter().filter_map(|to| field.occupant(to));
                    occupants.fold(Pieces::NONE, |targets, foe| targets | Pieces::only(foe))
                };
                let exposed = |pieces| {
                    let placed = reach.placed(pieces).filter(|(_, at)| !at.is_camp());
                    placed.fold(Pieces::NONE, |exposed, (foe, _)| exposed | Pieces::only(foe))
                };
                assert_eq!(exposed(reach.of(from) & foes), targets(&field, from));
                let is_open = |to: &Station| field.occupant(*to).is_none() && !to.is_headquarters();
                for to in field.destinations(side, from, false).into_iter().filter(is_open) {
                    let mut next = field.clone();
                    next.lift(piece);
                    next.put(piece, to);
                    assert_eq!(exposed(reach.after(from, to, foes)), targets(&next, to), "{from}-{to}");
                }
            }
        }
    }
}

#[test]
fn an_analysis_tells_a_bold_seat_from_a_timid_one() {
    let start = "Fh1,9g6,2h2 Fq8,9m7,2g7,3g9,3g11,2o9 Fj17,2i15 Fa8,2c9 south 0 0,0,0,0 -";
    let boldness = |moves: [&str; 3]| {
        let moves = moves.map(|text| format!("{text} pass pass pass")).join(" ");
        let styles = analyse(&game("junqi", start, &moves), json!({ "algorithm": "heuristic" }), 1).styles.unwrap();
        assert_eq!(styles.keys().collect_vec(), ["south", "east", "north", "west"]);
        [styles["south"].boldness, styles["north"].boldness]
    };
    let ([bold, idle], [timid, _]) = (boldness(["g6-g7", "g7-g9", "g9-g11"]), boldness(["h2-i2", "i2-h2", "h2-i2"]));
    assert!(bold > idle && idle > timid, "{bold} {idle} {timid}");
}

#[test]
fn a_seat_bluffs_if_its_challengers_prove_weak() {
    let bluffing = |rank: char| {
        let start = format!("Fh1,9g6,2h2 Fq8,2g7,{rank}i11,2o9 Fj17,2i15 Fa8,2c9 south 0 0,0,0,0 -");
        let referee = game("junqi/open", &start, "g6-g7 i11-g11");
        analyse(&referee, json!({ "algorithm": "heuristic" }), 1).styles.unwrap()["east"].bluffing
    };
    assert!(bluffing('3') > bluffing('B') + 0.1);
}

#[test]
fn chosen_layouts_stay_varied() {
    let mut rng = Generator::seed_from_u64(8);
    let layouts = (0..200).map(|_| choose_layout(&mut rng)).collect_vec();
    let marshals = layouts.iter().counts_by(|layout| layout.0.iter().position(|kind| *kind == Kind::Marshal));
    assert!(layouts.iter().map(Layout::to_string).all_unique());
    assert!(marshals.len() >= 10 && marshals.values().all(|count| *count < 70), "{marshals:?}");
}

#[test]
fn replaying_the_history_gives_the_field() {
    for (referee, _) in positions() {
        let observation = observe(&referee);
        let mut field = observation.start.clone();
        observation.history.iter().for_each(|step| step.replay(&mut field));
        assert!(Station::all().all(|station| field.occupant(station) == observation.field.occupant(station)));
    }
}

#[test]
fn a_reputation_grades_prey_by_the_rules_of_battle() {
    let mut rng = Generator::seed_from_u64(4);
    for _ in 0..200 {
        let mut odds = [1.0; 12];
        let weights = Kind::ALL.map(|_| rng.random::<f32>().powi(6));
        odds::weigh(&mut odds, |kind| weights[kind as usize]);
        let reputation = Reputation::new(odds);
        let movers = Kind::ALL.into_iter().filter(|kind| kind.can_move());
        let by_gain =
            movers.sorted_by(|one, other| reputation.prospect(*one).gain.total_cmp(&reputation.prospect(*other).gain));
        assert!(by_gain.map(|kind| reputation.prey[kind as usize]).is_sorted(), "{odds:?}");
    }
}

#[test]
fn a_race_finds_a_small_lead_under_great_luck() {
    let mut rng = Generator::seed_from_u64(5);
    let arm = Arm::new(Action::Pass, 0.0, 0.0);
    let (mut bandit, params) = (
        RootBandit::new(vec![arm; 8]),
        crate::ai::Plan::sober(&crate::ai::Profile::of(&crate::rules::junqi::SPEC), 100_000).tree,
    );
    for _ in 0..100 {
        let luck = rng.random_range(-2.0..2.0);
        let heat = bandit.next_batch(&params, BATCH);
        bandit.record(luck, &heat.iter().map(|index| (*index, luck + 0.02 * f32::from(*index == 5))).collect_vec());
    }
    assert_eq!(bandit.ranking()[0].0, 5);
}

#[test]
fn a_slip_does_not_outweigh_the_priors_after_one_visit() {
    let [sound, slip] = [(4.0, 0.0), (2.0, 3.0)].map(|(logit, slip)| Arm::new(Action::Pass, logit, SLIP_SCORE * slip));
    let mut bandit = RootBandit::new(vec![sound, slip]);
    bandit.record(0.0, &[(0, 0.0), (1, 0.0)]);
    assert_eq!(bandit.ranking()[0].0, 0);
}

#[test]
fn a_seat_that_is_out_still_has_an_opinion() {
    let referee = game("junqi", &four_layouts(), "south:resign");
    let plan = crate::ai::Plan {
        iterations: Some(20),
        ..crate::ai::Plan::sober(&crate::ai::Profile::of(referee.config().spec), 100_000)
    };
    let analysis = crate::ai::Task::new(&referee, crate::rules::Seat::South, plan).run_unwatched();
    assert!(analysis.score.value < -0.3, "{analysis:?}");
}

#[test]
fn drawn_layouts_are_valid_varied_and_like_peoples() {
    let mut rng = Generator::seed_from_u64(2);
    let layouts = (0..300).map(|_| draw_layout(&mut rng).to_string()).collect_vec();
    let share = |holds: fn(&str) -> bool| layouts.iter().filter(|layout| holds(layout)).count() as f64 / 300.0;
    assert!(layouts.iter().all(|layout| Layout::parse(layout).is_ok()) && layouts.iter().all_unique());
    assert!((0.35..0.65).contains(&share(|layout| &layout[31..32] == "F")), "the flag takes either side");
    assert!(share(|layout| layout[..5].contains('9')) > 0.35, "the marshal is often in front");
    assert!(
        share(|layout| [31, 33].iter().any(|slot| "2M".contains(&layout[*slot..=*slot]))) > 0.85,
        "the spare headquarters holds little"
    );
}
