//! Ordinary mistakes, and whether the message names their cause.

use crate::support::Sandbox;

#[test]
fn everyday_mistakes_are_named() {
    let s = Sandbox::new();
    s.ok("queue add team.billing --partition-by k --pull");
    for verb in ["why", "logs", "retry", "wait", "message show", "message cancel"] {
        s.exits(2, &format!("{verb} billing")).stderr_has("id is a number");
    }
    s.exits(3, "retry -q billing").stderr_has("team.billing");
    s.exits(2, r#"enqueue -q team.billing '{"k":1'"#).stderr_has("column 6");
    s.ok(r#"enqueue -q team.billing '{"k":1}'"#);
    s.ok("retry 1").stderr_has("qlane why 1");
    s.exits(2, "db backup .").stderr_has("is a directory");
    s.ok("submit echo --dedup=a").stderr_has("--dedup goes to the program");
    assert!(!s.ok("submit -- echo --dedup=a").stderr.contains("goes to the program"));
    for (line, cause) in [("max-threads = three", "in digits"), ("sort\u{a0}= 1", "no-break space")] {
        s.write("a.toml", format!("[[queue]]\nname = 'q'\n{line}\n"));
        s.exits(2, "apply a.toml").stderr_has("line 3").stderr_has(cause);
    }
}
