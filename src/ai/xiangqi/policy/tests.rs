use super::PolicyContext;
use super::layout::{COVER, PREY, RAYS, SEQUEL};
use crate::ai::xiangqi::tests::{find, state};
use crate::rules::testing::game;
use crate::rules::xiangqi::Kind::{Cannon, Horse, King, Pawn, Rook};

fn features(fen: &str, moves: &str, text: &str) -> Vec<usize> {
    let state = state(&game("xiangqi", fen, moves));
    PolicyContext::new(&state.position, state.last_moves(), false).features(find(&state, text)).0.to_vec()
}

#[test]
fn a_move_is_credited_with_the_threats_that_it_opens_and_shuts() {
    for (fen, text, kind, [own, enemy], name) in [
        ("4k4/9/r8/9/9/9/2N6/C8/9/3K5", "c3a4", Horse, [3, 0], "a screen for a cannon"),
        ("4k4/9/n8/9/N8/9/9/R8/9/3K5", "a5c4", Horse, [2, 0], "a rook uncovered"),
        ("4k4/9/n8/9/9/C8/9/R8/9/3K5", "a4a3", Cannon, [0, 0], "a move along the line"),
        ("4k4/9/c8/9/9/N8/9/R8/9/3K5", "a4c3", Horse, [2, -3], "an enemy cannon's screen taken away"),
        ("4k4/9/9/2n6/9/1RP6/9/9/9/3K5", "c4c5", Pawn, [0, -3], "a horse's leg blocked"),
        ("4k4/9/9/2n6/9/1RP6/9/9/9/3K5", "d0d1", King, [0, 0], "a move elsewhere"),
    ] {
        let feature = RAYS.at([kind as usize, (3 + own) as usize, (3 + enemy) as usize]);
        assert!(features(&format!("{fen} w"), "", text).contains(&feature), "{name}");
    }
}

#[test]
fn a_move_is_credited_with_forks_and_with_what_it_protects() {
    let fork = features("4k4/9/1r1r5/9/9/N8/9/9/9/5K3 w", "", "a4c5");
    assert!(fork.contains(&PREY.at([Horse as usize, 0, 3, 1, 1])));
    let fen = "4k4/9/r8/9/9/N8/8R/9/9/3K5 w";
    assert!(features(fen, "", "i3i4").contains(&COVER.at([Rook as usize, 2, 0])));
    assert!(features(fen, "i3i4 e9e8", "i4i5").contains(&COVER.at([Rook as usize, 0, 2])));
    assert!(features(fen, "i3i4 e9e8", "i4i3").contains(&SEQUEL.at([Rook as usize, 2, 4, 5])));
}

#[test]
fn a_mirror_image_and_the_other_colour_have_the_same_move_features() {
    let line = "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 h0h6 c6c5";
    let image = |text: &str, file: fn(u8) -> u8, rank: fn(u8) -> u8| -> String {
        let turn = |c: u8| {
            if c == b' ' {
                c
            } else if c.is_ascii_digit() {
                rank(c)
            } else {
                file(c)
            }
        };
        text.bytes().map(turn).map(char::from).collect()
    };
    let mirrored = |text: &str| image(text, |file| b'a' + b'i' - file, |rank| rank);
    let swapped = |text: &str| image(text, |file| file, |rank| b'0' + b'9' - rank);
    let black_first = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR b";
    for line in ["", line] {
        for text in game("xiangqi", "", line).legal_moves() {
            let own = features("", line, &text);
            assert_eq!(features("", &mirrored(line), &mirrored(&text)), own, "{text}");
            assert_eq!(features(black_first, &swapped(line), &swapped(&text)), own, "{text}");
        }
    }
}
