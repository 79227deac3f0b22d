//! What is a placeholder, and what is text.

use super::each;
use crate::support::Sandbox;

#[test]
fn the_parts_of_a_path_are_those_of_gnu_parallel() {
    let s = Sandbox::new();
    let expected = [
        ("d.x/a.tar.gz", "d.x/a.tar|a.tar.gz|d.x|a.tar"),
        ("d.x/f", "d.x/f|f|d.x|f"),
        ("f", "f|f|.|f"),
        ("/x", "/x|x|/|x"),
        ("/", "/||/|"),
        ("a//b/", "a//b/||a|"),
        ("./.profile", "./|.profile|.|"),
        ("a.", "a|a.|.|a"),
    ];
    let input: String = expected.iter().map(|(path, _)| format!("{path}\n")).collect();
    let printed = each(&s, 0, input, "--keep-order -- echo '{.}|{/}|{//}|{/.}'").stdout;
    assert_eq!(printed.lines().collect::<Vec<_>>(), expected.map(|(_, parts)| parts));
}

#[test]
fn a_record_keeps_its_number_at_a_resume_and_each_command_gets_its_slot() {
    let s = Sandbox::new();
    let line = r#"--keep-order -j 3 -- sh -c '[ {%} = $QLANE_SLOT ] && [ -e "$1" ] && echo {#}' _ {}"#;
    s.write("a", "");
    s.write("c", "");
    assert_eq!(each(&s, 5, "a\n\nb\nc\n", line).stdout, "1\n3\n");
    s.write("b", "");
    assert_eq!(each(&s, 0, "a\n\nb\nc\n", &format!("--resume {line}")).stdout, "2\n");
}

#[test]
fn every_other_brace_is_text() {
    let s = Sandbox::new();
    let texts = r#"'{"a":{"b":1}}' '{{.Id}}' '{print $1}' '${a}' {a,b}"#;
    let shown = r#"{"a":{"b":1}} {{.Id}} {print $1} ${a} {a,b}"#;
    assert_eq!(each(&s, 0, "x\n", &format!("-- echo {texts} {{}}")).stdout, format!("{shown} x\n"));
    let table =
        each(&s, 0, "a,cost ($)\nx,1\n", &format!("--format csv -- echo {texts} '{{\"n\":{{cost ($)}}}}' {{a}}"));
    assert_eq!((table.stdout, table.stderr), (format!("{shown} {{\"n\":1}} x\n"), String::new()));
    each(&s, 2, "host,port\nx,1\n", "--format csv -- echo {hots}").stderr_has("did you mean {host}?");
}

#[test]
fn a_placeholder_of_ones_own_is_the_only_one() {
    let s = Sandbox::new();
    let run = each(&s, 0, "a.b\n", "-I @ -- echo {} {.} {name} @.bak");
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("{} {.} {name} a.b.bak\n", ""));
    each(&s, 2, "x\n", "-I @ -- sh -c 'echo @'").stderr_has("would read a record as code");
}

#[test]
fn a_row_is_not_cut_up_as_a_path() {
    let s = Sandbox::new();
    for part in ["{.}", "{/}", "{//}", "{/.}"] {
        each(&s, 2, "file,size\nd/a.txt,1\n", &format!("--format csv -- echo {part}")).stderr_has("{NAME}");
        each(&s, 2, "{\"file\":\"d/a.txt\"}\n", &format!("--format jsonl -- echo {part}"));
    }
    assert_eq!(each(&s, 0, "\"d/a.txt\"\n", "--format jsonl -- echo {/.}").stdout, "a\n");
}

#[test]
fn a_numbered_column_is_treated_alike_with_or_without_a_part() {
    let s = Sandbox::new();
    for column in ["{1}", "{1.}", "{1/}", "{2//}", "{2/.}"] {
        each(&s, 0, "x\n", &format!("-- echo {column}")).stderr_has(&format!("{column} stays as it is"));
        each(&s, 2, "file,size\na,1\n", &format!("--format csv -- echo {column}")).stderr_has("cannot be filled in");
    }
}
