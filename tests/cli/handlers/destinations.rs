//! `--to-dir`, `--to-queue` and `--email`.

use std::fs;

use super::kit::*;
use crate::{
    support::{RECORD, Sandbox, expect, quote},
    watching::smtp::Smtp,
};

#[test]
fn to_dir_writes_whole_files_whose_names_sort_in_order() {
    let s = Sandbox::new();
    s.ok("queue add q --to-dir out/deep");
    let payloads = format!("{{}} <?xml?><a/> {}", numbered("word", 9));
    load(&s, &payloads);
    expect(0, s.command("run-workers --drain").current_dir("/"), b"");
    let mut files: Vec<_> = fs::read_dir(s.path("out/deep")).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    assert_eq!(files.iter().map(|file| fs::read_to_string(file).unwrap()).collect::<Vec<_>>().join(" "), payloads);
    assert_eq!([0, 1, 2].map(|n| files[n].extension().unwrap()), ["json", "xml", "txt"]);
    assert_eq!(fs::read(message(&s, 1)["result"].as_str().unwrap()).unwrap(), b"{}");
}

#[test]
fn a_directory_that_cannot_be_made_holds_the_lane() {
    let s = Sandbox::new();
    s.ok("queue add q --to-dir out");
    s.write("out", "a file is in the way");
    load(&s, "a:1 a:2");
    s.drain(5);
    assert_eq!(column(&s, "state"), "failed waiting");
    assert_error(&s, 1, "cannot write");
}

#[test]
fn to_queue_passes_on_the_payload_and_its_fields_in_order() {
    let s = Sandbox::new();
    s.ok(&format!("queue add next --exec {}", quote(RECORD)));
    s.ok("queue add q --to-queue next");
    s.ok("enqueue -q q a:1 --key a --type t --priority high --actor ann");
    load(&s, "a:2 a:3");
    s.drain(0);
    assert_eq!(s.lines("out"), ["a:1", "a:2", "a:3"]);
    let copy = &s.json("message list -q next")[0];
    assert_eq!(["key", "type", "priority", "actor"].map(|field| copy[field].clone()), ["a", "t", "high", "ann"]);
}

#[test]
fn a_target_that_refuses_fails_the_message_and_gets_it_once_on_a_retry() {
    let s = Sandbox::new();
    s.ok("queue add next --pull --active no");
    s.ok("queue add q --to-queue next");
    load(&s, "x");
    s.drain(5);
    assert_error(&s, 1, "inactive");
    s.ok("queue set next --active yes");
    s.ok("retry 1");
    s.drain(0);
    assert_eq!(s.id("message count -q next"), 1);
}

#[test]
fn to_queue_leads_neither_nowhere_nor_in_a_circle_nor_to_commands() {
    let s = Sandbox::new();
    s.ok("queue add next");
    s.ok("queue add q --to-queue next");
    s.exits(3, "queue set q --to-queue nowhere");
    s.exits(2, "queue set next --to-queue q").stderr_has("circle");
    s.exits(4, "queue set q --to-queue jobs");
    s.exits(4, "queue set q --to-queue qlane.notices");
    s.exits(4, "queue delete next --yes");
}

#[test]
fn data_does_not_become_a_command_when_the_target_changes() {
    let s = Sandbox::new();
    s.ok("queue add next");
    s.ok("queue add q --to-queue next");
    s.ok("queue set next --commands");
    s.ok("enqueue -q q ': >ran'");
    s.drain(5);
    assert!(!s.path("ran").exists());
}

#[test]
fn email_sends_the_payload_as_the_body_whatever_it_holds() {
    let s = Sandbox::new();
    s.ok("queue add q --email 'Night shift <ops@example.com>'");
    let smtp = Smtp::plain(&s, &[]);
    let payload = "Bcc: evil@example.com\n\n.\nRCPT TO:<evil@example.com>\r\n.\r\né\r.\rend";
    expect(0, &mut s.command("enqueue -q q --type order --key k"), payload.as_bytes());
    s.drain(0);
    let [mail] = smtp.mails().try_into().unwrap();
    assert_eq!(mail.recipients, ["ops@example.com"]);
    assert_eq!([mail.header("Subject"), mail.header("Bcc")], ["qlane: q: message 1 order k", ""]);
    assert_eq!(mail.body().trim_end(), payload.replace("\r\n", "\n"));
    assert!(!mail.text.contains('\r'), "a bare CR could end the mail at a careless server: {:?}", mail.text);
    assert_has(&column(&s, "result"), "250");
}
