//! Keys that come from the payload: XML elements, and what happens when the fields are missing.

use crate::support::{Sandbox, expect, quote};

fn queue(settings: &str) -> Sandbox {
    let s = Sandbox::new();
    s.ok(&format!("queue add q --pull {settings}"));
    s
}

#[track_caller]
fn key_of(s: &Sandbox, payload: impl AsRef<[u8]>) -> Option<String> {
    let id = expect(0, &mut s.command("enqueue -q q"), payload.as_ref()).stdout;
    s.json(&format!("message show {id}"))["key"].as_str().map(str::to_owned)
}

#[track_caller]
fn assert_refused(s: &Sandbox, payload: &str, reason: &str) {
    expect(2, &mut s.command("enqueue -q q"), payload.as_bytes()).stderr_has(reason);
}

#[test]
fn an_xml_key_is_the_first_element_of_that_name_with_text() {
    let s = queue("--partition-by id");
    for (payload, key) in [
        ("<p><id>007</id><id>8</id></p>", "007"),
        ("\u{feff}<?xml version='1.0'?>\n<!-- <id>1</id> --><a><b><id>\r\n  7\r\n</id></b></a>", "7"),
        ("<m><types><id type='CHAR'/></types><row><id>7</id></row></m>", "7"),
        ("<s:p xmlns:s='urn:s' id='1'><s:id>7</s:id></s:p>", "7"),
        ("<p><ID>1</ID><id>7</id></p>", "7"),
        ("<p><paid>1</paid><ID>7</ID></p>", "7"),
        ("<p><id>A &amp; &#66;&#x43;<![CDATA[<&>]]></id><note>&nbsp;</note></p>", "A & BC<&>"),
    ] {
        assert_eq!(key_of(&s, payload).as_deref(), Some(key), "{payload}");
    }
    let latin = b"<?xml version='1.0' encoding='ISO-8859-1'?><id>Zo\xeb</id>".to_vec();
    let wide = "\u{feff}<id>Zoë</id>".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for payload in [latin, wide] {
        assert_eq!(key_of(&s, payload).as_deref(), Some("Zoë"));
    }
}

#[test]
fn nested_and_several_fields_give_the_same_key_in_xml_as_in_json() {
    let s = queue("--partition-by buyer.id,site");
    let xml = key_of(&s, "<order><id>1</id><buyer><id>7</id></buyer><site>a,b</site></order>");
    assert_eq!(xml.as_deref(), Some(r"7,a\,b"));
    assert_eq!(xml, key_of(&s, r#"{"id":1,"buyer":{"id":7},"site":"a,b"}"#));
}

#[test]
fn a_key_that_cannot_be_read_is_refused_even_where_a_missing_one_is_allowed() {
    let s = queue("--partition-by id --missing-key none");
    assert_refused(&s, "<p><id>7</id>", "<p> is never closed");
    assert_refused(&s, "<p><id>7</p>", "not well-formed XML");
    assert_refused(&s, "<id><a>7</a></id>", "holds no text");
    assert_refused(&s, "<!DOCTYPE id [<!ENTITY a '7'><!ENTITY b '&a;&a;'>]><id>&b;</id>", "the entity &b;");
    assert_refused(&s, &"<a>".repeat(5000), "deep");
    assert_refused(&s, r#"{"id":7"#, "not a JSON object");
    assert_refused(&s, r#"{"id":[7]}"#, "holds no text");
}

#[test]
fn many_elements_below_a_long_name_are_read_in_one_pass() {
    let s = queue("--partition-by p.id");
    let name = "n".repeat(200_000);
    let payload = format!("<{name}>{}<p><id>7</id></p></{name}>", "<id>1</id>".repeat(50_000));
    assert_eq!(key_of(&s, payload).as_deref(), Some("7"));
}

#[test]
fn a_missing_key_is_refused_unless_the_queue_allows_it() {
    let s = queue("--partition-by id");
    let payloads = [r#"{"other":1}"#, r#"{"id":null}"#, r#"{"id":""}"#, "<p/>", "<p><id> </id></p>", "[1]", "text"];
    for payload in payloads {
        assert_refused(&s, payload, "--missing-key none");
    }
    s.ok("queue set q --missing-key none");
    for payload in payloads {
        assert_eq!(key_of(&s, payload), None, "{payload}");
    }
    s.exits(2, "enqueue -q q --dedup-by id {}");
}

#[test]
fn files_and_requeues_may_lack_the_key_too_and_an_edit_cannot_add_or_drop_it() {
    let s = queue("--partition-by id --missing-key none");
    s.write("rows.csv", "id,name\n7,Ann\n,Bob\n");
    s.ok("enqueue -q q --from rows.csv");
    assert!(s.json("message show 1")["key"] == "7" && s.json("message show 2")["key"].is_null());
    let edit = |code, id, payload| s.exits(code, &format!("message edit {id} --payload {}", quote(payload)));
    edit(4, 1, "{}").stderr_has("out of lane '7'");
    edit(4, 2, r#"{"id":7}"#).stderr_has("into lane '7'");
    edit(0, 2, "{}");
    s.ok("queue add other --pull");
    let id = s.id("enqueue -q other text");
    s.ok(&format!("message cancel {id}"));
    s.ok(&format!("message requeue {id} --to q"));
}

#[test]
fn the_setting_is_exported_only_where_it_was_chosen() {
    let s = queue("--partition-by id");
    assert_eq!(s.json("queue show q")["missing_key"], "refuse");
    assert!(!s.ok("export").stdout.contains("missing"));
    s.ok("queue set q --missing-key none");
    s.write("all.toml", &s.ok("export").stdout_has("missing-key = \"none\"").stdout);
    s.ok("queue set q --unset missing-key");
    s.ok("apply all.toml");
    assert_eq!(s.json("queue show q")["missing_key"], "none");
}
