//! How input becomes arguments.

use super::each;
use crate::support::Sandbox;

#[test]
fn lines_keep_their_bytes_but_not_their_ends() {
    let run = each(&Sandbox::new(), 0, b"caf\xe9\r\n\n a b \nlast", "--keep-order -- printf [%s]");
    assert_eq!(run.bytes, b"[caf\xe9][ a b ][last]");
}

#[test]
fn nuls_end_records_only_with_the_flag() {
    let s = Sandbox::new();
    let input = b"a\nb\0\xff\r\0 \0";
    assert_eq!(each(&s, 0, input, "-0 --keep-order -- printf [%s]").bytes, b"[a\nb][\xff\r][ ]");
    each(&s, 2, input, "-- echo").stderr_has("give -0");
}

#[test]
fn tables_and_json_have_fields() {
    let s = Sandbox::new();
    for (format, input) in [
        ("csv", "host,port\n\"a b\",80\n"),
        ("csv", "\u{feff}host;port\r\na b;80\r\n"),
        ("tsv", "host\tport\na b\t80\n"),
        ("jsonl", r#"{"host":"a b","port":80}"#),
        ("json", r#"[{"host":"a b","port":80}]"#),
    ] {
        let run = each(&s, 0, input, &format!("--format {format} -- printf [%s] {{host}}:{{port}}"));
        assert_eq!(run.stdout, "[a b:80]", "{input}");
    }
}

#[test]
fn a_json_string_is_its_text_and_a_quoted_line_is_not() {
    let s = Sandbox::new();
    assert_eq!(each(&s, 0, r#"["a\tb", 2]"#, "--format json --keep-order -- echo").stdout, "a\tb\n2\n");
    assert_eq!(each(&s, 0, r#""a""#, "-- echo").stdout, "\"a\"\n");
}

#[test]
fn one_missing_field_keeps_everything_from_running() {
    let s = Sandbox::new();
    s.write("names.jsonl", "{\"name\":\"a\"}\n{\"nme\":\"b\"}\n");
    s.exits(2, "each --from names.jsonl -- touch {name}").stderr_has("line 2");
    each(&s, 2, r#"[{"name":"a"}, {"nme":"b"}]"#, "--format json -- touch {name}");
    assert!(!s.path("a").exists());
}

#[test]
fn a_field_of_plain_lines_is_text_with_a_warning() {
    each(&Sandbox::new(), 0, "a\n", "-- echo {host}").stdout_has("{host} a").stderr_has("--format csv");
}

#[test]
fn empty_input_runs_nothing_and_says_so() {
    each(&Sandbox::new(), 0, "", "-- false").stderr_has("no records");
}
