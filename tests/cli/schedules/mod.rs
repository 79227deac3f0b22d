//! Schedules, their runs, and crontabs.

mod cron_oracle;
mod firing;
mod importing;
mod mail;
mod overlap;
mod runs;
mod stored;
mod superseded;

use serde_json::Value;

use crate::{manual, support::Sandbox};

/// The schedule `night` runs a script, which `set -e` ends at its first error.
fn nightly(options: &str, script: &str) -> Sandbox {
    let s = Sandbox::new();
    s.write("night.sh", format!("set -e\n{script}\n"));
    s.ok(&format!("schedule add night --cron @yearly {options} -- sh night.sh"));
    s
}

/// A chain whose middle step fails until there is a file `fixed`.
const CHAIN: &str = r#"a=$(qlane submit -- true)
    b=$(qlane submit --after "$a" -- test -e fixed)
    qlane submit --after "$b" -- sh -c 'echo $QLANE_SCHEDULE $QLANE_RUN >>loaded' >/dev/null"#;

/// The state, the steps and the failed steps of each run of `night`, newest first. The store must be sound.
#[track_caller]
fn runs(s: &Sandbox) -> String {
    s.ok("db check");
    let brief = |run: &Value| format!("{} {} {}", run["state"].as_str().unwrap(), run["steps"], run["failed"]);
    s.json("schedule runs night").as_array().unwrap().iter().map(brief).collect::<Vec<_>>().join(", ")
}

#[test]
fn the_examples_of_the_manual_work() {
    let page = "docs/schedules.md";
    let text = std::fs::read_to_string(crate::support::project_file(page)).unwrap();
    for section in text.split("\n## ").skip(1).filter(|section| section.contains("```sh")) {
        manual::run_section(&Sandbox::new(), page, section.lines().next().unwrap());
    }
}
