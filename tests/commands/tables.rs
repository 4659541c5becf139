use std::process::Command;

use crate::{QIYUAN, run};

#[test]
fn tables_are_estimated_then_built_and_then_played_from() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    let tables = |more: &[&str]| {
        let output = Command::new(QIYUAN).args(["tables", "--tables", path]).args(more).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    let arena = || run(&["arena", "--game", "morris", "--tables", path, "--games", "2", "--nodes", "50", "{}", "{}"]);
    let estimate = tables(&["--dry-run"]);
    assert!(estimate.contains("of memory") && estimate.contains("2.43 GB stay") && !estimate.contains("built"));
    assert!(arena().unwrap_err().contains("cannot use"));
    assert!(tables(&["--pieces", "4"]).contains("4v4 built"));
    assert!(tables(&["--pieces", "4"]).contains("holds every table"));
    assert!(arena().is_ok());
}
