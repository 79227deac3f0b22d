//! Text is UTF-8, unless a byte order mark or `--encoding` says otherwise.

use serde_json::json;

use crate::basics::kit::*;

#[test]
fn another_encoding_is_refused_until_it_is_named() {
    let s = with_queue("");
    let mut expected = Vec::new();
    for (encoding, bytes, text) in [
        ("windows-1251", &b"\xc0\xed\xed\xe0"[..], "Анна"),
        ("cp932", b"\x93\x8c\x8b\x9e", "東京"),
        ("CP936", b"\xb1\xb1\xbe\xa9", "北京"),
        ("mac-roman", b"Zo\x91", "Zoë"),
        ("latin_1", b"Zo\xeb", "Zoë"),
    ] {
        for (format, before, after, payload) in [
            ("csv", "name\n", "\n", json!({"name": text}).to_string()),
            ("json", "[{\n\"name\": \"", "\"}]", json!({"name": text}).to_string()),
            ("jsonl", "\n\"", "\"\n", json!(text).to_string()),
            ("lines", "\n", "\n", text.to_owned()),
        ] {
            let file = [before.as_bytes(), bytes, after.as_bytes()].concat();
            let enqueue = format!("enqueue -q q --from - --format {format}");
            s.piped(2, &enqueue, &file).stderr_has("line 2").stderr_has("--encoding");
            s.piped(0, &format!("{enqueue} --encoding {encoding}"), &file);
            expected.push(payload);
        }
    }
    assert_eq!(s.all_payloads(), json!(expected));
}

#[test]
fn utf16_without_its_mark_is_not_taken_for_utf8() {
    let s = with_queue("");
    let file: Vec<_> = "id,name\n1,Ann\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for format in ["csv", "lines"] {
        s.piped(2, &format!("enqueue -q q --from - --format {format}"), &file).stderr_has("--encoding");
    }
    s.piped(0, "enqueue -q q --from - --format csv --encoding utf-16le", &file);
    assert_eq!(s.all_payloads(), json!([r#"{"id":"1","name":"Ann"}"#]));
}

#[test]
fn bytes_that_are_not_in_the_named_encoding_are_refused() {
    let s = with_queue("");
    for (flags, file, name) in [
        ("--encoding utf-8", &b"a\n\xe9\n"[..], "UTF-8"),
        ("--encoding shift_jis", b"a\n\x82\xff\n", "Shift_JIS"),
        ("--encoding gb18030", b"a\n\x81\n", "gb18030"),
        ("", b"\xff\xfea\0\n\0\x00\xd8\n\0", "UTF-16LE"),
        ("", b"\xff\xfea\0\n\0b", "UTF-16LE"),
    ] {
        s.piped(2, &format!("enqueue -q q --from - {flags}"), file).stderr_has("line 2").stderr_has(name);
    }
    assert_eq!(s.all_states(), "");
}

#[test]
fn binary_keeps_the_bytes() {
    let s = with_queue("");
    s.piped(0, "enqueue -q q --from - --encoding binary", b"\xe9\0\n");
    assert_eq!(s.ok("message show 1 --payload").bytes, b"\xe9\0");
}
