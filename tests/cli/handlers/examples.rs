//! The manual and the stream handlers in docs/examples do what they say.

use super::kit::*;
use crate::{
    manual,
    support::{Sandbox, expect, project_file, quote},
};

fn doubles(interpreter: &str, example: &str) {
    let s = Sandbox::new();
    if !manual::has_program(&s, interpreter) {
        return;
    }
    let path = project_file(&format!("docs/examples/{example}"));
    s.ok(&format!("queue add q --max-attempts 3 --stream {}", quote(&quote(path.to_str().unwrap()))));
    let long = format!("{{\"n\": 4, \"text\": \"é\u{2028}{}\"}}", "x".repeat(200_000));
    s.write("in.txt", ["{\"n\": 21}", "not JSON", "{\"n\": \"1\"}", "[]", "null", &long].join("\n"));
    s.ok("enqueue -q q --from in.txt");
    // A version manager's shim finds its interpreter through the real home.
    expect(5, s.command("run-workers --drain").envs(std::env::var_os("HOME").map(|home| ("HOME", home))), b"");
    assert_eq!(column(&s, "state"), "done failed failed failed failed done");
    assert_eq!([message(&s, 1)["result"].clone(), message(&s, 6)["result"].clone()], ["42", "8"]);
    (2..=5).for_each(|id| assert_eq!(message(&s, id)["error"], "the payload has no number n"));
}

#[test]
fn the_manuals_examples_work() {
    if manual::has_program(&Sandbox::new(), "jq") {
        manual::run_blocks(&Sandbox::new(), "docs/handlers.md");
    }
}

#[test]
fn shell_with_jq() {
    doubles("jq", "stream.sh");
}

#[test]
fn python() {
    doubles("python3", "stream.py");
}

#[test]
fn node() {
    doubles("node", "stream.js");
}
