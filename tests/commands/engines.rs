use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::QIYUAN;

struct Engine {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Engine {
    fn start(game: &str) -> Self {
        Self::spawn(Command::new(QIYUAN).args(["engine", "--game", game, "--ai", r#"{"budget": {"nodes": 3000}}"#]))
    }

    /// With no budget of its own, so that only the protocol's limits end a search.
    fn unlimited(game: &str) -> Self {
        Self::spawn(Command::new(QIYUAN).args(["engine", "--game", game]))
    }

    fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// Sends lines, and returns the answers up to the first that starts with `last`.
    fn ask(&mut self, lines: &str, last: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{lines}").unwrap();
        let mut answers = String::new();
        loop {
            let line = self.output.next().unwrap_or_else(|| panic!("no {last} after {answers}")).unwrap();
            answers += &format!("{line}\n");
            if line.starts_with(last) {
                return answers;
            }
        }
    }

    /// A Gomocup answer, without the message before it.
    fn point(&mut self, lines: &str) -> String {
        self.ask(lines, "MESSAGE");
        self.output.next().unwrap().unwrap()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        assert!(self.child.wait().unwrap().success() || std::thread::panicking());
    }
}

const MATE_IN_ONE: &str = "position fen 4k4/R8/9/9/9/9/9/9/4A4/1R1K5 w";

#[test]
fn uci_reports_lines_and_mates_under_every_kind_of_limit() {
    let mut engine = Engine::start("xiangqi");
    assert!(engine.ask("uci", "uciok").contains("option name Threads"));
    for go in ["go", "go depth 2", "go nodes 500", "go movetime 50", "go wtime 900 btime -5 winc 10 movestogo 0"] {
        assert!(engine.ask(&format!("{MATE_IN_ONE}\n{go}"), "bestmove").contains("score mate 1 "), "{go}");
    }
    let lines = engine.ask("setoption name MultiPV value 3\nposition startpos moves h2e2\ngo depth 2", "bestmove");
    assert!(lines.contains("depth 2 multipv 3") && !lines.contains("multipv 4"), "{lines}");
    assert!(engine.ask("position startpos\ngo searchmoves a3a4 depth 2", "bestmove").contains("bestmove a3a4"));
}

#[test]
fn an_endless_search_hears_commands_and_answers_only_when_told() {
    let mut engine = Engine::start("xiangqi");
    for (go, end) in [("go infinite", "stop"), ("go ponder movetime 10", "ponderhit")] {
        let before = engine.ask(&format!("{MATE_IN_ONE}\n{go}"), "info") + &engine.ask("isready", "readyok");
        assert!(!before.contains("bestmove"), "{before}");
        engine.ask(end, "bestmove");
    }
}

#[test]
fn no_other_command_ends_a_search_or_keeps_it_from_hearing_stop() {
    let mut engine = Engine::unlimited("xiangqi");
    for go in ["go infinite", "go movetime 3600000"] {
        for command in ["debug on", "register later", "setoption name MultiPV value 1", "nonsense"] {
            engine.ask(&format!("position startpos\n{go}"), "info depth");
            let before = engine.ask(&format!("{command}\nisready"), "readyok") + &engine.ask("isready", "readyok");
            assert!(!before.contains("bestmove"), "{go}, {command}: {before}");
            engine.ask("stop", "bestmove");
        }
    }
}

#[test]
fn a_script_can_send_several_searches_at_once() {
    let script = format!("go depth 3\n{MATE_IN_ONE}\ngo infinite\nstop\ngo infinite\ngo depth 2\ngo infinite");
    let mut engine = Engine::unlimited("xiangqi");
    assert!(engine.ask(&script, "bestmove").contains("info depth 3"));
    drop(engine.child.stdin.take());
    assert_eq!(engine.output.by_ref().filter(|line| line.as_ref().unwrap().starts_with("bestmove")).count(), 4);
}

#[test]
fn uci_counts_ranks_from_one_when_told_to() {
    for option in ["FirstRank value 1", "UCI_Variant value xiangqi"] {
        let mut engine = Engine::start("xiangqi");
        assert!(
            engine.ask("uci\nposition startpos moves h3e3", "info string").contains("set the option FirstRank to 1")
        );
        let search = format!("setoption name {option}\nposition startpos moves h3e3\ngo depth 2 searchmoves h10g8");
        let answer = engine.ask(&search, "bestmove");
        assert!(answer.contains(" pv h10g8") && answer.contains("bestmove h10g8"), "{answer}");
        assert!(engine.ask(&format!("{MATE_IN_ONE}\ngo"), "bestmove").contains("bestmove b1b10"));
    }
}

#[test]
fn bad_uci_input_is_explained_and_never_answered_with_a_stale_move() {
    let mut engine = Engine::start("xiangqi");
    assert!(engine.ask("position startpos moves h2e2 b0d1", "info string").contains("move 2"));
    assert!(engine.ask("go", "info string").starts_with("bestmove (none)"));
    assert!(engine.ask("setoption name Threads value 0", "info string").contains("from 1 to 64"));
    assert!(engine.ask("\u{0}\u{4e2d}", "info string").contains("unknown command"));
    assert_eq!(engine.ask(&format!("{MATE_IN_ONE} moves b0b9\ngo"), "bestmove"), "bestmove (none)\n");
}

#[test]
fn ucci_has_its_own_words_and_banned_moves() {
    let mut engine = Engine::start("xiangqi");
    assert!(engine.ask("ucci\r", "ucciok").contains("option usemillisec"));
    assert!(engine.ask(&format!("{MATE_IN_ONE}\ngo time 1000 increment 0"), "bestmove").contains("score 9999"));
    assert!(!engine.ask("banmoves b0b9\ngo depth 1", "bestmove").contains("bestmove b0b9"));
    engine.ask(&format!("{MATE_IN_ONE} moves b0b9\ngo depth 1"), "nobestmove");
    engine.ask("quit", "bye");
}

#[test]
fn morris_reads_a_removal_joined_or_apart() {
    let mut engine = Engine::start("morris");
    for removal in ["g1xd2", "g1 xd2"] {
        let answer =
            engine.ask(&format!("position startpos moves a1 d6 d1 d2 {removal}\ngo searchmoves d2"), "bestmove");
        assert!(answer.contains("bestmove d2"), "{answer}");
    }
}

#[test]
fn gomocup_plays_from_turns_and_from_boards() {
    let mut engine = Engine::start("gomoku");
    assert!(engine.ask("about\r", "name").contains("Qiyuan"));
    assert_eq!(engine.ask("INFO timeout_turn 0\nINFO colour blue\nSTART 20", "OK"), "OK\n");
    assert_eq!(engine.point("BEGIN"), "10,9");
    assert!(engine.ask("TURN 10,9", "ERROR").contains("occupied"));
    engine.ask("TAKEBACK 10,9", "OK");
    assert_eq!(engine.point("BOARD\n0,19,2\n9,9,1\n1,19,2\n9,11,1\n2,19,2\n9,13,1\n3,19,2\nDONE"), "4,19");
    assert!(engine.ask("START 99", "ERROR").contains("from 5 to 20"));
    engine.ask("PLAY 1,1", "UNKNOWN");
    assert!(engine.ask("INFO rule 16\nRESTART\nBEGIN", "ERROR").contains("rule"));
}

#[test]
fn gomocup_plays_swap2_and_caro() {
    let mut engine = Engine::start("gomoku");
    engine.ask("START 15\nINFO rule 1", "OK");
    let mut swap2 = |stones: &str| engine.ask(&format!("SWAP2BOARD\n{stones}DONE"), "").trim().to_string();
    assert_eq!(swap2("").split(' ').filter(|point| point.contains(',')).count(), 3);
    assert_eq!([swap2("7,7\n0,0\n7,8\n"), swap2("7,7\n0,0\n7,8\n0,14\n8,8\n")], ["SWAP"; 2]);
    assert_eq!(swap2("0,0\n7,7\n14,14\n").matches(',').count(), 1);
    assert!(swap2("0,0\n").contains("0, 3 or 5"));
    let shut_five = "BOARD\n2,7,2\n3,7,1\n4,7,1\n5,7,1\n6,7,1\n8,7,2\n0,0,2\n1,0,2\n2,0,2\n3,0,2\n9,9,1\n14,14,1\nDONE";
    assert_eq!([0, 8].map(|rule| engine.point(&format!("INFO rule {rule}\n{shut_five}"))), ["7,7", "4,0"]);
}

#[test]
fn gomocup_knows_its_colour_and_the_forbidden_points_of_renju() {
    let mut engine = Engine::start("gomoku");
    let double_three = "7,5,1\n0,0,2\n7,6,1\n14,0,2\n5,7,1\n0,14,2\n6,7,1\n14,14,2\nDONE";
    assert!(
        engine
            .ask(&format!("START 15\nINFO rule 4\nYXBOARD\n{double_three}\nYXSHOWFORBID"), "FORBID")
            .ends_with("FORBID 0707.\n")
    );
    assert_ne!(engine.point(&format!("BOARD\n{double_three}")), "7,7");
}

#[test]
fn rule_2_is_renju_only_for_a_peer_that_speaks_yixin() {
    assert!(Engine::start("gomoku").ask("START 15\nINFO rule 2\nBEGIN", "ERROR").contains("continuous"));
    let mut engine = Engine::start("gomoku");
    assert_eq!(engine.ask("info show_detail 1\nyxshowinfo\nSTART 15 15", "OK"), "OK\n");
    assert!(engine.ask("START 15 20", "ERROR").contains("square"));
    let double_three = "7,5,1\n0,0,2\n7,6,1\n14,0,2\n5,7,1\n0,14,2\n6,7,1\n14,14,2\ndone";
    assert_eq!(engine.ask(&format!("INFO rule 2\nyxboard\n{double_three}\nyxshowforbid"), "FORBID"), "FORBID 0707.\n");
}

#[test]
fn a_gomocup_search_moves_at_yxstop_and_leaves_in_silence_at_end() {
    let endless = "INFO timeout_turn 3600000\nBOARD\n7,7,2\n8,8,1\n6,8,2\nDONE\nINFO timeout_match 0";
    let mut engine = Engine::unlimited("gomoku");
    engine.ask("START 15", "OK");
    assert!(engine.point(&format!("{endless}\nYXSTOP")).contains(','));
    writeln!(engine.child.stdin.as_mut().unwrap(), "{endless}\nRESTART\nEND").unwrap();
    assert!(engine.output.next().is_none());
}

#[test]
fn cloudict_takes_whole_turns_and_always_gives_two_stones() {
    let mut engine = Engine::start("connect6");
    assert_eq!(engine.ask("name\nnew black", "move"), "name Qiyuan\nmove JJ\n");
    assert!(engine.ask("move AAJJ", "error").contains("occupied"));
    assert!(engine.ask("white AA", "error").contains("part of a turn"));
    let win = engine.ask(
        "new white\nblack JJJJ\nwhite IJAA\nblack KJLJ\nwhite ACAE\nblack MJNJ\nwhite AGAI\ndepth 2\nnext",
        "move",
    );
    assert!(win.starts_with("move OJ") && win.trim().len() == 9, "{win}");
}

#[cfg(unix)]
#[test]
fn a_copy_with_an_engines_name_needs_no_arguments() {
    use std::os::unix::process::CommandExt;
    assert!(Engine::spawn(Command::new(QIYUAN).arg0("pbrain-qiyuan")).ask("ABOUT", "name").contains("Qiyuan"));
    assert!(Engine::spawn(Command::new(QIYUAN).arg0("engines/qiyuan-xiangqi")).ask("uci", "uciok").contains("Qiyuan"));
}
