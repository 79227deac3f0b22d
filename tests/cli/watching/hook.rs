//! A queue that fails on demand, and a command that keeps the notices about it.

use serde_json::Value;

use crate::{
    handlers::kit::script,
    support::{Sandbox, expect},
};

pub const HOOK: &str = "--notify-exec 'cat >>notices'";

/// The queue `q` fails a payload that has `bad` in it, until there is a file `mended`.
pub fn failing(settings: &str) -> Sandbox {
    let s = Sandbox::new();
    script(&s, "handler", "case $(cat) in *bad*) [ -e mended ] && exit; echo 'no such customer' >&2; exit 1;; esac");
    s.ok(&format!("queue add q --exec ./handler {settings}"));
    s
}

/// [`failing`], with a watch on these terms that ends in the hook.
pub fn watched(settings: &str, terms: &str) -> Sandbox {
    let s = failing(settings);
    s.ok(&format!("queue watch q {HOOK} {terms}"));
    s
}

pub fn notices(s: &Sandbox) -> Vec<Value> {
    s.lines("notices").iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// One field of each notice so far, between spaces.
pub fn notice_fields(s: &Sandbox, field: &str) -> String {
    notices(s).iter().map(|notice| notice[field].to_string().replace('"', "")).collect::<Vec<_>>().join(" ")
}

/// How many notices there have been, sent or not.
pub fn notice_count(s: &Sandbox) -> usize {
    s.json("message list").as_array().unwrap().iter().filter(|message| message["queue"] == "qlane.notices").count()
}

/// Sends the notices that wait for the end of a period, without waiting for it.
pub fn send_scheduled_notices(s: &Sandbox) {
    while s.json("queue show qlane.notices")["pending"] != 0 {
        s.ok("retry -q qlane.notices --state scheduled --yes");
        s.ok("run-workers --drain --allow-failed -q qlane.notices");
    }
}

/// Runs qlane with a `sendmail` of the sandbox's own, which keeps its arguments and its input.
#[track_caller]
pub fn with_sendmail(s: &Sandbox, code: i32, line: &str) -> crate::support::Finished {
    if !s.path("sendmail").exists() {
        script(s, "sendmail", r#"printf '%s\n' "$@" >"$HOME/arguments"; cat >"$HOME/mail""#);
    }
    let path = format!("{}:{}", s.path("").display(), std::env::var("PATH").unwrap());
    expect(code, s.command(line).env("PATH", path), b"")
}
