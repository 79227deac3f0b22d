//! `serve` under wrk, and a queue after an outage.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
    time::Duration,
};

use crate::{
    rig::{Background, Rig, Target, peak_memory, race, rates, report, sized},
    stand_ins,
};

const TOKEN: &str = "0123456789abcdef0123456789abcdef";

/// Requests a second on 64 connections, all of which must succeed.
fn wrk(rig: &Rig, url: &str, is_post: bool) -> f64 {
    let mut command = rig.program("wrk", &["-t1", "-c64", "-d3s", url]);
    command.args(is_post.then_some(["-s", "post.lua"]).into_iter().flatten());
    let said = String::from_utf8(command.stdout(Stdio::piped()).output().unwrap().stdout).unwrap();
    assert!(!said.contains("Non-2xx"), "{said}");
    said.lines().find_map(|line| line.strip_prefix("Requests/sec:")?.trim().parse().ok()).unwrap()
}

pub fn serve(rig: &Rig) {
    if !rig.has("wrk", "command -v wrk") {
        return;
    }
    rig.write("token", [TOKEN.to_owned()].into_iter());
    let script =
        format!("wrk.method = 'POST'; wrk.body = string.rep('x', 200); wrk.headers.Authorization = 'Bearer {TOKEN}'");
    rig.write("post.lua", [script].into_iter());
    rig.fresh("q.db", "--pull --accept token --accept-secret-file token");
    let mut server =
        Background(rig.qlane("q.db", "serve --listen 127.0.0.1:0").stdout(Stdio::piped()).spawn().unwrap());
    let url = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let [accepted, health] = race(
        3,
        [&mut || wrk(rig, &format!("{url}/queues/q"), true), &mut || wrk(rig, &format!("{url}/healthz"), false)],
    );
    rates("accepted requests of 200 bytes, against /healthz", accepted, health, Target::AtLeast(0.3));
    report("  its memory", peak_memory(server.0.id()).unwrap_or(f64::NAN), " MB", Target::AtMost(64.0), "");
    if rig.has("webhook", "command -v webhook") {
        let hooks = r#"[{"id": "h", "execute-command": "/bin/true", "include-command-output-in-response": true}]"#;
        rig.write("hooks.json", [hooks.to_owned()].into_iter());
        let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
        let _peer = Background(
            rig.program("webhook", &["-hooks", "hooks.json", "-ip", "127.0.0.1", "-port", &port]).spawn().unwrap(),
        );
        std::thread::sleep(Duration::from_millis(500));
        let theirs = wrk(rig, &format!("http://127.0.0.1:{port}/hooks/h"), true);
        rates("  against webhook running /bin/true", accepted, theirs, Target::AtLeast(5.0));
    }
}

pub fn outage(rig: &Rig) {
    let (url, count) = (stand_ins::sink(), sized(100_000));
    let drain = |first_url: &str| {
        rig.fresh("q.db", &format!("--http {first_url} --max-threads 4 --retry-interval 1ms"));
        rig.run("q.db", &format!("enqueue -q q --from {}", rig.payloads(count)));
        if first_url != url {
            rig.qlane("q.db", "run-workers --drain").status().unwrap();
            rig.run("q.db", &format!("queue set q --http {url}"));
        }
        count as f64 / rig.run("q.db", "run-workers --until-empty --quiet")
    };
    let [after, usual] = race(3, [&mut || drain("http://127.0.0.1:1/"), &mut || drain(&url)]);
    rates("draining 100,000 after an outage, against the usual rate", after, usual, Target::AtLeast(0.9));
}
