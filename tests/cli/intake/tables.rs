//! CSV as people and spreadsheets save it, and the way back to one.

use serde_json::json;

use crate::{basics::kit::*, manual::run_blocks, support::Sandbox};

const CLEAN: &str = "id,name\n007,Zoë\n12345678901234567890123,\"a, \"\"b\"\"\"\n";

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let separated = |delimiter: &str| CLEAN.replace(',', delimiter).replace(&format!("a{delimiter}"), "a,");
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [(Vec<u8>, &str); 12] = [
        (CLEAN.into(), ""),
        (format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into(), ""),
        (CLEAN.trim_end().replace('\n', "\r").into(), ""),
        (utf16(format!("\u{feff}{}", separated("\t"))), ""),
        (separated(";").into(), ""),
        (separated(", ").into(), "spaces"),
        (format!("sep=^\n{}", separated("^")).into(), "sep="),
        (format!("Customers;\n;\n{}", separated(";")).into(), "1 title row"),
        (CLEAN.replace('\n', "\n,\n\n").into(), "6 blank rows"),
        (CLEAN.replace('\n', ",,\n").into(), ""),
        (CLEAN.replace("id,name", " id ,name ").into(), ""),
        (CLEAN.replace("Zoë\n", "Zoë\nid,name\n").into(), "repeated header"),
    ];
    let s = with_queue("--partition-by ID");
    for (index, (bytes, note)) in variants.iter().enumerate() {
        s.write("People.CSV", bytes);
        let finished = s.ok("enqueue -q q --from People.CSV");
        assert_eq!(
            finished.stderr_has(note).stderr.is_empty(),
            note.is_empty(),
            "variant {index}: {}",
            finished.stderr
        );
    }
    let payloads = [r#"{"id":"007","name":"Zoë"}"#, r#"{"id":"12345678901234567890123","name":"a, \"b\""}"#];
    assert_eq!(s.all_payloads(), json!(payloads.repeat(variants.len())));
    assert_eq!(column(&s.json("queue lanes q"), "key"), json!(["007", "12345678901234567890123"]));
}

#[test]
fn an_ambiguous_table_names_its_line_and_stores_nothing() {
    let s = with_queue("");
    for (table, line, cause) in [
        ("Account:,Main\nDate,Amount\n01/03/2026,4.20\n", "line 2", "--header-row 2"),
        ("a,b\n\"1\n1\",2\n1,2,3\n", "line 4", "3 cells"),
        ("a,b\n1,2\n1,\"2\n3,4\n", "line 3", "quote"),
        ("a,b\n1,\"2\n3,\"4\"\n", "line 2", "quote"),
        ("a;b,c\n1;2,3\n", "line 1", "--delimiter"),
        ("PK\x03\x04", "", "save it as CSV"),
    ] {
        s.piped(2, "enqueue -q q --format csv --from -", table)
            .stderr_has(line)
            .stderr_has(cause)
            .stderr_has("nothing was stored");
    }
    assert_eq!(s.all_states(), "");
}

#[test]
fn the_header_can_be_named_or_given() {
    let s = with_queue("");
    s.piped(0, "enqueue -q q --from - --header-row 3", "a \"stray, quote\n\"\nid;name\n1;Ann\n");
    s.piped(0, "enqueue -q q --from - --no-header", "1;Ann\n");
    s.piped(0, "enqueue -q q --from - --names email", "a;b@example.com\n");
    s.piped(0, "enqueue -q q --from - --quotes text", "a,b\n\"1,2\"\n");
    let expected = [
        r#"{"id":"1","name":"Ann"}"#,
        r#"{"column_1":"1","column_2":"Ann"}"#,
        r#"{"email":"a;b@example.com"}"#,
        r#"{"a":"\"1","b":"2\""}"#,
    ];
    assert_eq!(s.all_payloads(), json!(expected));
    for flags in ["--header-row 2", "--header-row 9", "--names a", "--no-header --format jsonl", "--header-row 0"] {
        s.piped(2, &format!("enqueue -q q --from - {flags}"), "a,b\n\n1,2\n");
    }
}

#[test]
fn a_file_of_commands_has_comments_and_continued_lines() {
    let s = with_queue("--commands");
    s.write("jobs.txt", "#!/bin/sh\r\n  # tonight \\\r\necho one \\\r\n  two >>out\r\nprintf %s >>out \\\\\r\n");
    assert_eq!(s.ok("submit -q q --from jobs.txt").stdout, "1\n2\n");
    s.ok("run-workers --drain --threads 1");
    assert_eq!(s.handled(), "one two \\");
    s.piped(2, "submit -q q --from -", "true\nrm -r old \\\n").stderr_has("line 2");
}

#[test]
fn the_delimiter_and_the_encoding_can_be_given() {
    let s = with_queue("");
    s.piped(0, "enqueue -q q --from - --delimiter ';' --encoding windows-1251", b"a;b,c\n\xe4\xe0;2,3\n");
    s.piped(0, "enqueue -q q --from - --delimiter ,", "command\nls | wc\n");
    assert_eq!(s.all_payloads(), json!([r#"{"a":"да","b,c":"2,3"}"#, r#"{"command":"ls | wc"}"#]));
    s.exits(2, "enqueue -q q --from - --encoding klingon");
}

#[test]
fn a_short_row_is_filled_out_with_a_note() {
    let s = with_queue("");
    s.piped(0, "enqueue -q q --format tsv --from -", "a\tb\n1,5\t2\n3\n").stderr_has("1 short row");
    assert_eq!(s.all_payloads(), json!([r#"{"a":"1,5","b":"2"}"#, r#"{"a":"3","b":""}"#]));
}

#[test]
fn expand_gives_the_table_back_with_its_outcomes() {
    let s = with_handler("grep -q bad && { echo refused >&2; exit 1; }; echo fine", "");
    s.piped(0, "enqueue -q q --format csv --from -", "id,State\n007,=good\n008,bad\n");
    s.drain(5);
    s.ok("enqueue -q q plain");
    let expected = "id,State,payload,message_id,qlane_state,result,error\n007,'=good,,1,done,fine,\n\
        008,bad,,2,failed,,exit code 1: refused\n,,plain,3,ready,,\n";
    assert_eq!(s.ok("message list -o csv --expand").stdout, expected);
    s.exits(2, "message list --expand");
}

#[test]
fn names_take_the_place_of_the_header_row() {
    let s = with_queue("");
    for (line, table, note) in [
        (1, "Staff, March\n1;Ann\n", "line 1 (Staff, March)"),
        (2, "Staff\n\n1,Ann\n", ""),
        (1, "\"name\"\n\"1\"\t\"Ann\"\n", "line 1 (name)"),
        (2, "Staff\na,b\n1,Ann\na,b\n", "repeated header"),
    ] {
        s.piped(0, &format!("enqueue -q q --from - --header-row {line} --names id,name"), table).stderr_has(note);
    }
    assert_eq!(s.all_payloads(), json!([r#"{"id":"1","name":"Ann"}"#].repeat(4)));
}

#[test]
fn too_few_names_are_refused() {
    let s = with_queue("");
    for table in ["1,Ann,Oslo\n", "1;Ann;Oslo\n"] {
        s.piped(2, "enqueue -q q --from - --names id,name", table).stderr_has("3 cells, but --names covers 2");
    }
    s.piped(2, "enqueue -q q --from - --format tsv", "a\tb\n1\t2\t3\n").stderr_has("--header-row N --names");
}

#[test]
fn the_examples_of_the_manual_run() {
    run_blocks(&Sandbox::new(), "docs/files.md");
}
