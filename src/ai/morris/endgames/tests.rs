use super::*;
use crate::rules::morris::Rule;

fn built_in() -> &'static Tables {
    Endgames::built_in().0.unwrap()
}

/// Wins, draws and losses, and the longest win and loss.
fn census(tables: &Tables, own: usize, other: usize) -> ([usize; 3], [Option<u8>; 2]) {
    let table = tables.0[own][other].as_ref().unwrap();
    let (mut counts, mut longest) = ([0; 3], [None; 2]);
    for value in table.index.positions().map(|(slot, _)| Value((*table.values).as_ref()[slot])) {
        counts[value.plies().map_or(1, |plies| if plies % 2 == 1 { 0 } else { 2 })] += 1;
        longest = [longest[0].max(value.win()), longest[1].max(value.loss())];
    }
    (counts, longest)
}

#[test]
fn the_small_tables_have_the_known_counts() {
    assert_eq!(census(built_in(), 3, 3), ([140_621, 269, 28_736], [Some(25), Some(26)]));
    assert_eq!(census(built_in(), 4, 3), ([75_397, 681_906, 3_095], [Some(1), Some(32)]));
    assert_eq!(census(built_in(), 3, 4), ([102_281, 658_117, 0], [Some(33), None]));
    assert_eq!(census(built_in(), 4, 4), ([159, 3_225_409, 29], [Some(9), Some(8)]));
}

#[test]
#[ignore = "needs QIYUAN_TABLES, built for 6 men a side"]
fn the_large_tables_have_the_known_counts() {
    let (folder, mut tables) = (std::env::var("QIYUAN_TABLES").unwrap(), Tables::default());
    materials(6).for_each(|material| tables.map(folder.as_ref(), material).unwrap());
    assert_eq!(census(&tables, 5, 5), ([28_819, 30_881_316, 4_289], [Some(57), Some(56)]));
    assert_eq!(census(&tables, 6, 6), ([23_250_808, 127_705_390, 5_273_162], [Some(167), Some(166)]));
}

#[test]
fn each_value_follows_from_those_after_the_referees_moves() {
    for (own, other) in itertools::iproduct!(3..=4, 3..=4) {
        let index = Index::new(own, other);
        for (slot, men) in index.positions().step_by(211) {
            assert_eq!((index.slot(men), index.men(slot)), (slot, men));
            let mut replies = Vec::new();
            let position = Position { men, in_hand: [0; 2], ..Position::start(Rule::Standard, true) };
            position.for_each_move(|mv| {
                replies.push(Endgames::built_in().look_up(&position.after(mv)).unwrap_or(Value::ending_in(0)));
            });
            let win = replies.iter().filter_map(|reply| reply.loss()).min().map(|plies| plies + 1);
            let loss = replies.iter().try_fold(0, |longest, reply| Some((reply.win()? + 1).max(longest)));
            assert_eq!(built_in().get(men).unwrap().plies(), win.or(loss), "{position}");
        }
    }
}

#[test]
fn a_build_resumes_and_mends_what_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let builds_anew = || {
        let mut news = Vec::new();
        build(folder.path(), 3, |_, is_new| news.push(is_new)).unwrap();
        news == [true]
    };
    assert!(builds_anew() && !builds_anew());
    let path = files::path(folder.path(), [3, 3]);
    let whole = std::fs::read(&path).unwrap();
    for damaged in [&whole[..1000], &[], &[&whole[..999], &[200], &whole[1000..]].concat()] {
        std::fs::write(&path, damaged).unwrap();
        assert!(format!("{:#}", map(folder.path()).unwrap_err()).contains("3v3: its checksum is wrong"));
        assert!(builds_anew() && std::fs::read(&path).unwrap() == whole);
    }
}
