use std::io::Cursor;
use std::time::Duration;

use strum::IntoEnumIterator;

use super::painter::{Painter, Rgb};
use super::shape::Shape;
use super::*;
use crate::rules::testing::{game, point};
use crate::rules::{GAMES, Options, Referee, Viewer};

const LAYOUT: &str = "71528/3.B.4/92.63/B.5.1/6M741/MFM23";

fn picture(referee: &Referee, style: Style) -> Picture {
    Picture::new(referee.config(), State::of_position(referee, None), Status::Playing, style)
}

fn small(referee: &Referee) -> Picture {
    picture(referee, Style { width: Some(240), ..Style::default() })
}

fn pixels_of(file: &[u8]) -> Vec<Rgb> {
    let mut reader = ::png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes.as_chunks().0.into()
}

fn words_of(shapes: Vec<Shape>) -> impl Iterator<Item = shape::Words> {
    shapes.into_iter().filter_map(|shape| if let Shape::Words(words) = shape { Some(words) } else { None })
}

#[test]
fn every_character_on_any_board_has_its_strokes() {
    let largest = Options::from_iter([("size".into(), crate::rules::grid::MAX_SIZE.into())]);
    let mut text = String::new();
    for spec in GAMES {
        let config = spec.configure(None, &largest).or_else(|_| spec.configure(None, &Options::new())).unwrap();
        let referee = Referee::at_start(config, None).unwrap();
        for coordinates in Coordinates::iter().filter(|coordinates| coordinates.suit(spec)) {
            let picture = picture(&referee, Style { coordinates, ..Style::default() });
            let shapes = picture.spots().flat_map(|(_, figure)| picture.shapes(figure)).chain(picture.ground());
            text.extend(words_of(shapes.collect()).map(|words| words.text));
        }
        text.extend(spec.pieces.iter().flat_map(|piece| piece.faces).copied());
    }
    assert!("t楚九营旗".chars().all(|character| text.contains(character)));
    text.retain(|character| character != ' ' && glyphs::strokes(&character.to_string(), (0.0, 0.0), 1.0).is_empty());
    assert_eq!(text, "", "add them to glyphs.txt");
}

#[test]
fn each_side_counts_the_files_from_its_own_right() {
    let edges = |side| {
        let style = Style { side: Some(side), coordinates: Coordinates::Chinese, width: None };
        let labels: Vec<_> = words_of(picture(&game("xiangqi", "", ""), style).ground()).collect();
        [-44.0, 9.0 * art::UNIT + 44.0]
            .map(|y| labels.iter().filter(|words| words.at.1 == y).map(|words| &*words.text).collect::<String>())
    };
    assert_eq!(edges(Seat::Red), ["123456789", "九八七六五四三二一"]);
    assert_eq!(edges(Seat::Black), ["一二三四五六七八九", "987654321"]);
}

#[test]
fn the_last_move_is_marked_where_it_began_and_ended_and_nowhere_else() {
    let picture = small(&game("xiangqi", "", "b0c2 h9g7"));
    let mut painter = Painter::new(&picture);
    let mut is_marked = |name| {
        let pixels = painter.paint(&picture.moment, &painter.tile(point(name)));
        pixels.iter().any(|&[red, _, blue]| blue > red.saturating_add(80))
    };
    assert_eq!(["h9", "g7", "b0", "c2"].map(&mut is_marked), [true, true, false, false]);
}

#[test]
fn every_board_fits_the_least_width_from_every_side() {
    for spec in GAMES {
        let referee = game(spec.id, &if spec.private_moves { [LAYOUT; 4].join(" ") } else { String::new() }, "");
        for (seat, coordinates) in referee.seats().iter().zip([Coordinates::None, Coordinates::Letters].iter().cycle())
        {
            let picture = picture(&referee, Style { side: Some(*seat), width: Some(160), coordinates: *coordinates });
            let (pixels, [ground @ .., _]) =
                (pixels_of(&png(&picture).unwrap()), picture.ground_colour().to_be_bytes());
            let rows: Vec<_> = pixels.chunks_exact(160).collect();
            assert!(rows[0].iter().chain(rows.iter().map(|row| &row[159])).all(|pixel| *pixel == ground));
            assert!(pixels.iter().filter(|pixel| **pixel != ground).count() > 1_000, "{}", spec.id);
        }
    }
}

#[test]
fn each_frame_of_a_gif_shows_what_the_png_of_that_ply_shows() {
    let junqi = [LAYOUT; 4].join(" ");
    for referee in [
        game("xiangqi", "", "h2h9 i9h9 b0c2"),
        game("morris", "", "a1 a7 d1 d7 g1xa7"),
        game("connect6", "", "j10 j11 k11"),
        game("junqi", &junqi, "g6-g7 pass pass f7-g7 east:resign"),
    ] {
        let file = gif(&small(&referee), referee.moments(Viewer::Omniscient), Duration::from_millis(500)).unwrap();
        let mut decoder = ::gif::Decoder::new(&file[..]).unwrap();
        let palette: Vec<Rgb> = decoder.global_palette().unwrap().as_chunks().0.into();
        let mut shown = vec![[0; 3]; 240 * usize::from(decoder.height())];
        for ply in 0..=referee.ply() {
            let frame = decoder.read_next_frame().unwrap().unwrap();
            assert_eq!(frame.delay, if ply == referee.ply() { 350 } else { 50 });
            let places =
                itertools::iproduct!(frame.top..frame.top + frame.height, frame.left..frame.left + frame.width);
            for ((row, column), index) in
                places.zip(&*frame.buffer).filter(|(_, index)| frame.transparent != Some(**index))
            {
                shown[usize::from(row) * 240 + usize::from(column)] = palette[usize::from(*index)];
            }
            let exact = pixels_of(&png(&small(&referee.rewound(ply))).unwrap());
            let errors =
                itertools::zip_eq(shown.as_flattened(), exact.as_flattened()).map(|(one, other)| one.abs_diff(*other));
            let worst = errors.max().unwrap();
            assert!(worst < 48, "{} is off by {worst} at ply {ply}", referee.config().spec.id);
        }
        assert!(decoder.read_next_frame().unwrap().is_none());
    }
}
