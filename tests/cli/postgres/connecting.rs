//! URLs, passwords, several hosts, rights and poolers, each against a real server.

use std::{
    fs,
    net::{TcpListener, TcpStream},
    os::unix::fs::PermissionsExt,
    path::Path,
    process::Command,
};

use rustix::process::Signal;

use super::relay::Relay;
use crate::{
    cluster::{Cluster, find_program, free_port, hand_over, psql, psql_command, skip, unprivileged},
    support::{Finished, Process, RECORD, Sandbox, expect, project_file, quote, until},
};

/// No output may hold `hunter`.
pub const PASSWORD: &str = r"hunter@2:hunter?'\x";

pub fn administer(cluster: &Cluster, sql: &str) -> String {
    psql(&cluster.url("admin"), sql)
}

/// Lets in the superuser, and whom these lines of pg_hba.conf admit. `app` gets its password.
pub fn admit(cluster: &Cluster, rules: &str) {
    administer(cluster, &format!("ALTER ROLE app PASSWORD $${PASSWORD}$$"));
    fs::write(cluster.dir.join("data/pg_hba.conf"), format!("host all admin 127.0.0.1/32 trust\n{rules}\n")).unwrap();
    cluster.control("restart");
}

pub fn with_passwords() -> Option<Cluster> {
    let cluster = Cluster::start()?;
    admit(&cluster, "host all app 127.0.0.1/32 scram-sha-256\nlocal all app scram-sha-256");
    Some(cluster)
}

pub fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
}

/// Runs a command, and checks that it shows no password.
#[track_caller]
pub fn discreet(code: i32, command: &mut Command) -> Finished {
    let finished = expect(code, command, b"");
    assert!(!finished.to_string().contains("hunter"), "{finished}");
    finished
}

/// Runs `init` at the URL, with the password in the environment.
#[track_caller]
pub fn init(sandbox: &Sandbox, code: i32, url: &str) -> Finished {
    discreet(code, sandbox.command("init").env("QLANE_DB", url).env("PGPASSWORD", PASSWORD))
}

#[test]
fn a_bad_url_is_refused_without_being_quoted() {
    let sandbox = Sandbox::new();
    let place = format!("127.0.0.1:{}", free_port());
    for (url, problem) in [
        ("postgres://app:hunter/hunter@PLACE/app", "a / before an @"),
        ("postgres://app:hunter/app", "a port is not a number"),
        ("postgres://app:hunter@[::1/app", "lacks its ]"),
        ("postgres://app:hunter%FF@PLACE/app", "password is not UTF-8"),
        ("postgres://app:1?hunter=hunter@PLACE/app", "parameter 1 is unknown"),
        ("postgres://PLACE/app?password=hunter&hunter", "parameter 2 has no ="),
        ("postgres://app:hunter@PLACE/app?sslmod=require", "did you mean 'sslmode'?"),
        ("postgres://app:hunter@PLACE/app?sslmode=yes", "verify-ca or verify-full"),
        ("postgres://app:hunter@PLACE/app?sslmode=require&sslrootcert=system", "sslmode=verify-full"),
        ("postgres://app:hunter@PLACE/app?channel_binding=hunter", "channel_binding"),
        ("postgres://app:hunter@PLACE/app?port=1,2", "differ in length"),
        ("postgres://app:hunter@PLACE/app?schema=", "schema is empty"),
        ("postgres://app:hunter@PLACE/app?schema=a%00b", "schema has a NUL"),
        ("postgres://app:hunter@PLACE/app?schema=pg_queues", "begins with pg_"),
        (&format!("postgres://app:hunter@PLACE/app?schema={}", "é".repeat(32)), "over 63 bytes"),
        ("postgre://app:hunter@PLACE/app", "does not begin with postgres://"),
        ("user=app password=hunter", "does not begin with postgres://"),
    ] {
        init(&sandbox, 2, &url.replace("PLACE", &place)).stderr_has(problem);
    }
}

#[test]
fn a_url_in_the_wrong_place_is_shown_without_its_password() {
    let sandbox = Sandbox::new().initialised();
    let url = format!("postgres://app:hunter@127.0.0.1:{}/app", free_port());
    for (code, line) in [(2, "URL status"), (2, "status URL"), (2, "status --lock-timeout=URL"), (3, "queue show URL")]
    {
        discreet(code, &mut sandbox.command(&line.replace("URL", &url))).stderr_has("postgres://app@127.0.0.1");
    }
    discreet(3, &mut sandbox.command(&format!("check {url}"))).stdout_has("postgres://app@127.0.0.1");
}

#[test]
fn a_password_comes_from_the_url_the_environment_or_the_file_in_that_order() {
    let Some(cluster) = with_passwords() else { return };
    let sandbox = Sandbox::at(cluster.url("app"));
    sandbox.exits(1, "init").stderr_has("asks for a password").stderr_has("PGPASSWORD");
    init(&sandbox, 0, &sandbox.db);
    init(&sandbox, 1, &cluster.url("app:hunter")).stderr_has("password authentication failed");

    let escaped = PASSWORD.replace('\\', r"\\").replace(':', r"\:");
    let lines = format!("# note\n*:1:*:*:hunter\n127.0.0.1:{}:*:app:{escaped}\n*:*:*:*:hunter\n", cluster.port);
    sandbox.write(".pgpass", lines);
    set_mode(&sandbox.path(".pgpass"), 0o640);
    sandbox.exits(1, "status").stderr_has(".pgpass was ignored").stderr_has("chmod 600");
    set_mode(&sandbox.path(".pgpass"), 0o600);
    sandbox.ok("status");
    discreet(1, sandbox.command("status").env("PGPASSWORD", "hunter")).stderr_has("in PGPASSWORD");
    fs::rename(sandbox.path(".pgpass"), sandbox.path("elsewhere")).unwrap();
    discreet(0, sandbox.command("status").env("PGPASSFILE", "elsewhere"));
}

#[test]
fn a_variable_with_which_libpq_would_refuse_is_not_ignored() {
    let Some(cluster) = Cluster::start() else { return };
    let sandbox = Sandbox::at(cluster.url("app")).initialised();
    for (variable, value, code, said) in [
        ("PGREQUIRESSL", "1", 1, "does not offer TLS"),
        ("PGGSSENCMODE", "require", 2, "env -u PGGSSENCMODE"),
        ("PGGSSENCMODE", "disable", 0, ""),
        ("PGREQUIREAUTH", "scram-sha-256", 2, "PGREQUIREAUTH is set"),
        ("PGSSLCRL", "revoked.pem", 2, "PGSSLCRL is set"),
        ("PGSERVICE", "reports", 0, ""),
    ] {
        discreet(code, sandbox.command("status").env(variable, value)).stderr_has(said);
    }
    discreet(2, sandbox.command("--db postgres:// status").env("PGSERVICE", "reports")).stderr_has("name the host");
}

#[test]
fn a_socket_is_named_in_the_url_or_the_environment() {
    let Some(cluster) = with_passwords() else { return };
    let (sandbox, dir, port) = (Sandbox::new(), cluster.dir.display().to_string(), cluster.port.to_string());
    init(&sandbox, 0, &format!("postgres://app@{}:{port}/app", dir.replace('/', "%2F")));
    init(&sandbox, 0, &format!("postgres:///app?host={dir}&port={port}&user=app&sslmode=verify-full"));
    let environment = [("PGHOST", &*dir), ("PGPORT", &port), ("PGUSER", "app"), ("PGPASSWORD", PASSWORD)];
    discreet(0, sandbox.command("--db postgres:// status").envs(environment));
}

#[test]
fn a_refusal_names_its_cause_and_the_next_step() {
    let Some(cluster) = Cluster::start() else { return };
    let (sandbox, app, guest) = (Sandbox::new(), cluster.url("app"), cluster.url("guest"));
    init(&sandbox, 75, &format!("postgres://app@127.0.0.1:{}/app", free_port())).stderr_has("refused");
    init(&sandbox, 1, &format!("{app}?sslmode=require")).stderr_has("does not offer TLS");
    init(&sandbox, 1, &format!("{app}?channel_binding=require")).stderr_has("needs both TLS and SCRAM");
    init(&sandbox, 3, &format!("{app}le")).stderr_has("\"apple\" does not exist").stderr_has("createdb");
    init(&sandbox, 1, &guest).stderr_has("role \"guest\" does not exist");

    administer(&cluster, "CREATE ROLE guest LOGIN");
    let own = format!("{guest}?schema=Own%20%22one");
    let advice = init(&sandbox, 1, &own).stderr;
    psql(&app, advice.split_once("owner run: ").expect("a statement to run").1);
    init(&sandbox, 0, &own);

    init(&sandbox, 0, &app);
    init(&sandbox, 1, &guest).stderr_has("GRANT USAGE ON SCHEMA");
    psql(&app, "GRANT USAGE ON SCHEMA qlane TO guest");
    init(&sandbox, 1, &guest).stderr_has("permission denied for table").stderr_has("TO \"guest\"");
    administer(&cluster, "GRANT app TO guest");
    init(&sandbox, 0, &guest);

    administer(&cluster, "ALTER ROLE guest CONNECTION LIMIT 0");
    init(&sandbox, 75, &guest).stderr_has("too many connections").stderr_has("max_connections");
    administer(&cluster, "REVOKE CONNECT ON DATABASE app FROM PUBLIC, app");
    init(&sandbox, 1, &app).stderr_has("GRANT CONNECT ON DATABASE \"app\" TO \"app\"");
}

#[test]
fn hosts_that_are_down_silent_or_read_only_are_passed_over() {
    let (Some(primary), Some(standby)) = (Cluster::start(), Cluster::start()) else { return };
    let sandbox = Sandbox::at(standby.url("app"));
    sandbox.ok("queue add q --pull");
    fs::write(standby.dir.join("data/standby.signal"), "").unwrap();
    standby.control("restart");
    until("the standby takes reads", || sandbox.command("status").output().unwrap().status.success());
    sandbox.exits(75, "enqueue -q q x").stderr_has("read-only").stderr_has("name the primary");

    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let ports = [free_port(), silent.local_addr().unwrap().port(), standby.port, primary.port];
    let among = |ports: &[u16], query: &str| {
        let hosts: Vec<_> = ports.iter().map(|port| format!("127.0.0.1:{port}")).collect();
        format!("postgres://app@{}/app?connect_timeout=2&{query}", hosts.join(","))
    };
    init(&sandbox, 75, &among(&ports[..3], "")).stderr_has("refused").stderr_has("not answer").stderr_has("read-only");
    init(&sandbox, 0, &among(&ports, ""));
    assert_eq!(administer(&primary, "SELECT count(*) FROM qlane.v_queues"), "0");
    let on_standby = among(&[primary.port, standby.port], "target_session_attrs=standby");
    discreet(0, sandbox.command("queue show q").env("QLANE_DB", on_standby));
}

#[test]
fn a_name_whose_first_address_is_silent_is_reached_at_its_second() {
    let Some(cluster) = Cluster::start() else { return };
    let sandbox = Sandbox::at(cluster.url("app")).initialised();
    if !sandbox.program("unshare").args(["-m", "true"]).status().is_ok_and(|status| status.success()) {
        return skip("root with mount namespaces");
    }
    // The resolver chooses the order, so each of the two addresses takes its turn to be the silent one.
    sandbox.write("hosts", "127.0.0.2 twofold\n127.0.0.3 twofold\n");
    let mut attempts_on_silence = 0;
    for (silent, answering) in [("127.0.0.2", "127.0.0.3"), ("127.0.0.3", "127.0.0.2")] {
        let silent = TcpListener::bind((silent, 0)).unwrap();
        let port = silent.local_addr().unwrap().port();
        let _relay = Relay::from(TcpListener::bind((answering, port)).unwrap(), &cluster);
        let url = format!("postgres://app@twofold:{port}/app?connect_timeout=2&sslmode=disable");
        let script = r#"mount --bind hosts /etc/hosts && exec "$0" --db "$1" status"#;
        expect(0, sandbox.program("unshare").args(["-m", "sh", "-c", script, env!("CARGO_BIN_EXE_qlane"), &url]), b"");
        silent.set_nonblocking(true).unwrap();
        attempts_on_silence += usize::from(silent.accept().is_ok());
    }
    assert_eq!(attempts_on_silence, 1);
}

#[test]
fn the_grants_in_the_manual_are_enough() {
    let Some(cluster) = Cluster::start() else { return };
    let page = fs::read_to_string(project_file("docs/postgres-connections.md")).unwrap();
    let blocks: Vec<_> = page.split("```sql\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    let [for_qlane, for_application] = blocks[..] else { panic!("the page has two blocks of SQL") };
    administer(&cluster, "CREATE ROLE ops LOGIN; CREATE ROLE shop LOGIN");
    psql(&cluster.url("admin"), for_qlane);
    let sandbox = Sandbox::at(cluster.url("ops"));
    sandbox.ok(&format!("queue add q --exec {}", quote(RECORD)));
    psql(&cluster.url("ops"), for_application);

    psql(&cluster.url("shop"), "INSERT INTO qlane.inbox (queue, payload) VALUES ('q', 'order')");
    sandbox.drain(0);
    assert_eq!(sandbox.lines("out"), ["order"]);
    assert_eq!(psql(&cluster.url("shop"), "SELECT state FROM qlane.v_messages"), "done");
    let held = "SELECT string_agg(privilege_type, ',') FROM information_schema.table_privileges
        WHERE grantee = 'shop' AND table_name NOT LIKE 'v\\_%'";
    assert_eq!(administer(&cluster, held), "INSERT");
}

/// PgBouncer in transaction mode, with fewer connections to the server than it will have clients.
fn start_pooler(sandbox: &Sandbox, cluster: &Cluster, port: u16) -> Option<Process> {
    let Some(pgbouncer) = find_program("pgbouncer") else {
        skip("pgbouncer");
        return None;
    };
    let settings = format!(
        "[databases]\napp = host=127.0.0.1 port={}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n\
         unix_socket_dir =\npool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n\
         auth_type = scram-sha-256\nauth_file = users\n",
        cluster.port
    );
    for (name, content) in [("pgbouncer.ini", settings), ("users", format!("\"app\" \"{PASSWORD}\"\n"))] {
        fs::write(cluster.dir.join(name), content).unwrap();
        hand_over(&cluster.dir.join(name));
    }
    let pooler = sandbox.start(unprivileged(pgbouncer).arg("pgbouncer.ini").current_dir(&cluster.dir));
    until("PgBouncer listens", || TcpStream::connect(("127.0.0.1", port)).is_ok());
    Some(pooler)
}

#[test]
fn workers_run_behind_pgbouncer_in_transaction_mode() {
    let Some(cluster) = with_passwords() else { return };
    let port = free_port();
    let sandbox = Sandbox::at(format!("postgres://app:{PASSWORD}@127.0.0.1:{port}/app"));
    let Some(_pooler) = start_pooler(&sandbox, &cluster, port) else { return };
    init(&sandbox, 1, &format!("postgres://app:hunter@127.0.0.1:{port}/app")).stderr_has("authentication failed");
    init(&sandbox, 3, &format!("{}le", sandbox.db)).stderr_has("no such database");

    sandbox.ok(&format!("queue add q --order strict --batch 1 --exec {}", quote(RECORD)));
    sandbox.ok("config set worker-lease 10s");
    let first = sandbox.spawn("run-workers");
    sandbox.ok("queue add slow --exec 'echo started >> starts; [ -e again ] || sleep 600'");
    let slow = sandbox.id("enqueue -q slow x");
    until("the first worker starts it", || sandbox.lines("starts").len() == 1);
    let mut second = sandbox.spawn("run-workers");

    // Enough transactions for a direct connection to begin preparing its statements.
    let payloads: Vec<_> = (0..60).map(|n| n.to_string()).collect();
    sandbox.write("payloads", payloads.join("\n"));
    sandbox.ok("enqueue -q q --from payloads --wait");
    assert_eq!(sandbox.lines("out"), payloads);
    until("both watchdogs have beaten", || administer(&cluster, "SELECT min(beat) > 1 FROM qlane.leases") == "t");

    sandbox.write("again", "");
    first.signal(Signal::KILL);
    sandbox.ok(&format!("wait {slow}"));
    assert_eq!(sandbox.lines("starts").len(), 2);
    second.stop();
    assert!(!second.stderr().contains("cannot"), "{}", second.stderr());

    // Each link repeats the same statements, which are prepared for that transaction, whether or not it commits.
    let link = format!("{{\"payload\": \"x\", \"after\": {slow}}}\n");
    sandbox.write("links", link.repeat(30));
    sandbox.write("spoilt", link.repeat(30) + "{\"payload\": \"x\", \"after\": 999999}\n");
    sandbox.ok("enqueue -q q --envelope --from links");
    sandbox.exits(3, "enqueue -q q --envelope --from spoilt");
    for _ in 0..3 {
        let pooled = format!("postgres://app@127.0.0.1:{port}/app");
        let left_behind = "SELECT current_setting('enable_seqscan'), count(*) FROM pg_prepared_statements";
        let mut other_client = psql_command(&pooled);
        other_client.args(["-c", left_behind]).env("PGPASSWORD", PASSWORD);
        assert_eq!(expect(0, &mut other_client, b"").stdout, "on|0\n", "nothing outlasts its transaction");
    }
}

#[test]
fn a_source_can_be_behind_pgbouncer() {
    let Some(cluster) = with_passwords() else { return };
    let (sandbox, port) = (Sandbox::new(), free_port());
    let Some(_pooler) = start_pooler(&sandbox, &cluster, port) else { return };
    administer(&cluster, "SET ROLE app; CREATE TABLE days (day date PRIMARY KEY)");
    sandbox.write("secret", PASSWORD);
    sandbox.ok(&format!("source add app postgres://app@127.0.0.1:{port}/app --password-file secret"));
    sandbox.ok("object add day --source app --table days");
    sandbox.ok("profile add all --object day");
    sandbox.ok(&format!("subscriber add all --profile all --exec {}", quote(RECORD)));
    administer(&cluster, "INSERT INTO days VALUES ('2026-03-01')");
    sandbox.drain(0);
    assert!(sandbox.lines("out")[0].ends_with(r#""data":{"day":"2026-03-01"}}"#));
    let mut other_client = psql_command(&format!("postgres://app@127.0.0.1:{port}/app"));
    other_client.args(["-c", "SHOW lock_timeout"]).env("PGPASSWORD", PASSWORD);
    assert_eq!(expect(0, &mut other_client, b"").stdout, "0\n");
}
