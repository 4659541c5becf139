use itertools::{Itertools, iproduct};
use rand::{RngExt, SeedableRng};

use super::endgames::Tables;
use super::files::TableFile;
use super::index::{Men, Table};
use super::packed::{Packed, Volume};
use super::solution::Solution;
use super::subspace::{PLACEMENTS, Subspace};
use super::*;
use crate::ai::Generator;
use crate::rules::morris::{Move, Position, Rule};

fn built_in(subspace: Subspace) -> Table<'static> {
    Tables::built_in().get(subspace.men).unwrap()
}

fn small_subspaces() -> impl Iterator<Item = Subspace> {
    iproduct!(3..=4, 3..=4).map(|(own, other)| Subspace::moving([own, other]))
}

fn position(Subspace { ply, .. }: Subspace, [own, other]: Men) -> Position {
    let (turn, in_hand) = (ply % 2, [9 - ply.div_ceil(2) as u8, 9 - ply as u8 / 2]);
    let men = if turn == 0 { [own, other] } else { [other, own] };
    Position { men, in_hand, turn, ..Position::start(Rule::Standard, true) }
}

fn random_position(subspace: Subspace, rng: &mut Generator) -> Position {
    let mut points = (0..24).map(|point| 1 << point).collect_vec();
    let mut draw = |men| (0..men).map(|_| points.swap_remove(rng.random_range(0..points.len()))).sum();
    position(subspace, subspace.men.map(&mut draw))
}

/// The plies to the end, by the referee's moves and what `value` says after each.
fn one_ply_on(position: &Position, mut value: impl FnMut(&Position) -> Option<Value>) -> Option<u8> {
    let mut replies = Vec::new();
    position.for_each_move(|mv| {
        let next = position.after(mv);
        replies.push(if next.dead_end().is_some() { Some(0) } else { value(&next).unwrap().plies() });
    });
    let win = replies.iter().flatten().filter(|plies| *plies % 2 == 0).min().map(|plies| plies + 1);
    win.or_else(|| replies.iter().try_fold(0, |longest, plies| Some(longest.max((*plies)? + 1))))
}

/// Wins, draws and losses, and the longest win and loss.
fn census(table: Table) -> ([usize; 3], [Option<u8>; 2]) {
    let (mut counts, mut longest) = ([0; 3], [None; 2]);
    for value in table.index.positions().map(|(slot, _)| Value(table.values[slot])) {
        counts[value.plies().map_or(1, |plies| if plies % 2 == 1 { 0 } else { 2 })] += 1;
        longest[usize::from(value.is_loss())] = longest[usize::from(value.is_loss())].max(value.plies());
    }
    (counts, longest)
}

#[test]
fn the_small_tables_have_the_known_counts() {
    let census = |men| census(built_in(Subspace::moving(men)));
    assert_eq!(census([3, 3]), ([140_621, 269, 28_736], [Some(25), Some(26)]));
    assert_eq!(census([4, 3]), ([75_397, 681_906, 3_095], [Some(1), Some(32)]));
    assert_eq!(census([3, 4]), ([102_281, 658_117, 0], [Some(33), None]));
    assert_eq!(census([4, 4]), ([159, 3_225_409, 29], [Some(9), Some(8)]));
}

#[test]
fn each_value_follows_from_those_after_the_referees_moves() {
    let look_up = |position: &Position| Endgames::built_in().look_up(position);
    for subspace in small_subspaces() {
        for (slot, men) in subspace.index().positions().step_by(211) {
            let position = position(subspace, men);
            assert_eq!(subspace.index().slot(men), slot);
            assert_eq!(look_up(&position).unwrap().plies(), one_ply_on(&position, look_up), "{position}");
        }
    }
}

#[test]
fn so_does_each_value_of_the_last_placement_on_any_number_of_threads() {
    for (men, threads) in [([2, 3], 1), ([2, 4], 2), ([3, 3], 3), ([3, 4], 2)] {
        let subspace = Subspace { men, ply: PLACEMENTS - 1 };
        let values = solver::solve(&[subspace], threads, built_in).remove(0);
        for (slot, men) in subspace.index().positions().step_by(37) {
            let position = position(subspace, men);
            let expected = one_ply_on(&position, |next| Endgames::built_in().look_up(next));
            assert_eq!(Value(values[slot]).plies(), expected, "{position}");
        }
    }
}

#[test]
fn packed_losses_give_back_every_value() {
    let contents = packed::pack(small_subspaces().map(|subspace| (subspace, built_in(subspace))), 3).unwrap();
    let solution = Solution([(Volume::Moving, Packed::new(small_subspaces(), contents))].into());
    let mut probe = Probe::new(Some(&solution));
    for subspace in small_subspaces() {
        for position in subspace.index().positions().step_by(101).map(|(_, men)| position(subspace, men)) {
            assert_eq!(probe.value(&position), Endgames::built_in().look_up(&position), "{position}");
        }
    }
    assert_eq!(probe.value(&position(Subspace::moving([5, 3]), [0b11111, 0b111 << 8])), None);
}

/// Checks random positions of each subspace against the referee's moves. Returns how many were decided.
fn check_forwards(solution: Option<&Solution>, plies: std::ops::RangeInclusive<usize>, each: usize) -> usize {
    let mut rng = Generator::seed_from_u64(0);
    let is_decided = |(subspace, _): &(Subspace, usize)| {
        let (position, mut probe) = (random_position(*subspace, &mut rng), Probe::new(solution));
        let found = [probe.value(&position).unwrap().plies(), one_ply_on(&position, |next| probe.value(next))];
        let [stored, derived] =
            found.map(|plies| plies.map(|plies| if Probe::knows_distance(&position) { plies } else { plies % 2 }));
        assert_eq!(stored, derived, "{position}");
        stored.is_some()
    };
    iproduct!(plies.flat_map(Subspace::at).collect_vec(), 0..each).filter(is_decided).count()
}

#[test]
fn the_embedded_opening_follows_from_the_referees_moves() {
    assert!(check_forwards(None, 0..=7, 60) > 300);
}

#[test]
fn the_game_is_a_draw_until_the_third_ply() {
    let mut probe = Probe::new(None);
    let mut moves_to = |line: &str, wanted: fn(Value) -> bool| {
        let start = Position::start(Rule::Standard, true);
        let position = line.split_whitespace().fold(start, |position, text| position.after(Move::parse(text).unwrap()));
        let mut moves = Vec::new();
        position.for_each_move(|mv| {
            moves.extend(wanted(probe.value(&position.after(mv)).unwrap()).then(|| mv.to_string()))
        });
        moves.into_iter().sorted().collect_vec()
    };
    let draws = |value| value == Value::DRAW;
    assert_eq!([moves_to("", draws).len(), moves_to("a1", draws).len(), moves_to("d2", draws).len()], [24, 23, 23]);
    assert_eq!(moves_to("a1 d6 d1", Value::is_loss), ["g1"]);
    assert_eq!(moves_to("d6 f4 b4 g4 e4", |value| !value.is_win()), ["b2", "b6", "c4", "d2", "d3", "d5"]);
    assert!(moves_to("d6 f4 b4 g4 e4", Value::is_loss).is_empty());
}

/// The steps that a build takes.
fn build(folder: &Path, goal: Goal) -> Vec<String> {
    let mut steps = Vec::new();
    Build::plan(folder, goal, 2).unwrap().run(|step| steps.push(step.to_string())).unwrap();
    steps
}

#[test]
fn a_build_resumes_and_mends_what_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let builds_anew = || build(folder.path(), Goal::Endgames(3)) == ["3v3"];
    assert!(builds_anew() && !builds_anew());
    let path = folder.path().join("3v3");
    let whole = std::fs::read(&path).unwrap();
    for damaged in [&whole[..1000], &[], &[&whole[..999], &[200], &whole[1000..]].concat()] {
        std::fs::write(&path, damaged).unwrap();
        assert!(format!("{:#}", map(folder.path()).unwrap_err()).contains("3v3: its checksum is wrong"));
        assert!(builds_anew() && std::fs::read(&path).unwrap() == whole);
    }
}

#[test]
fn a_table_of_the_first_release_is_kept_and_built_upon() {
    let (folder, smallest) = (tempfile::tempdir().unwrap(), Subspace::moving([3, 3]));
    let Table { index, values } = built_in(smallest);
    // That release filled one slot for each position.
    let mut sparse = vec![0; values.len()];
    index.positions().for_each(|(slot, _)| sparse[slot] = values[slot]);
    TableFile::plain(folder.path(), smallest).write(&sparse).unwrap();
    assert_eq!(std::fs::read(folder.path().join("3v3")).unwrap()[..26], *b"Qiyuan Morris table 1\n\x03\x6c\x5f\xf4");
    assert_eq!(build(folder.path(), Goal::Endgames(4)), ["4v3", "4v4"]);
    let tables = Tables::read(folder.path()).unwrap();
    for subspace in small_subspaces() {
        assert_eq!(census(tables.get(subspace.men).unwrap()), census(built_in(subspace)));
    }
}

#[test]
fn a_build_of_the_solution_goes_on_from_the_tables_that_it_left() {
    let folder = tempfile::tempdir().unwrap();
    let steps = || {
        let build = Build::plan(folder.path(), Goal::Solution, 2).unwrap();
        assert!(Build::plan(folder.path(), Goal::Solution, 2).is_err(), "the folder is locked");
        assert!(build.estimate().files < 3_000_000_000);
        build.steps().iter().map(Step::to_string).collect_vec()
    };
    let all = steps();
    assert_eq!([&all[0], &all[all.len() - 1]], ["3v3", "the opening file"]);
    build(&folder.path().join("work"), Goal::Endgames(3));
    assert_eq!(steps(), all[1..]);
    // The placing phase needs the plain tables even so.
    TableFile::packed(folder.path(), Volume::Moving).write(&[]).unwrap();
    assert_eq!(steps(), all[1..].iter().filter(|step| *step != "the moving file").cloned().collect_vec());
    Volume::ALL.into_iter().for_each(|volume| TableFile::packed(folder.path(), volume).write(&[]).unwrap());
    assert!(steps().is_empty());
}

fn large_folder() -> std::path::PathBuf {
    std::env::var("QIYUAN_TABLES").unwrap().into()
}

#[test]
#[ignore = "needs QIYUAN_TABLES, built for 6 men a side"]
fn the_large_tables_have_the_known_counts() {
    let tables = Tables::read(&large_folder()).unwrap();
    assert_eq!(census(tables.get([5, 5]).unwrap()), ([28_819, 30_881_316, 4_289], [Some(57), Some(56)]));
    assert_eq!(census(tables.get([6, 6]).unwrap()), ([23_250_808, 127_705_390, 5_273_162], [Some(167), Some(166)]));
}

#[test]
#[ignore = "needs QIYUAN_TABLES, with the whole solution"]
fn the_large_tables_follow_from_the_referees_moves() {
    let solution = Solution::read(&large_folder()).unwrap().unwrap();
    assert!(check_forwards(Some(&solution), 0..=PLACEMENTS, 100) > 20_000);
}
