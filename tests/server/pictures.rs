use serde_json::json;

use crate::support::{LAYOUT, Server, humans};

#[test]
fn a_session_a_body_and_a_link_give_the_same_picture() {
    let server = Server::start(&[]);
    let session = server.create(humans("xiangqi", "red black"));
    [("red", "h2e2"), ("black", "h9g7"), ("red", "h0g2")]
        .iter()
        .for_each(|(who, text)| _ = session.play(who, text).ok());
    let style = "width=200&coords=chinese&ply=2";
    // Each file's start, with its width of 200.
    for (file, media_type, start) in [
        ("board.png", "image/png", "89504e470d0a1a0a0000000d49484452000000c8"),
        ("game.gif", "image/gif", "474946383961c800"),
        ("board.svg", "image/svg+xml", r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 572 628" width="200""#),
    ] {
        let own = session.get("black", &format!("/{file}?{style}"));
        assert_eq!(own.headers["content-type"], media_type);
        assert!(own.text.starts_with(start), "{file}");
        let route = format!("/v1/games/xiangqi/{file}?{style}&side=black");
        assert!(own.text == session.get("", &format!("/{file}?{style}&side=black")).text);
        assert!(own.text == server.post(&route, json!({ "moves": "炮二平五 马8进7 马八进七" })).text);
        assert!(own.text == server.get(&format!("{route}&moves=h2e2,h9g7")).text);
        assert!(own.text != session.get("black", &format!("/{file}?{style}&side=red")).text);
    }
    assert!(server.get("/v1/games/gomoku/board.svg?size=19&moves=s19").text.contains(">19</text>"));
}

#[test]
fn a_picture_that_cannot_be_drawn_says_why() {
    let server = Server::start(&[]);
    let session = server.create(humans("gomoku", "black white"));
    for (route, status, reason) in [
        ("/board.png?width=159", 422, "out_of_range"),
        ("/board.png?width=2049", 422, "out_of_range"),
        ("/game.gif?width=1201", 422, "out_of_range"),
        ("/game.gif?delay_ms=5", 422, "out_of_range"),
        ("/game.gif?ply=1", 422, "out_of_range"),
        ("/board.png?side=red", 422, "unknown_name"),
        ("/board.png?coords=chinese", 422, "unknown_in_game"),
        ("/board.png?delay_ms=500", 400, "unused_in_picture"),
        ("/board.txt?width=500", 400, "unused_in_picture"),
        ("/board.png?height=500", 400, "unknown_field"),
    ] {
        let reply = session.get("", route);
        assert_eq!((reply.status, &reply.json()["reason"]), (status, &json!(reason)), "{route}");
    }
    for (route, reason) in [
        ("junqi/board.png", "no_usual_start"),
        ("gomoku/board.png?moves=h8,h8", "occupied"),
        ("gomoku/board.png?moves=h8&ply=2", "out_of_range"),
        ("gomoku/board.png?widht=300", "unknown_in_game"),
    ] {
        assert_eq!(server.get(&format!("/v1/games/{route}")).json()["reason"], reason, "{route}");
    }
    let long = json!({ "moves": "h0g2 h9g7 g2h0 g7h9 ".repeat(501) });
    assert_eq!(server.post("/v1/games/xiangqi/game.gif", long).json()["reason"], "gif_too_long");
}

#[test]
fn the_end_of_a_hidden_game_shows_its_ranks_from_the_first_frame_on() {
    let server = Server::start(&[]);
    let setup = json!({ "position": ([LAYOUT; 4].join(" ")), "moves": "g6-g7" });
    let mut body = humans("junqi", "south east north west");
    (body["position"], body["moves"]) = (setup["position"].clone(), setup["moves"].clone());
    let (session, open) = (server.create(body), server.post("/v1/games/junqi/game.gif?width=160", setup).text);
    assert!(session.get("", "/game.gif?width=160").text != open);
    session.post("owner", "/actions", json!({ "type": "end", "result": { "winners": [] } })).ok();
    assert!(session.get("", "/game.gif?width=160").text == open);
}
