use std::io::Write;

use serde_json::json;

use crate::support::{Client, Database, humans, race};

/// `nodes` take the racers in turn.
pub fn one_join_and_one_move_win(nodes: &[&Client]) {
    let session = nodes[0]
        .create(json!({ "game": "gomoku", "seats": { "black": { "type": "human" }, "white": { "type": "open" } } }));
    let via = |racer: usize| session.on(nodes[racer % nodes.len()]);
    let (won, lost): (Vec<_>, Vec<_>) =
        race(20, |racer| via(racer).post("", "/join", json!({}))).into_iter().partition(|reply| reply.status == 200);
    assert_eq!(won.len(), 1);
    lost.into_iter().for_each(|reply| _ = reply.refused(409, "seat_taken"));
    let moves =
        race(2, |racer| via(racer).post("black", "/moves", json!({ "move": (["a1", "b1"][racer]), "revision": 0 })));
    let (won, mut lost): (Vec<_>, Vec<_>) = moves.into_iter().partition(|reply| reply.status == 200);
    lost.remove(0).refused(409, "stale_revision");
    assert_eq!(
        (&won[0].json()["moves"], session.event_types().as_str()),
        (&session.view("")["moves"], "created joined move")
    );
}

#[test]
fn twenty_joins_and_two_moves_have_one_winner_each() {
    one_join_and_one_move_win(&[&Database::new().serve(&[])]);
}

#[test]
fn four_layouts_at_once_all_count() {
    let database = Database::new();
    let server = database.serve(&[]);
    let session = server.create(humans("junqi", "south east north west"));
    race(4, |racer| {
        session
            .post(["south", "east", "north", "west"][racer], "/actions", json!({ "type": "setup", "revision": 0 }))
            .ok()
    });
    assert_eq!(
        (session.event_types().as_str(), &session.view("")["status"]),
        ("created setup setup setup setup", &json!("playing"))
    );
}

#[test]
fn a_client_that_hangs_up_leaves_its_move_whole_or_absent() {
    let database = Database::new();
    let server = database.serve(&[]);
    let body = r#"{"move":"h8","revision":0}"#;
    let hang_up = |pause: u64| {
        let session = server.create(humans("gomoku", "black white"));
        let mut watcher = session.connect("white");
        let head = format!(
            "POST {} HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {}\r\ncontent-length: {}\r\n\r\n",
            session.path("/moves"),
            session.token("black").unwrap(),
            body.len()
        );
        let mut stream = std::net::TcpStream::connect(&server.address).unwrap();
        stream.write_all((head + &body[..if pause == 0 { 9 } else { body.len() }]).as_bytes()).unwrap();
        std::thread::sleep(std::time::Duration::from_micros(pause * 60));
        drop(stream);
        session.post("black", "/moves", serde_json::from_str(body).unwrap()).ok();
        session.play("white", "h9").ok();
        assert_eq!([&watcher.next()["move"], &watcher.next()["move"]], ["h8", "h9"]);
        session
    };
    let sessions: Vec<_> = (0..20).map(hang_up).collect();
    drop(server);
    let server = database.serve(&[]);
    sessions.iter().for_each(|session| assert_eq!(session.on(&server).event_types(), "created move move"));
}
