use serde_json::json;

use crate::support::{LAYOUT, Server, humans};

#[test]
fn the_catalogue_describes_each_board() {
    let server = Server::start(&[]);
    let games = server.get("/v1/games").ok()["games"].as_array().unwrap().clone();
    let sizes: Vec<_> = games
        .iter()
        .map(|game| (game["id"].as_str().unwrap(), game["geometry"]["points"].as_array().unwrap().len()))
        .collect();
    assert_eq!(sizes, [("xiangqi", 90), ("gomoku", 225), ("connect6", 361), ("morris", 24), ("junqi", 129)]);
    assert_eq!(server.get("/v1/games/GOMOKU?size=9").ok()["geometry"]["width"], 8);
    assert_eq!(server.get("/v1/games/junqi?players=2").ok()["seats"], json!(["south", "north"]));
    let layouts = [(); 4].map(|()| server.get("/v1/games/junqi/layout").ok()["layout"].as_str().unwrap().to_string());
    assert_eq!(
        server.post("/v1/games/junqi/position", json!({ "position": layouts.join(" ") })).ok()["to_move"],
        json!(["south"])
    );
}

#[test]
fn a_position_plays_out_a_setup_in_any_notation() {
    let server = Server::start(&[]);
    let state = server
        .post("/v1/games/xiangqi/position?notation=chinese", json!({ "moves": "C2=5 马8进7", "position": null }))
        .ok();
    assert_eq!([&state["moves"], &state["notated_moves"]], [&json!(["h2e2", "h9g7"]), &json!(["炮二平五", "马8进7"])]);
    assert_eq!(state["board"]["e2"], json!({ "seat": "red", "piece": "cannon" }));
    let ambiguous = server
        .post("/v1/games/xiangqi/position", json!({ "position": "3k5/9/9/1R7/9/9/1R7/9/9/4K4 w", "moves": ["R8+1"] }));
    assert_eq!(ambiguous.json()["candidates"], json!(["b3b4", "b6b7"]));
    ambiguous.refused(422, "ambiguous_move");
}

#[test]
fn analysis_runs_past_a_repetition_but_not_past_a_mate() {
    let server = Server::start(&[]);
    let moves = "h0g2 h9g7 g2h0 g7h9 ".repeat(3);
    assert_eq!(
        server.post("/v1/games/xiangqi/position", json!({ "moves": moves })).ok()["result"]["reason"],
        "repetition"
    );
    let analysis = server
        .post(
            "/v1/games/xiangqi/analysis",
            json!({ "moves": moves, "ai": { "budget": { "time_ms": 30 } }, "candidates": 3 }),
        )
        .ok();
    assert_eq!((&analysis["stopped_by"], analysis["candidates"].as_array().unwrap().len()), (&json!("time"), 3));
    server.post("/v1/games/gomoku/analysis", json!({ "moves": "a1b1a2b2a3b3a4b4a5" })).refused(409, "game_over");
    server.post("/v1/games/junqi/analysis", json!({})).refused(422, "invalid_position");
}

#[test]
fn an_exported_game_reads_back_into_a_new_session() {
    let server = Server::start(&[]);
    for (game, seats, moves) in [
        ("xiangqi", "red black", "h2e2 h9g7"),
        ("gomoku", "black white", "h8 h9"),
        ("connect6", "black white", "j10 a1a2"),
        ("morris", "white black", "a1 d6"),
        ("junqi", "south north", "g6-g7 pass"),
    ] {
        let mut body = humans(game, seats);
        (body["moves"], body["seats"][&seats[..seats.find(' ').unwrap()]]["name"]) =
            (moves.into(), "\"]<script>\n{".into());
        if game == "junqi" {
            (body["options"], body["position"]) = (json!({ "players": 2 }), [LAYOUT; 2].join(" ").into());
        }
        let session = server.create(body);
        let finished = session.act(seats.split(' ').next().unwrap(), "resign").ok();
        for format in ["", "json"] {
            let file = session.get("", &format!("/record?format={format}")).text;
            let record =
                server.send("POST", &format!("/v1/games/{game}/records"), &[], file.as_bytes()).ok()["records"][0]
                    .clone();
            let mut setup = record["setup"].clone();
            setup["game"] = game.into();
            assert_eq!(
                (&record["result"], &server.create(setup).created["position"]),
                (&finished["result"], &finished["position"]),
                "{file}"
            );
        }
        let (svg, text) = (session.get("", "/board.svg").text, session.get("", "/board.txt?ply=1").text);
        let mut reader = quick_xml::Reader::from_str(&svg);
        assert!(
            std::iter::repeat_with(|| reader.read_event().unwrap())
                .take_while(|event| *event != quick_xml::events::Event::Eof)
                .count()
                > 50
        );
        assert!(!svg.contains("<script") && text.contains("ply 1, last move") && text.is_ascii(), "{text}");
    }
}

#[test]
fn a_picture_puts_the_viewer_at_the_bottom() {
    let server = Server::start(&[]);
    let session = server.create(humans("xiangqi", "red black"));
    let top_line = |who: &str| session.get(who, "/board.txt").text.lines().next().unwrap().to_string();
    assert_eq!(
        [top_line(""), top_line("black")],
        [" 9   r---n---b---a---k---a---b---n---r", " 0   R---N---B---A---K---A---B---N---R"]
    );
}

#[test]
fn a_broken_game_in_a_file_is_an_entry_of_its_own() {
    let server = Server::start(&[]);
    let read = |file: &str| server.send("POST", "/v1/games/gomoku/records?variant=renju", &[], file.as_bytes());
    let records = read("(;B[hh])(;B[hh];W[hh])").ok()["records"].clone();
    assert_eq!([&records[0]["setup"]["variant"], &records[1]["error"]["code"]], ["renju", "invalid_record"]);
    assert!(read("no game here").refused(422, "invalid_record").contains("sgf"));
}

#[test]
fn one_person_and_three_ais_finish_junqi_over_rest() {
    let server = Server::start(&[]);
    let ai = json!({ "type": "ai", "level": 1 });
    let session = server.create(
        json!({ "game": "junqi", "seats": { "south": { "type": "human" }, "east": ai, "north": ai, "west": ai } }),
    );
    session.play("south", "g6-g7").refused(409, "wrong_status");
    assert!(
        session
            .post("south", "/actions", json!({ "type": "setup", "layout": LAYOUT.replace("71", "B1") }))
            .refused(422, "invalid_layout")
            .contains("wrong_counts")
    );
    let mut view = session.act("south", "setup").ok();
    assert_eq!(
        session.post("south", "/analysis", json!({ "ai": { "level": 2 } })).ok()["beliefs"].as_object().unwrap().len(),
        75
    );
    while view["to_move"] == json!(["south"]) {
        let legal = view["legal_moves"].as_array().unwrap();
        view = session
            .play("south", legal[view["ply"].as_u64().unwrap() as usize * 7 % legal.len()].as_str().unwrap())
            .ok();
    }
    let end = session.await_view(|view| view["status"] == "finished");
    assert!(!end["start_position"].as_str().unwrap().contains('?'), "the end reveals everything");
}
