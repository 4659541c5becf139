use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::support::{Server, humans};

#[test]
fn a_move_is_acknowledged_and_reaches_every_socket() {
    let server = Server::start(&[]);
    let session = server.create(humans("xiangqi", "red black"));
    let [mut red, mut second_red, mut spectator] = ["red", "red", ""].map(|who| session.connect(who));
    let mut black = session.try_connect("black", "legal_moves=true").unwrap();
    assert_eq!(black.next()["session"], session.view("black"));
    red.send(json!({ "type": "move", "move": "h2e2", "revision": 0, "id": "c1" }));
    assert_eq!(red.next(), json!({ "type": "ack", "id": "c1", "seq": 2 }));
    let event = red.next();
    assert_eq!(event["board"], json!({ "h2": null, "e2": { "seat": "red", "piece": "cannon" } }));
    assert_eq!([&second_red.next(), &spectator.next(), &session.events()[1]], [&event; 3]);
    assert_eq!((event.get("legal_moves"), &black.next()["legal_moves"]), (None, &session.view("black")["legal_moves"]));
}

#[test]
fn a_bad_command_gets_an_error_and_the_socket_stays_open() {
    let server = Server::start(&[]);
    let session = server.create(humans("gomoku", "black white"));
    let [mut black, mut spectator] = ["black", ""].map(|who| session.connect(who));
    for (message, code) in [
        (json!({ "type": "move", "move": "z9", "id": 7 }), "illegal_move"),
        (json!({ "type": "move", "mvoe": "h8", "id": 7 }), "invalid_request"),
        (json!({ "type": "dance", "id": 7 }), "invalid_request"),
        (json!({ "type": "accept_draw", "id": 7 }), "wrong_status"),
        (json!("text"), "invalid_request"),
    ] {
        black.send(&message);
        let error = black.next();
        assert_eq!([&error["type"], &error["code"], &error["id"]], [&json!("error"), &json!(code), &message["id"]]);
    }
    spectator.send(json!({ "type": "resign" }));
    assert_eq!(spectator.next()["code"], "forbidden");
    black.0.send(Message::Ping("x".into())).unwrap();
    assert_eq!(black.0.read().unwrap(), Message::Pong("x".into()));
    black.send(json!({ "type": "sync" }));
    assert_eq!(black.next(), json!({ "type": "state", "seq": 1, "session": session.view("black") }));
}

#[test]
fn a_socket_resumes_after_the_last_event_that_it_saw() {
    let server = Server::start(&[]);
    let session = server.create(humans("gomoku", "black white"));
    session.play("black", "h8").ok();
    session.play("white", "h9").ok();
    let mut resumed = session.try_connect("black", "after=1").unwrap();
    session.play("black", "h10").ok();
    assert_eq!([resumed.next(), resumed.next(), resumed.next()], session.events()[1..]);
    assert_eq!(session.try_connect("", "after=99").unwrap().next()["type"], "state");
}

#[test]
fn deletion_closes_sockets_and_refuses_new_ones() {
    let server = Server::start(&[]);
    let mut session = server.create(humans("gomoku", "black white"));
    session.created["tokens"]["white"] = "wrong".into();
    assert_eq!(session.try_connect("white", "").err(), Some(401));
    let mut socket = session.connect("black");
    session.delete("owner");
    assert_eq!((socket.close_code(), session.try_connect("", "").err()), (4404, Some(404)));
}

#[test]
fn a_broken_frame_is_closed_with_its_own_code() {
    let server = Server::start(&[]);
    let session = server.create(humans("gomoku", "black white"));
    let bad_utf8: &[u8] = &[0x81, 0x81, 0, 0, 0, 0, 0xff];
    for (frame, code) in [(bad_utf8, 1007), (&[0x81, 0x01, b'x'], 1002), (&[0x83, 0x80, 0, 0, 0, 0], 1002)] {
        let mut socket = session.connect("black");
        std::io::Write::write_all(socket.0.get_mut(), frame).unwrap();
        assert_eq!(socket.close_code(), code);
    }
}

#[test]
fn a_socket_that_reads_on_after_the_write_limit_finds_its_close_frame() {
    let server = Server::start(&[]);
    let mut stalled = server.create(humans("connect6", "black white")).connect("");
    (0..5_000).for_each(|_| stalled.send(json!({ "type": "sync" })));
    std::thread::sleep(std::time::Duration::from_secs(15));
    assert_eq!(stalled.close_code(), 1013);
}
