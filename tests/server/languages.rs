use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use crate::support::{Server, humans};

const CHINESE: (&str, &str) = ("accept-language", "zh-CN,zh;q=0.9,en;q=0.8");

#[test]
fn only_the_title_and_the_detail_change_with_the_language() {
    let server = Server::start(&[]);
    let ask = |headers| server.send("POST", "/v1/games/xiangqi/position", headers, br#"{"moves": "b0d1"}"#);
    let problem = |title, detail| {
        json!({
            "status": 422, "code": "illegal_move", "title": title, "detail": detail,
            "reason": "horse_blocked", "move_number": 1, "move": "b0d1", "point": "c0"
        })
    };
    let (english, chinese) = (ask(&[]), ask(&[CHINESE]));
    assert_eq!(english.json(), problem("Illegal move", "move 1: b0d1: the horse is blocked at c0"));
    assert_eq!(chinese.json(), problem("着法不合规则", "第 1 手：b0d1：蹩马腿，c0 有子"));
    assert_eq!([&english.headers["content-language"], &chinese.headers["content-language"]], ["en", "zh"]);
    assert!(chinese.headers.get_all("vary").iter().any(|vary| vary == "accept-language"));
    chinese.refused(422, "illegal_move");
}

#[test]
fn every_layer_gives_a_reason_and_speaks_chinese() {
    let server = Server::start(&[]);
    let moves = format!("POST {}", server.create(humans("gomoku", "black white")).path("/moves"));
    let seat = |fields: Value| json!({ "game": "gomoku", "seats": { "white": fields } }).to_string();
    let create = "POST /v1/sessions";
    let unknown_query = "查询参数有误：未知字段 gaem，可用的字段：game、";
    for (route, body, reason, detail) in [
        ("GET /nowhere", "", "no_route", "没有“/nowhere”这个接口"),
        ("PUT /v1/games", "", "method_not_allowed", "这个接口不支持 PUT"),
        ("GET /v1/games/chess", "", "unknown_name", "没有“chess”这种棋类，可选：xiangqi、"),
        ("GET /v1/games/gomoku?size=99", "", "option_out_of_range", "选项 size 必须是"),
        ("GET /v1/sessions/none", "", "no_such_session", "没有这个对局"),
        ("GET /v1/sessions?gaem=1", "", "unknown_field", unknown_query),
        ("GET /v1/sessions?limit=many", "", "wrong_type", "查询参数有误：limit 必须是取值范围内的整数"),
        ("GET /v1/sessions?limit=0", "", "out_of_range", "limit 必须在 1 到 200 之间，不能是 0"),
        (&moves, r#"{"move": "h8"}"#, "seat_token_needed", "需要座位的令牌"),
        (create, "{\"game\":", "broken_json", "请求体不是有效的 JSON，错在第 1 行第 8 列"),
        (create, "{}", "missing_field", "缺少字段 game"),
        (create, r#"{"game": 5}"#, "wrong_type", "game 必须是字符串"),
        (create, r#"{"public": "expected a map"}"#, "wrong_type", "public 必须是布尔值"),
        (create, r#"{"game": "a", "game": "b"}"#, "duplicate_field", "字段 game 重复出现"),
        (create, &seat(json!({})), "missing_field", "缺少字段 seats.white.type"),
        (create, &seat(json!(5)), "wrong_type", "seats.white 必须是对象"),
        (create, &seat(json!({ "type": "cat" })), "unknown_value", "seats.white.type 只能是 human、open、ai"),
        (create, &seat(json!({ "levle": 1 })), "unknown_field", "未知字段 seats.white.levle，可用的字段：type、"),
        (
            create,
            &seat(json!({ "type": "ai", "level": 9 })),
            "out_of_range",
            "白方：level 必须在 0 到 8 之间，不能是 9",
        ),
        ("POST /v1/games/junqi/position", r#"{"position": "x/x x/x x/x x/x"}"#, "bad_format", "南方：布局是"),
    ] {
        let (method, path) = route.split_once(' ').unwrap();
        let problem = server.send(method, path, &[CHINESE], body.as_bytes()).json();
        assert_eq!(problem["reason"], reason, "{route} {body}: {problem}");
        assert!(problem["detail"].as_str().unwrap().starts_with(detail), "{route} {body}: {problem}");
        assert!(!problem["title"].as_str().unwrap().is_ascii());
    }
}

#[test]
fn a_broken_game_among_good_ones_is_explained_in_chinese() {
    let file = b"(;GM[4]SZ[15];B[hh])(;GM[4]SZ[15];B[hh];W[hh])";
    let reply = Server::start(&[]).send("POST", "/v1/games/gomoku/records", &[CHINESE], file).ok();
    let error = &reply["records"][1]["error"];
    assert_eq!(
        [&error["reason"], &error["game_number"], &error["move_number"]],
        [&json!("occupied"), &json!(2), &json!(2)]
    );
    assert!(error["detail"].as_str().unwrap().ends_with("第 2 手：h8：h8 已有棋子"), "{error}");
}

#[test]
fn a_socket_speaks_the_language_of_its_query() {
    let server = Server::start(&[]);
    let session = server.create(humans("xiangqi", "red black"));
    let mut socket = session.try_connect("black", "lang=zh").unwrap();
    socket.send(json!({ "type": "move", "move": "h9g7", "id": 7 }));
    let expected = json!({
        "type": "error", "id": 7, "status": 409, "code": "not_your_turn", "title": "还没轮到你",
        "detail": "现在轮到红方走，不是黑方", "reason": "not_your_turn", "seat": "black", "mover": "red"
    });
    assert_eq!(socket.next_of("error"), expected);
    session.delete("owner");
    let Message::Close(Some(frame)) = socket.0.read().unwrap() else { panic!("the socket stayed open") };
    assert_eq!(frame.reason, "对局已被删除或已过期");
}
