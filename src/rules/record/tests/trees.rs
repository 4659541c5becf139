//! Variations, comments and marks: read from each format, and written back.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;

use super::super::mark::Mark;
use super::super::tree::{MAX_COMMENT_BYTES, MAX_DEPTH};
use super::*;
use crate::rules::Reason;

fn tree_of(game: &str, bytes: &[u8]) -> serde_json::Value {
    json!(records(game, bytes)[0].tree)
}

/// h2e2 h9g7, with h7e7 in place of Black's move. Each node is its flags, its points and its comment.
fn binary(header: Vec<u8>, nodes: [[u8; 4]; 4], comment: impl Fn(&str) -> Vec<u8>) -> Vec<u8> {
    let with_length = |text| [(comment(text).len() as u32).to_le_bytes().to_vec(), comment(text)].concat();
    let nodes = nodes.into_iter().zip(["开局", "中炮", "", "顺炮"]);
    [header].into_iter().chain(nodes.map(|(node, text)| [node.to_vec(), with_length(text)].concat())).concat()
}

fn xqf_tree() -> Vec<u8> {
    let mut header = [b"XQ\x0a".as_slice(), &[0; 1021]].concat();
    let red = [0, 10, 20, 30, 40, 50, 60, 70, 80, 12, 72, 3, 23, 43, 63, 83];
    header[16..48].copy_from_slice(&[red, red.map(|point| point + 9 - 2 * (point % 10))].concat());
    let nodes = [[0, 0, 0xf0, 0], [72 + 24, 42 + 32, 0xf0, 0], [79 + 24, 67 + 32, 0x0f, 0], [77 + 24, 47 + 32, 0, 0]];
    binary(header, nodes, |text| encoding_rs::GBK.encode(text).0.into())
}

pub(super) fn cbr_tree() -> Vec<u8> {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    let mut header = [b"CCBridge Record\0\0\0\0\x02".as_slice(), &[0; 2194]].concat();
    header[1076..1080].copy_from_slice(&utf16("张甲"));
    (header[2076], header[2112]) = (2, 1);
    for (index, symbol) in "123454321..........6.....6.7.7.7.7.7".bytes().enumerate().filter(|(_, it)| *it != b'.') {
        (header[2120 + index], header[2209 - index]) = (0x20 + symbol - b'0', 0x10 + symbol - b'0');
    }
    binary(header, [[4, 0, 0, 0], [4, 0, 70, 67], [7, 0, 7, 24], [5, 0, 25, 22]], utf16)
}

#[test]
fn each_format_gives_the_same_tree() {
    let expected = json!([
        {"ply": 0, "comment": "开局", "moves": ["h2e2", "h9g7"], "notes": [{"ply": 1, "comment": "中炮"}]},
        {"parent": 0, "ply": 1, "moves": ["h7e7"], "notes": [{"ply": 2, "comment": "顺炮"}]},
    ]);
    let field = |(name, value)| format!("[DhtmlXQ_{name}]{value}[/DhtmlXQ_{name}]\n");
    let notes = [("comment0", "开局"), ("comment1", "中炮"), ("comment1_2", "顺炮")].map(field).concat();
    for bytes in [
        "{开局} 1. 炮二平五 {中炮} 马8进7 (1... 炮8平5 {顺炮}) *".into(),
        "（开局）\n1. 炮二平五（中炮）马8进7（炮8平5 {顺炮}）".into(),
        "; 开局\n1. Che2 ; 中炮\nHg7 (Che7 {顺炮})".into(),
        ([("move_0_2_1", "7242"), ("move_0_1_0", "77477062")].map(field).concat() + &notes).into(),
        format!("'[DhtmlXQ_movelist][0_1_0]77477062[/0_1_0][0_2_1]7242[/0_2_1][/DhtmlXQ_movelist]'[DhtmlXQ]{}{notes}[/DhtmlXQ]", field(("movelist", ""))).into(),
        xqf_tree(),
        cbr_tree(),
    ] {
        assert_eq!(tree_of("xiangqi", &bytes), expected, "{}", String::from_utf8_lossy(&bytes));
    }
    let expected = json!([
        {"ply": 0, "moves": ["h8", "i9", "j8"], "notes": [{"ply": 2, "comment": "a]b", "marks": ["?", "+/-"]}]},
        {"parent": 0, "ply": 1, "comment": "Or:", "moves": ["a1", "a2"]},
        {"parent": 1, "ply": 2, "moves": ["a3"], "notes": [{"ply": 3, "marks": ["!?"]}]},
        {"parent": 0, "ply": 2, "moves": ["b2"]},
    ]);
    for text in [
        "(;GM[4];B[hh](;W[ig]GB[1]BM[1]C[a\\]b](;B[jh])(;B[bn]))(;C[Or:];W[ao](;B[an])(;B[am]IT[])))",
        "1. h8 i9? ± {a]b} ({Or:} 1... a1 2. a2 (2. a3 $5)) 2. j8 (2. b2)",
    ] {
        assert_eq!(tree_of("gomoku", text.as_bytes()), expected, "{text}");
    }
    assert_eq!(
        tree_of("connect6", b"1. j10 2. i9 l10 (2. a1 a2)")[1],
        json!({"parent": 0, "ply": 1, "moves": ["a1", "a2"]})
    );
    assert!(records("xiangqi", b"1. h2e2 h9g7").remove(0).tree.is_empty());
}

#[test]
fn a_library_gives_each_of_its_records() {
    let mut library = [b"CCBridgeLibrary\0".as_slice(), &vec![0; 101_936]].concat();
    (library[66_624], library[66_624 + 276]) = (7, 5);
    let block = cbr_tree().into_iter().pad_using(4096, |_| 0).collect_vec();
    let games = records("xiangqi", &[library, block.repeat(2)].concat());
    assert_eq!(games[0], records("xiangqi", &cbr_tree())[0]);
    assert_eq!((&*games[0].tags["Red"], verdict(games[0].result.clone())), ("张甲", "black recorded".into()));
    assert_eq!(games[1].warnings, [Warning::DeletedGame]);
}

#[test]
fn a_fault_in_a_variation_costs_only_the_rest_of_it() {
    let record = records("gomoku", b"1. h8 i9 (1... a1 2. h8 a3) (1... h8) 2. j8").remove(0);
    assert_eq!(record.tree.iter().map(|line| line.moves.join(" ")).collect_vec(), ["h8 i9 j8", "a1"]);
    assert_eq!(
        record.warnings[0].to_string(),
        "a variation was cut short: move 3: h8: the point is occupied by a black stone"
    );
    let cut = xqf_tree();
    let record = records("xiangqi", &cut[..cut.len() - 2]).remove(0);
    assert_eq!(
        (record.setup.moves.len(), record.warnings),
        (2, vec![Warning::VariationCut { fault: Fault::BreaksOff.into() }])
    );
}

#[test]
fn a_tree_stops_at_its_limits_and_says_so() {
    let shuffle = ["h0g2", "h9g7", "g2h0", "g7h9"];
    let nested = (0..900).map(|ply| format!("{0} ({0} ", shuffle[ply % 4])).join("") + &")".repeat(900);
    let record = records("xiangqi", nested.as_bytes()).remove(0);
    assert_eq!(record.tree.len(), MAX_DEPTH + 1);
    assert!(matches!(record.warnings[..], [Warning::TreeTooLarge { .. }]));
    let record = records("gomoku", format!("h8 {{{}}} i9", "长".repeat(30_000)).as_bytes()).remove(0);
    assert_eq!(record.tree[0].notes[0].comment.len(), MAX_COMMENT_BYTES - 1);
    assert!(matches!(record.warnings[..], [Warning::NoteTooLong { .. }]));
    let games = records("gomoku", format!("1. h8 {} *\n", "(a1)".repeat(3_000)).repeat(4).as_bytes());
    assert!(games[0].tree.len() == 3_001 && games[3].tree.is_empty() && games[3].setup.moves == ["h8"]);
    assert!(matches!(games[3].warnings[..], [Warning::TreeLeftOut { .. }]));
}

#[test]
fn a_tree_that_a_program_got_wrong_is_refused() {
    for (tree, cause) in [
        (json!([{"moves": ["a1"]}]), "not the setup's moves"),
        (json!([{"moves": ["h8"]}, {"parent": 1, "moves": ["a1"]}]), "line 1 of the tree"),
        (json!([{"moves": ["h8"]}, {"parent": 0, "ply": 1, "moves": ["a1"]}]), "line 1 of the tree"),
        (json!([{"moves": ["h8"], "notes": [{"ply": 2}]}]), "line 0 of the tree"),
        (json!([{"moves": ["h8"]}, {"parent": 0, "moves": ["a1", "a1"]}]), "move 2: a1"),
        (json!([{"moves": ["h8"], "notes": [{"ply": 1, "marks": ["wow"]}]}]), "a mark is"),
    ] {
        let text = json!({"setup": {"moves": ["h8"]}, "tree": tree}).to_string();
        let error = read(find_game("gomoku").unwrap(), text.as_bytes(), Hints::default()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

/// Pieces of text that mean something to one format or another.
#[rustfmt::skip]
const AWKWARD: [&str; 30] = [
    "{", "}", "｝", "(", ")", "（", "[", "]", "］", "\\", "\"", ";", ":", "%", " ", "\n", "\n\n", "\n[Event \"x\"]", "(;GM[4]", "\n; ",
    "1. h8", "炮二平五", "1-0", "黑胜", "\nSTART{", "[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]", "CA[gbk]", "$1", "é", "word",
];

/// A random tree, as a record from JSON.
fn random_record(start: &Referee, rng: &mut Xoshiro256PlusPlus, texts: &[String]) -> Record {
    let mut lines: Vec<(serde_json::Value, Vec<Referee>)> = Vec::new();
    for _ in 0..rng.random_range(1..7) {
        let parent = (!lines.is_empty()).then(|| rng.random_range(0..lines.len()));
        let from = parent.map_or(start, |parent| lines[parent].1.choose(rng).unwrap());
        let mut positions = random_game(from, rng.random()).take(rng.random_range(2..9)).collect_vec();
        let moves = positions.pop().unwrap().moves()[from.ply()..].to_vec();
        let notes = positions.iter().filter_map(|before| {
            let marks = (0..rng.random_range(0..4)).map(|_| Mark(rng.random_range(0..24))).collect_vec();
            rng.random_bool(0.4).then(|| json!({"ply": before.ply() + 1, "comment": texts.choose(rng), "marks": marks}))
        });
        let notes = notes.collect_vec();
        let line =
            json!({"parent": parent, "ply": from.ply(), "comment": texts.choose(rng), "moves": moves, "notes": notes});
        lines.push((line, positions));
    }
    let team = |first: usize| start.seats().iter().copied().skip(first).step_by(2).collect_vec();
    let results = [
        None,
        Some(Outcome { winners: team(0), reason: Reason::Recorded }),
        Some(Outcome { winners: team(1), reason: Reason::Timeout }),
        Some(Outcome::draw(Reason::Agreement)),
        Some(Outcome::draw(Reason::Aborted)),
    ];
    let tags = ["Event", "Date", "Black", "Coach_1"].map(|name| (name, texts.choose(rng).unwrap().replace('\n', "")));
    let tree = lines.into_iter().map(|(line, _)| line).collect_vec();
    let record = json!({"setup": start.setup(Viewer::Omniscient), "result": results.choose(rng), "tags": serde_json::Value::from_iter(tags), "tree": tree});
    records(start.config().spec.id, record.to_string().as_bytes()).remove(0)
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_is_written_reads_back_as_the_same_tree_tags_and_result(
        start in any::<prop::sample::Index>(),
        seed: u64,
        texts in prop::collection::vec(prop::collection::vec(prop::sample::select(&AWKWARD[..]), 0..5).prop_map(|parts| parts.concat()), 4),
    ) {
        let start = start.get(&starts()).clone();
        let (spec, record) = (start.config().spec, random_record(&start, &mut Xoshiro256PlusPlus::seed_from_u64(seed), &texts));
        let notations = spec.notations.iter().copied().map(Some).chain([None]);
        for (format, notation) in itertools::iproduct!(whole_formats(&start), notations) {
            let style = Style { notation, ..Style::new(format) };
            let file = convert(spec, json!(record).to_string().as_bytes(), &style, || true).unwrap().bytes;
            let shown = String::from_utf8_lossy(&file);
            let [again] = &mut records(spec.id, &file)[..] else { panic!("{shown}") };
            // A format adds the tags that it needs for the rules and the result, and only once.
            prop_assert_eq!(&*again, &records(spec.id, &convert(spec, &file, &style, || true).unwrap().bytes)[0], "{}", shown);
            again.tags.retain(|name, _| record.tags.contains_key(name));
            prop_assert_eq!(&*again, &record, "{}", shown);
        }
    }
}
