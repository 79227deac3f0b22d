//! What `queue add` and `queue set` point out.

use crate::support::{Sandbox, expect};

#[test]
fn a_change_of_handler_names_the_defaults_that_it_moves() {
    let s = Sandbox::new();
    s.ok("queue add q --http http://127.0.0.1/in");
    s.ok("queue set q --exec true")
        .stderr_has("--retry changed from backoff to none")
        .stderr_has("--time-limit changed from 30s to none");
    s.ok("queue set q --retry interval --time-limit 1m");
    assert!(!s.ok("queue set q --http http://127.0.0.1/in").stderr.contains("default"));
}

#[test]
fn a_person_is_told_what_keeps_keyless_messages_in_order() {
    let s = Sandbox::new();
    assert!(!s.ok("queue add piped").stderr.contains("--order strict"));
    if !crate::manual::has_linux_script(&s) {
        return;
    }
    let on_terminal = |line: &str| expect(0, s.program("script").args(["-qec", line, "/dev/null"]), b"");
    on_terminal("qlane queue add plain").stdout_has("--order strict");
    assert!(!on_terminal("qlane queue add keyed --partition-by id").stdout.contains("--order strict"));
}
