//! What completions offer.

use super::kit::with_queue;
use crate::{
    manual::has_program,
    support::{Sandbox, expect, quote},
};

/// The words for a line whose cursor is at the `^`.
fn offered(s: &Sandbox, line: &str) -> Vec<String> {
    let (before, after) = line.split_once('^').unwrap();
    let finished = s.ok(&format!("__complete {} {}", quote(before), quote(after)));
    assert_eq!(finished.stderr, "");
    finished.stdout.lines().map(|line| line.split('\t').next().unwrap().to_owned()).collect()
}

#[test]
fn each_argument_is_offered_the_names_of_its_kind() {
    let s = with_queue("");
    s.ok("schedule add nightly --every 1h -- true");
    s.sqlite("app.db").execute_batch("CREATE TABLE t (id INTEGER PRIMARY KEY)").unwrap();
    s.ok("source add shop app.db");
    s.ok("object add thing --source shop --table t");
    s.ok("profile add brief --object thing");
    s.ok("subscriber add crm --profile brief --exec true");
    for (line, name) in [
        ("enqueue -q ^", "q"),
        ("list --queue=a,^", "--queue=a,q"),
        ("queue stop a ^", "q"),
        ("queue copy ^", "q"),
        ("message requeue --to ^", "q"),
        ("schedule run ni^", "nightly"),
        ("source show ^", "shop"),
        ("object add new --source ^", "shop"),
        ("profile add new --object ^", "thing"),
        ("profile show ^", "brief"),
        ("subscriber backfill ^", "crm"),
    ] {
        assert!(offered(&s, &format!("qlane {line}")).contains(&name.to_owned()), "{line}");
    }
    for line in ["queue add ^", "apply ^", "apply /^", "enqueue --key ^", "submit -- ls -q ^", "init --group ^"] {
        assert!(offered(&s, &format!("qlane {line}")).is_empty(), "{line}");
    }
}

#[test]
fn commands_options_and_their_values_are_offered() {
    let s = Sandbox::new();
    for (line, word) in [
        ("enq^", "enqueue"),
        ("--json queue sto^", "stop"),
        ("help enq^", "enqueue"),
        ("queue add q --max-th^ --pull", "--max-threads"),
        ("retry 1 2 --js^", "--json"),
        ("queue add q --order=st^", "--order=strict"),
    ] {
        assert_eq!(offered(&s, &format!("qlane {line}")), [word], "{line}");
    }
}

#[test]
fn names_come_from_the_file_on_the_line_even_while_it_is_locked() {
    let s = with_queue("");
    s.ok("--db other.db queue add elsewhere");
    let writer = s.sqlite("other.db");
    writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    for line in
        ["qlane --db other.db queue show ^", "qlane queue show ^ --db=other.db", "qlane top --db ~/other.db -q ^"]
    {
        assert_eq!(offered(&s, line), ["elsewhere"], "{line}");
    }
}

#[test]
fn completing_creates_no_file_and_reports_no_error() {
    let s = Sandbox::new();
    assert!(offered(&s, "qlane queue show ^").is_empty());
    expect(0, s.command("__complete 'qlane queue show ' ''").env_remove("QLANE_DB"), b"");
    assert_eq!(std::fs::read_dir(s.path("")).unwrap().count(), 0);
    s.write("q.db", "not a database");
    assert!(offered(&s, "qlane queue show ^").is_empty());
}

#[test]
fn bash_offers_names_and_values() {
    let s = with_queue("");
    if !has_program(&s, "bash") {
        return;
    }
    let script = r#"eval "$(qlane completions bash)"
        COMP_LINE="$*" COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        COMP_POINT=${#COMP_LINE}
        _qlane qlane "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
        echo "${COMPREPLY[*]}""#;
    for (words, reply) in [(["list", "-q", "a,"], "a,q\n"), (["list", "-o", "j"], "json jsonl\n")] {
        assert_eq!(expect(0, s.program("bash").args(["-c", script, "bash", "qlane"]).args(words), b"").stdout, reply);
    }
}
