mod pasted;
mod trees;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::rules::conformance::{random_game, starts};
use crate::rules::testing::{point, position, records, verdict};
use crate::rules::{GAMES, Referee, Seat, Viewer, find_game, grid};

const PGN: &str = "[Event \"测试对局\"]\n[Red \"许先生\"]\n\n1. 炮二平五 {好 (棋) 1. 马二进三} 马8进7 (1... 炮8平5 2. 马二进三)\n2. 马二进三 车9平8 1-0\n";

fn layout_bytes() -> Vec<u8> {
    crate::rules::junqi::tests::LAYOUT
        .bytes()
        .filter_map(|symbol| b".?FMB987654321".iter().position(|known| *known == symbol))
        .map(|byte| byte as u8)
        .collect()
}

/// Version 10, which is not scrambled: two kings, a red rook, and the move a0a1.
fn xqf() -> Vec<u8> {
    let mut bytes = [b"XQ\x0a".as_slice(), &[0; 1021]].concat();
    bytes[16..48].fill(255);
    (bytes[16], bytes[20], bytes[36]) = (0, 40, 39);
    [bytes, vec![0, 0, 0xf0, 0, 0, 0, 0, 0, 24, 33, 0, 0, 0, 0, 0, 0]].concat()
}

/// Two players, and the move g6-g7.
fn jgs() -> Vec<u8> {
    let mut bytes = [b"QQGame JQS".as_slice(), &[0; 402], &[0x5f, 0, 11, 10, 10, 10, 0, 0, 0, 0]].concat();
    (bytes[25], bytes[26], bytes[32 + 88], bytes[32 + 264]) = (2, 1, 255, 255);
    [60, 60 + 176].into_iter().for_each(|start| bytes[start..start + 30].copy_from_slice(&layout_bytes()));
    bytes
}

/// A file for every reader, with its game and moves.
fn samples() -> Vec<(&'static str, Vec<u8>, &'static str)> {
    let texts = [
        ("xiangqi", PGN, "h2e2 h9g7 h0g2 i9h9"),
        ("xiangqi", "1. C2=5 H8+7 2. H2+3 *", "h2e2 h9g7 h0g2"),
        ("xiangqi", "[Variant \"xiangqi\"]\n1. Che2 Hg7 2. c4 *", "h2e2 h9g7 c3c4"),
        ("xiangqi", "1. Che3 Hg8 2. Pc5 *", "h2e2 h9g7 c3c4"),
        ("xiangqi", "[DhtmlXQ]\n[DhtmlXQ_movelist]77477062[/DhtmlXQ_movelist]\n[/DhtmlXQ]", "h2e2 h9g7"),
        ("gomoku", "(;FF[4]GM[4]SZ[15]C[a \\] b];B[hh](;W[ig];B[aa])(;W[bb]))", "h8 i9 a15"),
        ("gomoku", "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,312\nA.zip\nB.zip\n-1\n1,Renju\n", "h8 i9"),
        (
            "gomoku",
            "<database><games><game id=\"1\" bresult=\"1\"><move>h8 i9</move></game></games></database>",
            "h8 i9",
        ),
        ("xiangqi", "FORMAT WXF\nRED ann ;;\nSTART{\n1. C2.5 h8+7 }END", "h2e2 h9g7"),
        ("gomoku", "h8i9j10", "h8 i9 j10"),
        ("gomoku", "{[C5][甲队][乙队][先手胜][2025][比赛];B(H,8);W(I,9)}", "h8 i9"),
        ("connect6", "(;FF[4]EV[x];B[j10];W[i9l10];B[j8l8])", "j10 i9 l10 j8 l8"),
        ("connect6", "(;GM[511];B[JJ];W[II];W[IK])", "j10 i11 i9"),
        ("connect6", "{[C6][甲][乙][先手胜][2025][赛];B(J,10);W(H,10)MARK[-1];W(H,9)}", "j10 h10 h9"),
        ("connect6", "1.j10 2.i9l10", "j10 i9 l10"),
        ("morris", "1. a1 d6 2. d1 d2 3. g1 xd2 f4", "a1 d6 d1 d2 g1xd2 f4"),
        ("morris", "[Site \"PlayOK\"]\n1. 22 5 2.\n23 20 3. 24x20 14 1-0", "a1 d6 d1 d2 g1xd2 f4"),
        ("morris", "[FEN \"********/@***O***/******** w p p 1 8 1 8 0\"]\n2. a1 *", "a1"),
    ];
    let texts = texts.into_iter().map(|(game, text, moves)| (game, text.as_bytes().to_vec(), moves));
    texts
        .chain([("xiangqi", xqf(), "a0a1"), ("xiangqi", trees::cbr_tree(), "h2e2 h9g7"), ("junqi", jgs(), "g6-g7")])
        .collect()
}

fn moves_of(game: &str, bytes: &[u8]) -> Vec<String> {
    records(game, bytes).iter().map(|record| record.setup.moves.join(" ")).collect()
}

#[test]
fn every_format_reads() {
    samples().iter().for_each(|(game, bytes, moves)| assert_eq!(moves_of(game, bytes), [*moves]));
    let jql = [b"QQGame JQL File\0\x57\x04\0\0".as_slice(), &layout_bytes()].concat();
    assert_eq!(
        read(find_game("junqi").unwrap(), &jql, Hints::default()).unwrap(),
        [Ok(Content::Layout(crate::rules::junqi::tests::LAYOUT.into()))]
    );
}

#[test]
fn how_a_file_was_saved_changes_nothing() {
    let wide = |c: char| if c.is_ascii_alphanumeric() { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c };
    for (game, bytes, moves) in samples().into_iter().filter(|(_, bytes, _)| !bytes.contains(&0)) {
        let text = String::from_utf8(bytes).unwrap();
        let mut variants = vec![
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r\r").into_bytes(),
            format!("\u{feff}{text}").into_bytes(),
            text.to_lowercase().into_bytes(),
            text.to_uppercase().into_bytes(),
            format!("Here is my game from Sunday:\n\n{text}\n\nThanks for looking (and comments welcome").into_bytes(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding_rs::GBK.encode(&text).0.into(),
        ];
        variants.extend((!text.starts_with('<')).then(|| text.chars().map(wide).collect::<String>().into_bytes()));
        for variant in variants {
            let shown = String::from_utf8_lossy(&variant);
            assert!(
                read(find_game(game).unwrap(), &variant, Hints::default())
                    .is_ok_and(|entries| entries.iter().all(Result::is_ok)),
                "{shown}"
            );
            assert_eq!(moves_of(game, &variant), [moves], "{shown}");
        }
    }
}

#[test]
fn big5_is_told_from_gbk_even_when_only_names_differ() {
    for (encoding, name) in
        [(encoding_rs::BIG5, "許銀川"), (encoding_rs::GBK, "许银川"), (encoding_rs::WINDOWS_1252, "José Müller")]
    {
        let text = format!("[Red \"{name}\"]\n[Black \"{name}\"]\n1. h2e2 *");
        assert_eq!(records("xiangqi", &encoding.encode(&text).0)[0].tags["Red"], name);
    }
    assert_eq!(moves_of("xiangqi", &encoding_rs::BIG5.encode("1. 炮二平五 馬８進７").0), ["h2e2 h9g7"]);
}

#[test]
fn a_declared_encoding_is_taken_and_a_refusal_names_the_one_assumed() {
    let black =
        |bytes: &[u8], charset| match read(find_game("gomoku").unwrap(), bytes, Hints { charset, ..Hints::default() })
            .and_then(|mut all| all.remove(0))
        {
            Ok(Content::Game(record)) => record.tags["Black"].clone(),
            other => other.unwrap_err().to_string(),
        };
    for (label, name) in [("windows-1251", "Иванов"), ("Shift_JIS", "表ソ"), ("CP949", "김"), ("gb2312", "甲")]
    {
        let (text, encoding) = (format!("(;GM[4]CA[{label}]PB[{name}];B[hh])"), find_charset(label).unwrap());
        assert_eq!(black(&encoding.encode(&text).0, None), name);
        assert_eq!(black(text.as_bytes(), None), name, "pasted, so no longer in {label}");
        assert_eq!(black(&encoding.encode(&text.replace(label, "latin1")).0, Some(encoding)), name);
    }
    let refusal = black(&encoding_rs::GBK.encode("(;PB[甲];B[hh];W[hh])").0, Some(encoding_rs::BIG5));
    assert!(refusal.ends_with("(the text was read as Big5)"), "{refusal}");
}

#[test]
fn one_bad_game_costs_only_itself_and_is_named() {
    for (game, good, bad, cause) in [
        ("xiangqi", PGN, "[Event \"x\"]\n1. h2e2 h9g7 2. b0d1 *\n", "move 3: b0d1: the horse is blocked at c0"),
        ("xiangqi", PGN, "[Event \"x\"]\n1. h2e2 zz\n2. h0g2 *\n", "move 2: \"zz\" is not a move"),
        ("xiangqi", PGN, "[Event \"x\"]\n1. h2e2 {oops h9g7\n", "move 2: a comment is never closed"),
        ("gomoku", "(;GM[4];B[hh])", "(;GM[4];B[hh];W[hh])", "move 2: h8: the point is occupied"),
        ("gomoku", "(;GM[4];B[hh])", "(;GM[4];B[hh];W[ig]", "move 3: the game breaks off"),
        ("gomoku", "Piskvorky 15x15\n8,8,0\n", "Piskvorky 15x15\n8,8,0\n9;7\n7,7,0\n", "move 2: \"9;7\""),
        (
            "connect6",
            "(;GM[511];B[jj])",
            "(;GM[511];B[j10];W[i9];B[j8l8])",
            "move 3: black plays \"j8\", but it is white's turn",
        ),
    ] {
        let entries = read(find_game(game).unwrap(), [good, bad, good].concat().as_bytes(), Hints::default()).unwrap();
        assert_eq!(entries.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true], "{bad}");
        let message = entries[1].clone().unwrap_err().to_string();
        assert!(message.starts_with("game 2: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn the_variant_given_settles_only_what_the_file_does_not_say() {
    let variant = |text: &str| match read(
        find_game("gomoku").unwrap(),
        text.as_bytes(),
        Hints { variant: Some("standard"), ..Hints::default() },
    )
    .unwrap()
    .remove(0)
    {
        Ok(Content::Game(record)) => record.setup.variant.unwrap(),
        other => panic!("{other:?}"),
    };
    assert_eq!([variant("(;B[hh])"), variant("(;RU[4];B[hh])")], ["standard", "renju"]);
}

#[test]
fn nesting_is_bounded() {
    for (game, text) in [
        ("gomoku", "(;B[hh]".repeat(100_000)),
        ("xiangqi", format!("1. h2e2 {}", "(".repeat(100_000))),
        ("xiangqi", format!("1. h2e2 {}", "({".repeat(100_000))),
        ("morris", "[".repeat(100_000) + "{\""),
    ] {
        assert!(read(find_game(game).unwrap(), text.as_bytes(), Hints::default()).is_err(), "{game}");
    }
}

/// SGF cannot say an opening rule's choices. Gomoku's own tests have what it writes for those.
fn whole_formats(start: &Referee) -> Vec<&'static WriteFormat> {
    start.config().spec.writes.iter().filter(|format| format.id != "sgf" || !start.is_in_opening()).collect()
}

#[test]
fn written_records_read_back_with_hostile_names() {
    const NAME: &str = "A \"q\"] \\ {x} (;B[aa]) <script>＂］ [DhtmlXQ_red]\n1. h2e2";
    for start in starts() {
        let (spec, game) = (start.config().spec, random_game(&start, 5).collect::<Vec<_>>());
        let middle = Setup { position: Some(position(&game[3])), moves: Vec::new(), ..start.setup(Viewer::Omniscient) };
        let from_middle = random_game(&Referee::new(spec, &middle).unwrap(), 6).take(6).last().unwrap();
        let notations = spec.notations.iter().copied().map(Some).chain([None]);
        for (referee, format, notation) in
            itertools::iproduct!([&game[0], game.last().unwrap(), &from_middle], whole_formats(&start), notations)
        {
            let (tag, result) = (player_tag(start.seats()[0]), referee.outcome());
            let sheet = Sheet::new(referee, result.as_ref(), [(tag.clone(), NAME.into())].into());
            let text = (format.write)(&sheet, &Style { notation, ..Style::new(format) });
            let [record] = &records(spec.id, text.as_bytes())[..] else { panic!("{text}") };
            assert_eq!(
                (&record.setup, verdict(record.result.clone())),
                (&referee.setup(Viewer::Omniscient), verdict(result)),
                "{text}"
            );
            assert_eq!(record.tags[&tag].replace('\n', " "), NAME.replace('\n', " "));
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 6_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damaged_files_never_panic_and_what_reads_is_legal(
        (_, mut bytes, _) in prop::sample::select(samples()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>(), 0..5), 1..5),
    ) {
        for (place, byte, how) in edits {
            let at = place.index(bytes.len().max(1));
            match how {
                0 => bytes.truncate(at + 1),
                1 => bytes.insert(at, byte),
                2 => bytes.insert(at, b"[](){};\\\"/:x-9 \n"[usize::from(byte) % 16]),
                3 => bytes.extend_from_within(at..),
                _ => bytes[at] = byte,
            }
        }
        for spec in GAMES {
            _ = text::typed_moves(&String::from_utf8_lossy(&bytes), spec.dialect);
            for content in read(spec, &bytes, Hints::default()).into_iter().flatten().flatten() {
                if let Content::Game(record) = content {
                    prop_assert!(Referee::new(spec, &record.setup).is_ok());
                }
            }
        }
    }
}

#[test]
fn a_file_of_too_many_games_says_where_reading_stopped() {
    let entries = read(find_game("gomoku").unwrap(), "(;)".repeat(2 * MAX_GAMES).as_bytes(), Hints::default()).unwrap();
    assert_eq!(entries.iter().position(Result::is_err), Some(MAX_GAMES));
    assert!(entries.last().unwrap().clone().unwrap_err().to_string().contains("the rest were not read"));
}

#[test]
fn an_illegal_move_keeps_its_reason_and_its_place_in_a_file() {
    let entries = read(find_game("gomoku").unwrap(), b"(;GM[4];B[hh])(;GM[4];B[hh];W[hh])", Hints::default()).unwrap();
    let occupied = grid::refusal::IllegalMove::Occupied { seat: Seat::Black, point: point("h8") };
    let expected = RuleError::record(RuleError::illegal("h8", occupied).at(Place::Move { number: 2 }))
        .at(Place::Game { number: 2 });
    assert_eq!(expected.to_string(), "game 2: move 2: h8: the point is occupied by a black stone");
    assert_eq!(entries[1], Err(expected));
}

#[test]
fn a_name_that_many_games_share_cannot_outgrow_the_file() {
    let rif = |name_bytes: usize| {
        let games = "<game black=\"1\" white=\"1\"><move>h8</move></game>".repeat(2_500);
        let text = format!("<database><player id=\"1\" name=\"{}\"/>{games}</database>", "n".repeat(name_bytes));
        read(find_game("gomoku").unwrap(), text.as_bytes(), Hints::default())
    };
    assert!(rif(1_000_000).unwrap_err().to_string().contains("at most 1024 bytes"));
    let entries = rif(1_000).unwrap();
    assert!(
        entries.len() < 400 && entries.last().unwrap().clone().unwrap_err().to_string().contains("3 times its size")
    );
    assert_eq!(rif(40).unwrap().iter().flatten().count(), 2_500);
}

#[test]
fn an_oversized_game_is_an_error_that_costs_only_itself() {
    let tags: String = (0..2_000).map(|number| format!("[T{number} \"\"]")).collect();
    for (game, text, cause) in [
        ("xiangqi", format!("{tags} 1. h2e2 *\n[T0 \"\"] 1. h2e2 *"), "1000 tags"),
        ("xiangqi", format!("1. h2e2 {} h9g7\n*\n1. h2e2 *", "1. ".repeat(50_000)), "50000 words"),
        ("xiangqi", format!("1. {} *\n1. h2e2 *", "h0g2 h9g7 g2h0 g7h9\n".repeat(5_000)), "5000 moves"),
        ("morris", format!("[FEN \"{}\"] *\n[Event \"\"] 1. a1 *", "w ".repeat(5_000)), "8192 bytes"),
        ("gomoku", format!("(;GM[4]{})(;GM[4];B[hh])", "(".repeat(6_000) + &")".repeat(6_000)), "5000 deep"),
        ("gomoku", format!("[{{\"setup\":{{\"x\":\"{}\"}}}},{{\"setup\":{{}}}}]", "x".repeat(300_000)), "262144 bytes"),
    ] {
        let entries = read(find_game(game).unwrap(), text.as_bytes(), Hints::default()).unwrap();
        let [Err(error), Ok(_)] = &entries[..] else { panic!("{cause}: {entries:?}") };
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn reading_stops_when_nobody_wants_more() {
    let mut heard = 0;
    let hear = |_| {
        heard += 1;
        heard < 3
    };
    read_each(find_game("xiangqi").unwrap(), PGN.repeat(100).as_bytes(), Hints::default(), hear).unwrap();
    assert_eq!(heard, 3);
}

#[test]
fn a_long_files_encoding_is_told_from_its_start_or_its_first_foreign_text() {
    let plain = "[Red \"Ann\"]\n1. h2e2 *\n".repeat(3_000);
    for (encoding, game) in [(encoding_rs::GBK, PGN), (encoding_rs::BIG5, "[Red \"許銀川\"]\n1. 炮二平五 馬８進７ *\n")]
    {
        for text in [game.repeat(2_000), format!("{plain}{}", game.repeat(20))] {
            let last = records("xiangqi", &encoding.encode(&text).0).pop().unwrap();
            assert_eq!(last, records("xiangqi", game.as_bytes())[0]);
        }
    }
}
