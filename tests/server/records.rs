use serde_json::{Value, json};

use crate::support::{Server, humans};

const PGN: &str = "[Event \"社区杯\"]\n1. 炮二平五! {中炮} 马8进7 (1... 炮8平5) 红胜\nThanks for looking";

fn read(server: &Server, path: &str, file: &[u8]) -> Value {
    server.send("POST", &format!("/v1/games/{path}"), &[], file).ok()["records"][0].clone()
}

#[test]
fn a_record_is_converted_with_its_tree_and_says_what_was_skipped() {
    let server = Server::start(&[]);
    let record = read(&server, "xiangqi/records", PGN.as_bytes());
    assert_eq!(
        [&record["warnings"][0]["reason"], &record["warnings"][0]["text"]],
        ["text_skipped", "Thanks for looking"]
    );
    let in_chinese = server.send("POST", "/v1/games/xiangqi/records", &[("accept-language", "zh")], PGN.as_bytes());
    assert_eq!(in_chinese.ok()["records"][0]["warnings"][0]["detail"], "已跳过对局之外的文字“Thanks for looking”");

    let written = server.post("/v1/games/xiangqi/record?notation=wxf", record.clone()).text;
    assert!(written.ends_with("\n1. C2=5! {中炮} 1... H8+7 (1... C8=5)\n1-0\n"), "{written}");
    let again = read(&server, "xiangqi/records", written.as_bytes());
    assert_eq!(
        [&again["tree"], &again["result"], &again["warnings"]],
        [&record["tree"], &record["result"], &json!([])]
    );

    let both = server.send("POST", "/v1/games/xiangqi/record?format=json", &[], [PGN, PGN].join("\n").as_bytes()).ok();
    assert_eq!([&both[0]["tree"], &both[1]["tags"]], [&record["tree"], &record["tags"]]);
    let broken = server.send("POST", "/v1/games/xiangqi/record", &[], b"1. h2e2 *\n1. h2e3 *");
    assert!(broken.refused(422, "invalid_record").starts_with("game 2: move 1"));
}

#[test]
fn a_charset_is_read_and_written_as_asked() {
    let server = Server::start(&[]);
    let file = encoding_rs::EUC_KR.encode("(;PB[김];B[hh])").0;
    assert_eq!(read(&server, "gomoku/records?charset=euc-kr", &file)["tags"]["Black"], "김");
    server.send("POST", "/v1/games/gomoku/records?charset=klingon", &[], &file).refused(422, "invalid_option");
    let record = json!({"setup": {"moves": ["h8"]}, "tags": {"Black": "김", "Date": "2024.5.1"}});
    assert!(server.post("/v1/games/gomoku/record", record.clone()).text.contains("DT[2024-05-01]"));
    assert!(server.post("/v1/games/gomoku/record?charset=big5", record).refused(422, "invalid_option").contains('김'));
}

#[test]
fn a_sessions_tags_are_shown_and_exported() {
    let server = Server::start(&[]);
    let tags = json!({"Event": "社区杯 \"A\"]", "Black": "张甲", "Board": "3"});
    for (game, seats) in [("xiangqi", "red black"), ("gomoku", "black white")] {
        let mut body = humans(game, seats);
        body["tags"] = tags.clone();
        let session = server.create(body);
        assert_eq!(session.get("", "").ok()["tags"], tags);
        for format in ["", "json"] {
            let file = session.get("", &format!("/record?format={format}")).text;
            let exported = &read(&server, &format!("{game}/records"), file.as_bytes())["tags"];
            tags.as_object().unwrap().iter().for_each(|(name, value)| assert_eq!(&exported[name], value, "{file}"));
        }
    }
    for tags in [json!({"Two words": ""}), json!({"Event": "x".repeat(9_000)})] {
        server.post("/v1/sessions", json!({"game": "gomoku", "tags": tags})).refused(422, "invalid_option");
    }
}
