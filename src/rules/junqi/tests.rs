use itertools::Itertools;
use serde_json::{Value, json};

use super::board::NETWORK;
use super::refusal::InvalidLayout;
use super::*;
use crate::rules::record::{self, Content};
use crate::rules::testing::{self, game, point, refusal, rows, sorted, strings, text, try_game, verdict, why};
use crate::rules::{Referee, Setup};

pub const LAYOUT: &str = "71528/3.B.4/92.63/B.5.1/6M741/MFM23";

pub fn four_layouts() -> String {
    [LAYOUT; 4].join(" ")
}

#[test]
fn the_board_has_its_stations_and_links() {
    let links = |links: &[Vec<Station>]| links.iter().map(Vec::len).sum::<usize>() / 2;
    assert_eq!(
        (Station::all().map(Station::point).unique().count(), links(&NETWORK.roads), links(&NETWORK.rails)),
        (129, 196, 92)
    );
}

#[test]
fn only_an_engineer_turns_a_corner() {
    let start = |rank: char| format!("Fh1,{rank}k3 Fq8,2p9 - - south 0 0,0,0,0 -");
    assert_eq!(game("junqi", &start('5'), "k3-n7").ply(), 1);
    assert_eq!(game("junqi", &start('1'), "k3-m11").ply(), 1);
    assert!(refusal("junqi", &start('5'), "k3-m11").contains("only an engineer"));
    assert!(refusal("junqi", &start('5'), "h1-h2").contains("a flag never moves"));
}

#[test]
fn a_refused_move_carries_its_points() {
    use IllegalMove::*;
    for (moves, expected) in [
        ("a1-a2", NotAStation { point: point("a1") }),
        ("l7-k6", NoPiece { seat: Seat::South, point: point("l7") }),
        ("h2-h3", Immovable { piece: Kind::Mine, point: point("h2") }),
        ("g6-g12", AttacksPartner { point: point("g12") }),
        ("g6-i9", TurnsCorner { from: point("g6"), to: point("i9") }),
    ] {
        assert_eq!(why::<IllegalMove>("junqi", &four_layouts(), moves), expected);
    }
}

#[test]
fn a_refused_move_is_the_same_whatever_the_hidden_ranks() {
    const OTHER: &str = "19263/7.B.4/52.83/B.5.1/67M41/2MMF3";
    let [one, other] = [four_layouts(), [LAYOUT, OTHER, OTHER, OTHER].join(" ")].map(|start| game("junqi", &start, ""));
    for (from, to) in itertools::iproduct!(Station::all(), Station::all().collect_vec()) {
        let text = Action::Move { from, to }.to_string();
        assert_eq!(one.rule_on(&text).err(), other.rule_on(&text).err());
    }
}

#[test]
fn a_refused_army_carries_its_seat_and_its_place() {
    let refused = |position: &str| try_game("junqi", position, "").err().unwrap();
    assert_eq!(
        refused("Fh1,5k3 Fq8,Ml7 - - south 0 0,0,0,0 -"),
        RuleError::position(InvalidPosition::UnreachablePoint { piece: Kind::Mine, point: point("l7") }).at(Seat::East)
    );
    assert_eq!(
        refused(&format!("{LAYOUT} {LAYOUT} 7B528/3.1.4/92.63/B.5.1/6M741/MFM23 {LAYOUT}")),
        RuleError::layout(InvalidLayout::BombInFrontRow { row: 1, column: 2 }).at(Seat::North)
    );
}

#[test]
fn each_viewer_sees_only_its_ranks() {
    let seen = |variant: &str, viewer| {
        game(variant, &four_layouts(), "").scene(viewer).board.iter().filter(|(_, piece)| piece.piece.is_some()).count()
    };
    let south = Viewer::Seat(Seat::South);
    assert_eq!(["junqi/hidden", "junqi/partner", "junqi/open"].map(|variant| seen(variant, south)), [25, 50, 100]);
    assert_eq!(
        ["junqi/hidden", "junqi/partner", "junqi/open"].map(|variant| seen(variant, Viewer::Spectator)),
        [0, 0, 100]
    );
}

#[test]
fn a_dead_marshal_reveals_its_flag() {
    let referee = game("junqi", "Fh1,9k6,2g6 Fq8,Bl7,2p9 - - south 0 0,0,0,0 -", "k6-l7");
    assert_eq!(referee.scene(Viewer::Spectator).position, "?g6,Fh1 ?p9,?q8 - - east 0 0,0,0,0 south");
}

#[test]
fn a_partner_who_is_out_shares_the_win() {
    let referee = game("junqi", &four_layouts(), "north:resign east:resign west:timeout");
    assert_eq!(referee.outcome().unwrap().winners, [Seat::South, Seat::North]);
}

#[test]
fn the_fifth_pass_puts_a_seat_out() {
    assert_eq!(game("junqi", &four_layouts(), &"pass ".repeat(17)).eliminated(), [(Seat::South, Reason::Passes)]);
}

fn station(name: &str) -> Station {
    Station::at(point(name)).unwrap()
}

fn side(name: &Value) -> Side {
    Side::of(serde_json::from_value(name.clone()).unwrap()).unwrap()
}

fn kind(name: &Value) -> Kind {
    Kind::ALL.into_iter().find(|kind| name == kind.id()).unwrap()
}

/// These boards need not obey the piece counts.
fn world(board: &Value, turn: Side) -> World {
    let mut world = World { field: Field::new(true, turn), kinds: [Kind::Lieutenant; PieceId::COUNT] };
    for (name, piece) in board.as_object().unwrap() {
        let owner = side(&piece["seat"]);
        let id = PieceId::new(owner, world.field.pieces(owner).count());
        world.field.put(id, station(name));
        world.field.is_in[owner.index()] = true;
        world.kinds[id.index()] = kind(&piece["piece"]);
    }
    world
}

fn action_text(action: &Value) -> String {
    if action["move"] == "resign" { format!("{}:resign", text(&action["seat"])) } else { text(&action["move"]).into() }
}

fn play_as_expected(world: &mut World, action: &Value) {
    let report = world.play(Action::parse(&action_text(action)).unwrap());
    let revealed = report.fight.iter().flat_map(|fight| fight.revealed).flatten();
    let revealed: serde_json::Map<_, _> =
        revealed.map(|(flag, station)| (flag.side().seat().to_string(), station.to_string().into())).collect();
    let eliminated: Vec<_> =
        report.eliminated.iter().map(|(side, reason)| json!({ "seat": side.seat(), "reason": reason })).collect();
    let is_over = world.field.winner().is_some() || world.field.is_drawn();
    assert_eq!(json!(report.fight.map(|fight| fight.battle)), action["battle"], "{action}");
    assert_eq!(revealed, action["revealed"].as_object().cloned().unwrap_or_default(), "{action}");
    assert_eq!(eliminated, action["eliminated"].as_array().cloned().unwrap_or_default(), "{action}");
    assert_eq!(json!((!is_over).then(|| world.field.turn.seat())), action["next"], "{action}");
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_board() {
    let expected: Value = serde_json::from_slice(&std::fs::read(testing::path("junqi/board.json")).unwrap()).unwrap();
    let geometry = serde_json::to_value(board::geometry()).unwrap();
    let describe = |spot: &Value| ["id", "kind", "home", "slot"].map(|field| spot[field].to_string()).join(" ");
    let spots = |list: &Value| sorted(list.as_array().unwrap().iter().map(describe));
    assert_eq!(spots(&geometry["points"]), spots(&expected["stations"]));
    for kind in ["road", "rail"] {
        let ours = geometry["lines"].as_array().unwrap().iter().filter(|line| line["kind"] == kind);
        let theirs = expected[format!("{kind}_edges")].as_array().unwrap().iter();
        assert_eq!(
            sorted(ours.map(|line| sorted([text(&line["from"]), text(&line["to"])]).concat())),
            sorted(theirs.map(|edge| sorted(strings(edge)).concat()))
        );
    }
    for line in expected["lines"].as_array().unwrap() {
        let stations: Vec<_> = strings(line).iter().map(|name| station(name)).collect();
        assert!(NETWORK.rays[stations[0].index()].contains(&stations[1..].to_vec()), "{line}");
    }
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_combat() {
    for row in rows("junqi/combat.jsonl") {
        let piece = |seat: &str, piece: &Value| json!({ "seat": seat, "piece": piece });
        let flag = json!("flag");
        let board = json!({ "k6": piece("south", &row["attacker"]), "l7": piece("east", &row["defender"]), "h1": piece("south", &flag), "q8": piece("east", &flag) });
        let fight = world(&board, Side::default()).play(Action::parse("k6-l7").unwrap()).fight.unwrap();
        let expected =
            ["battle", "attacker_flag_revealed", "defender_flag_revealed", "flag_captured"].map(|field| &row[field]);
        assert_eq!(
            json!([fight.battle, fight.revealed[0].is_some(), fight.revealed[1].is_some(), fight.flag_captured]),
            json!(expected),
            "{row}"
        );
    }
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_moves() {
    for row in rows("junqi/moves.jsonl") {
        let world = world(&row["board"], side(&row["to_move"]));
        assert_eq!(
            sorted(world.moves().map(|(from, to)| Action::Move { from, to })),
            strings(&row["moves"]),
            "{}",
            row["name"]
        );
        assert_eq!(world.can_move(world.field.turn), world.moves().next().is_some());
    }
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_layouts() {
    for row in rows("junqi/layouts.jsonl") {
        let failure = Layout::parse(text(&row["layout"])).err().map(|error| error.to_string());
        assert_eq!(failure.as_ref().and_then(|message| message.split(':').next()), row["reason"].as_str(), "{row}");
    }
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_endings() {
    for row in rows("junqi/endings.jsonl") {
        let mut after = world(&row["board"], Side::default());
        after.field.quiet = row["quiet"].as_u64().unwrap() as u16;
        play_as_expected(&mut after, &row["action"]);
        let contents = |world: &World| {
            Station::all()
                .map(|station| world.field.occupant(station).map(|piece| (piece.side(), world.kind(piece))))
                .collect_vec()
        };
        assert_eq!(contents(&after), contents(&world(&row["board_after"], Side::default())), "{}", row["name"]);
        assert_eq!(after.field.quiet, row["quiet_after"]);
        assert_eq!(
            after.field.winner().map(|side| ["south_north", "east_west"][side.index() % 2]),
            row["result"]["winner"].as_str()
        );
    }
}

fn setup_of(row: &Value) -> Setup {
    let layouts = piece::SEATS.iter().filter_map(|seat| row["layouts"][seat.name()].as_str()).collect_vec();
    Setup {
        variant: Some("hidden".into()),
        options: json!({ "players": layouts.len(), "first": row["first"] }).as_object().unwrap().clone(),
        position: Some(layouts.join(" ")),
        moves: row["actions"].as_array().unwrap().iter().map(action_text).collect(),
    }
}

fn expected_verdict(row: &Value) -> String {
    format!(
        "{} {}",
        row["result"]["winner"].as_str().map_or("draw", |team| team.split('_').next().unwrap()),
        text(&row["result"]["reason"])
    )
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_games() {
    for row in rows("junqi/games.jsonl") {
        let setup = setup_of(&row);
        let mut world =
            Junqi::start(&SPEC.configure(None, &setup.options).unwrap(), setup.position.as_deref()).unwrap().world;
        for action in row["actions"].as_array().unwrap() {
            assert_eq!(world.moves().count(), action["legal"], "{action}");
            play_as_expected(&mut world, action);
        }
        assert_eq!(verdict(Referee::new(&SPEC, &setup).unwrap().outcome()), expected_verdict(&row));
    }
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_files() {
    let games = rows("junqi/games.jsonl");
    for row in rows("junqi/files.jsonl") {
        let bytes = std::fs::read(testing::path(&format!("junqi/files/{}", text(&row["file"])))).unwrap();
        match record::read(&SPEC, &bytes, Default::default()).map(|mut entries| entries.remove(0).unwrap()) {
            Ok(Content::Layout(layout)) => assert_eq!(layout, row["layout"]),
            Ok(Content::Game(record)) => {
                let game = games.iter().find(|game| game["name"] == row["game"]).unwrap();
                assert_eq!((record.setup, verdict(record.result)), (setup_of(game), expected_verdict(game)));
            }
            Err(error) => {
                assert!(row["error"].as_str().is_some_and(|code| error.to_string().contains(code)), "{row}: {error}")
            }
        }
    }
}
