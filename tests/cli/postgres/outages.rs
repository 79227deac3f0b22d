//! Servers that restart, links that fail, and processes that die, freeze or race.

use std::{
    io::Write,
    process::Stdio,
    time::{Duration, Instant},
};

use rustix::process::Signal;

use super::relay::{Link, Relay};
use crate::{
    cluster::{Cluster, psql, psql_command},
    support::{Process, Sandbox, quote, until},
};

/// Notes its host and attempt in `out`, or that an earlier handler is still there. It ends once `go` exists.
const HANDLER: &str = r#"exec 9>lane; flock -n 9 || echo overlap >> out
echo "$WHERE $QLANE_ID.$QLANE_ATTEMPT" >> out; until [ -e go ]; do sleep 0.02; done; echo result; touch ended"#;

/// Far more than the short leases here, and far less than the default one or a patient command's wait.
const SOON: Duration = Duration::from_secs(20);

/// With one message in the queue `q`, where a single failure would be final.
fn with_a_message(cluster: &Cluster, lease: &str) -> Sandbox {
    let s = Sandbox::at(cluster.url("app"));
    s.ok(&format!("queue add q --retry none --exec {}", quote(HANDLER)));
    s.ok(&format!("config set worker-lease {lease}"));
    s.ok("enqueue -q q --key k first");
    s
}

fn start_worker(s: &Sandbox, host: &str, url: &str) -> Process {
    let mut command = s.command("run-workers");
    let worker =
        s.start(command.env("QLANE_DB", url).env("QLANE_HOST", host).env("WHERE", host).env("TMPDIR", s.path("")));
    until("the worker is listed", || s.ok("--json worker list").stdout.contains(&format!("\"{host}\"")));
    worker
}

fn until_started(s: &Sandbox, count: usize) {
    until("a handler has started", || s.lines("out").len() >= count);
}

fn until_done(s: &Sandbox, count: i64) {
    until("the messages are done", || s.id("message count --state done") == count);
}

fn failures_and_crashes(s: &Sandbox) -> String {
    psql(&s.db, "SELECT sum(failures), coalesce(sum(crashes), 0) FROM qlane.slots")
}

fn sessions(cluster: &Cluster, condition: &str) -> usize {
    psql(&cluster.url("admin"), &format!("SELECT count(*) FROM pg_stat_activity WHERE {condition}")).parse().unwrap()
}

#[test]
fn a_worker_keeps_its_result_through_a_restart() {
    let Some(cluster) = Cluster::start() else { return };
    let s = with_a_message(&cluster, "60s");
    let mut worker = start_worker(&s, "one", &s.db);
    until_started(&s, 1);

    cluster.control("stop");
    s.exits(75, "enqueue -q q refused");
    s.write("go", "");
    until("the worker has a result to keep", || s.path("ended").exists() && worker.stderr().contains("cannot reach"));
    cluster.control("start");
    let next = s.id("enqueue -q q --key k second");
    until_done(&s, 2);
    worker.stop();

    assert_eq!(s.lines("out"), ["one 1.1".to_owned(), format!("one {next}.1")]);
    s.ok("logs 1").stdout_has("result");
    assert_eq!(failures_and_crashes(&s), "0|0");
}

#[test]
fn an_outage_longer_than_the_lease_ends_the_handlers_and_is_no_crash() {
    let Some(cluster) = Cluster::start() else { return };
    let s = with_a_message(&cluster, "3s");
    let mut worker = start_worker(&s, "one", &s.db);
    until_started(&s, 1);

    cluster.control("stop");
    until("the handler is gone", || s.program("flock").args(["-n", "lane", "true"]).status().unwrap().success());
    s.write("go", "");
    cluster.control("start");
    until_done(&s, 1);
    worker.stop();

    assert_eq!(s.lines("out"), ["one 1.1", "one 1.2"]);
    assert_eq!(failures_and_crashes(&s), "0|0");
}

#[test]
fn a_worker_that_is_cut_off_ends_its_handler_before_another_starts_and_later_rejoins() {
    let Some(cluster) = Cluster::start() else { return };
    let (s, relay) = (with_a_message(&cluster, "3s"), Relay::to(&cluster));
    let mut cut_off = start_worker(&s, "one", &relay.url());
    until_started(&s, 1);
    let mut survivor = start_worker(&s, "two", &s.db);

    relay.set(Link::Down);
    until_started(&s, 2);
    s.write("go", "");
    until_done(&s, 1);
    survivor.stop();
    relay.set(Link::Up);
    let next = s.id("enqueue -q q --key k second");
    until_done(&s, 2);
    s.ok("worker list").stdout_has("one");
    cut_off.stop();

    assert_eq!(s.lines("out"), ["one 1.1", "two 1.2", &format!("one {next}.1")]);
    assert_eq!(failures_and_crashes(&s), "0|0");
    s.ok("db check");
}

#[test]
fn a_killed_worker_is_recovered_from_another_host_long_before_its_lease_ends() {
    let Some(cluster) = Cluster::start() else { return };
    let s = with_a_message(&cluster, "1h");
    let killed = start_worker(&s, "one", &s.db);
    until_started(&s, 1);
    let mut survivor = start_worker(&s, "two", &s.db);

    killed.signal(Signal::KILL);
    until_started(&s, 2);
    s.write("go", "");
    until_done(&s, 1);
    survivor.stop();

    assert_eq!(s.lines("out"), ["one 1.1", "two 1.2"]);
    assert_eq!(failures_and_crashes(&s), "0|1");
}

#[test]
fn a_client_that_freezes_in_a_transaction_loses_its_lock() {
    let Some(cluster) = Cluster::start() else { return };
    let s = with_a_message(&cluster, "1h");
    // One enqueue is held up while it has the queue's lock, so that the next can be frozen as it waits for that.
    let mut holder = psql_command(&s.db).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    psql(&s.db, "ALTER TABLE qlane.messages ADD gate text DEFAULT pg_advisory_xact_lock_shared(1)::text");
    writeln!(holder.stdin.as_ref().unwrap(), "SELECT pg_advisory_lock(1);").unwrap();
    until("the gate is shut", || sessions(&cluster, "query = 'SELECT pg_advisory_lock(1);' AND state = 'idle'") == 1);
    let mut ahead = s.spawn("--lock-timeout 80s enqueue -q q ahead");
    until("it waits at the gate", || sessions(&cluster, "wait_event = 'advisory'") == 1);
    psql(&s.db, "UPDATE qlane.documents SET body = replace(body, '1h', '4s') WHERE name = 'worker-lease'");
    let mut frozen = s.spawn("--lock-timeout 80s enqueue -q q frozen");
    until("it is frozen while it waits for the queue", || {
        frozen.signal(Signal::STOP);
        let is_waiting = sessions(&cluster, "wait_event = 'advisory'") == 2;
        if !is_waiting {
            frozen.signal(Signal::CONT);
        }
        is_waiting
    });
    holder.wait().unwrap();
    ahead.exits(0);

    let began = Instant::now();
    s.ok("--lock-timeout 80s enqueue -q q behind");
    assert!(began.elapsed() < SOON);
    frozen.signal(Signal::CONT);
    frozen.exits(75);
    assert_eq!(psql(&s.db, "SELECT string_agg(payload, ' ' ORDER BY id) FROM qlane.v_messages"), "first ahead behind");
}

#[test]
fn a_client_that_is_cut_off_in_the_middle_of_a_request_loses_its_lock() {
    let Some(cluster) = Cluster::start() else { return };
    let (s, relay) = (with_a_message(&cluster, "2s"), Relay::to(&cluster));
    relay.set(Link::DownAt("torn payload"));
    let _cut_off = s.spawn(&format!("--db {} enqueue -q q 'torn payload'", relay.url()));
    until("it is cut off", || relay.link() == Link::Down);

    let began = Instant::now();
    s.ok("--lock-timeout 80s enqueue -q q behind");
    assert!(began.elapsed() < SOON);
    assert_eq!(s.id("message count"), 2);
}

#[test]
fn a_commit_whose_answer_is_lost_is_called_unknown_and_dedup_makes_it_safe_to_repeat() {
    let Some(cluster) = Cluster::start() else { return };
    let (s, relay) = (with_a_message(&cluster, "60s"), Relay::to(&cluster));
    relay.set(Link::DeafFrom("unanswered"));
    let lost = s.exits(1, &format!("--db {} enqueue -q q --dedup once unanswered", relay.url()));
    assert_eq!(lost.stderr_has("unknown whether").stderr_has("--dedup").stdout, "");
    s.ok("enqueue -q q --dedup once unanswered");
    assert_eq!(s.id("message count"), 2);
}

#[test]
fn a_cycle_whose_commit_is_not_confirmed_loses_and_repeats_nothing() {
    let Some(cluster) = Cluster::start() else { return };
    let (s, relay) = (Sandbox::at(cluster.url("app")), Relay::to(&cluster));
    let answer = r#"tee -a out | sed -u 's/^{"id":\([0-9]*\).*/ok \1/'"#;
    s.ok(&format!("queue add q --retry none --stream {}", quote(answer)));
    // So far in, batches are large enough for the next to be claimed ahead.
    s.write("lines", "x\n".repeat(2000) + "marked\n" + &"x\n".repeat(2000));
    s.ok("enqueue -q q --from lines");
    relay.set(Link::LosesCommitAfter("marked"));
    s.ok(&format!("--db {} run-workers --drain", relay.url()));
    assert_eq!((relay.link(), s.id("message count --state done"), s.lines("out").len()), (Link::Up, 4001, 4001));
    s.ok("db check");
}

#[test]
fn first_uses_that_race_migrate_once() {
    let Some(s) = Sandbox::on_postgres() else { return };
    let mut racers: Vec<_> = (0..8).map(|number| s.spawn(&format!("queue add racer{number}"))).collect();
    racers.iter_mut().for_each(|racer| racer.exits(0));
    assert_eq!(s.ok("queue list").stdout.matches("racer").count(), 8);
    s.ok("db check");
}

#[test]
fn a_newer_schema_is_refused_untouched_and_ends_a_running_worker() {
    let Some(cluster) = Cluster::start() else { return };
    let s = Sandbox::at(cluster.url("app"));
    s.ok("queue add q");
    s.ok("db backup copy.db");
    let mut worker = start_worker(&s, "one", &s.db);
    psql(&s.db, "UPDATE qlane.store SET format = 99");
    worker.exits(1);

    let content = || psql(&s.db, "SELECT *, (SELECT count(*) FROM qlane.messages) FROM qlane.store");
    let before = content();
    for line in
        ["init", "status", "enqueue -q q x", "queue add other", "run-workers --drain", "db restore copy.db --yes"]
    {
        s.exits(1, line).stderr_has("newer qlane");
    }
    assert_eq!(content(), before);
}

#[test]
fn a_schedule_fires_once_however_many_hosts_have_workers() {
    let Some(s) = Sandbox::on_postgres() else { return };
    s.ok("queue add q --exec true");
    let mut workers = ["one", "two", "three"].map(|host| start_worker(&s, host, &s.db));
    let began = Instant::now();
    s.ok("schedule add tick --every 1s -q q --payload x");
    until("it has fired often", || s.id("message count -q q") >= 4);
    workers.iter_mut().for_each(Process::stop);

    let fired = s.id("message count -q q");
    assert!(fired.unsigned_abs() <= began.elapsed().as_secs() + 1, "{fired} in {:?}", began.elapsed());
}

#[test]
fn a_wait_that_has_stored_its_message_rides_out_a_restart() {
    let Some(cluster) = Cluster::start() else { return };
    let s = Sandbox::at(cluster.url("app"));
    s.ok("queue add q --exec cat");
    let mut waiter = s.spawn("enqueue -q q result --wait --print");
    let mut impatient = s.spawn("enqueue -q q other --wait --timeout 5s");
    until("both are stored", || s.id("message count") == 2 && !impatient.stdout().is_empty());
    cluster.control("stop");
    until("it has noticed", || waiter.stderr().contains("still waiting"));
    impatient.exits(6);
    cluster.control("start");
    s.drain(0);
    waiter.exits(0);
    assert_eq!(waiter.stdout(), "result");
}

#[test]
fn systemd_hears_from_a_worker_whose_server_has_gone_silent() {
    let Some(cluster) = Cluster::start() else { return };
    let (s, relay) = (Sandbox::at(cluster.url("app")).initialised(), Relay::to(&cluster));
    let systemd = std::os::unix::net::UnixDatagram::bind(s.path("notify")).unwrap();
    let mut command = s.command("run-workers");
    command.env("QLANE_DB", relay.url()).env("NOTIFY_SOCKET", s.path("notify")).env("WATCHDOG_USEC", "60000000");
    let worker = s.start(command.env("TMPDIR", s.path("")));
    // The unit's own limit.
    systemd.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let hear = |text: &str| {
        let mut buffer = [0; 1024];
        while !systemd.recv(&mut buffer).map(|size| buffer[..size].starts_with(text.as_bytes())).unwrap() {}
    };
    hear("WATCHDOG=1");
    relay.set(Link::Down);
    let began = Instant::now();
    hear("WATCHDOG=1");
    assert!(began.elapsed() < Duration::from_secs(55), "{}", worker.stderr());
}
