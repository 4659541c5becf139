use super::*;

/// Random moves against an AI's seat, with undos that often go a long way back. Returns each revision's move and position.
fn wander(table: &mut Table, steps: usize) -> Vec<(Option<(Seat, String)>, Value)> {
    let (mut rng, mut revisions) = (Xoshiro256PlusPlus::seed_from_u64(7), Vec::new());
    for step in 0..steps {
        let (referee, position) = (table.session.referee().clone(), table.view()["position"].clone());
        if step % 300 >= 260 || (step % 300 > 10 && rng.random_ratio(1, 8)) {
            if table.act(Seat::Black, Action::RequestUndo).is_ok() {
                revisions.push((None, position));
            }
            continue;
        }
        let mut moves = referee.legal_moves();
        moves.retain(|text| referee.rule_on(text).unwrap()[0].outcome.is_none());
        let text = moves.choose(&mut rng).unwrap();
        table.play(text);
        revisions.push((Some((referee.mover(), text.to_string())), position));
    }
    revisions
}

#[test]
fn undos_across_checkpoints_agree_with_a_fresh_replay_and_old_moves_stay_retries() {
    let mut table = Table::new(&game("connect6", "", ""), "ha", None);
    let revisions = wander(&mut table, 800);
    let line = itertools::join(table.session.referee().moves(), " ");
    assert_eq!(table.view()["position"], game("connect6", "", &line).scene(Viewer::Spectator).position);
    for (revision, (played, _)) in (0..).zip(&revisions) {
        let Some((seat, text)) = played else { continue };
        assert_eq!(table.move_at(*seat, &text.to_uppercase(), Some(revision)), Ok(0), "at revision {revision}");
    }
}

#[test]
fn a_retelling_reads_little_more_of_the_log_than_it_tells() {
    let mut table = Table::new(&game("connect6", "", ""), "ha", None);
    let revisions = wander(&mut table, 800);
    let (all, head) = (table.retell(0, Viewer::Spectator), table.session.seq());
    assert!(all.iter().zip(&revisions).all(|(event, (_, position))| event["position"] == *position));
    for after in (1..head).rev().step_by(61) {
        let known = table.session.retelling(after, table.session.audience(Viewer::Spectator, false, None)).known();
        assert!(after - known <= 128.max(2 * (head - after)), "{known} for {after}");
        assert_eq!(table.retell(after, Viewer::Spectator), all[after as usize..]);
    }
}
