//! TLS and certificates, against a real server.

use std::fs;

use super::connecting::{PASSWORD, administer, admit, discreet, init, set_mode};
use crate::{
    cluster::{Cluster, find_program, skip, unprivileged},
    support::{RECORD, Sandbox, expect, quote},
};

const CERTIFICATES: &str = r#"
key='-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'
for ca in ca stranger; do openssl req -x509 $key -subj "/CN=$ca" -keyout $ca.key -out $ca.crt; done
sign() {
  printf '%s' "$3" > extensions
  openssl req -new $key -subj "/CN=$2" -keyout $1.key |
    openssl x509 -req -CA ${4:-ca}.crt -CAkey ${4:-ca}.key -CAcreateserial ${3:+-extfile extensions} -out $1.crt
  [ -z "${4:-}" ] || cat $4.crt >> $1.crt
}
sign server db subjectAltName=IP:127.0.0.1,DNS:db.test
sign common db.test basicConstraints=CA:FALSE
sign old db.test ''
sign client robot basicConstraints=CA:FALSE
sign old-client robot ''
sign middle middle basicConstraints=critical,CA:TRUE
sign chained db.test '' middle
sign marked db.test basicConstraints=critical,CA:TRUE
sign wild '*.db.test' ''
sign by-server db.test '' common
sign by-old db.test '' old
openssl req -x509 $key -subj /CN=ca -keyout namesake.key -out namesake.crt
sign by-namesake db.test '' namesake
key='-newkey rsa:2048 -nodes'
sign old-rsa db.test ''
"#;

/// As a managed server is: only TLS, and SCRAM for `app`. The role `robot` logs in by certificate.
fn with_tls() -> Option<Cluster> {
    if find_program("openssl").is_none() {
        skip("openssl");
        return None;
    }
    let cluster = Cluster::start()?;
    expect(0, unprivileged("sh").args(["-euc", CERTIFICATES]).current_dir(&cluster.dir), b"");
    administer(&cluster, "CREATE ROLE robot LOGIN IN ROLE app");
    administer(&cluster, "ALTER SYSTEM SET ssl = on");
    administer(&cluster, "ALTER SYSTEM SET ssl_ca_file = '../ca.crt'");
    present(&cluster, "server");
    Some(cluster)
}

fn present(cluster: &Cluster, certificate: &str) {
    administer(cluster, &format!("ALTER SYSTEM SET ssl_cert_file = '../{certificate}.crt'"));
    administer(cluster, &format!("ALTER SYSTEM SET ssl_key_file = '../{certificate}.key'"));
    admit(cluster, "hostssl all app 127.0.0.1/32 scram-sha-256\nhostssl all robot 127.0.0.1/32 cert");
}

#[test]
fn an_ordinary_role_works_over_verified_tls_with_scram() {
    let Some(cluster) = with_tls() else { return };
    let (url, dir) = (cluster.url(&format!("app:{PASSWORD}")), cluster.dir.display());
    let sandbox = Sandbox::at(format!("{url}?sslmode=verify-full&sslrootcert={dir}/ca.crt&channel_binding=require"));
    sandbox.ok(&format!("queue add q --order strict --batch 1 --exec {}", quote(RECORD)));
    let payloads: Vec<_> = (0..30).map(|n| n.to_string()).collect();
    sandbox.write("payloads", payloads.join("\n"));
    let mut worker = sandbox.spawn("run-workers");
    sandbox.ok("enqueue -q q --from payloads --wait");
    assert_eq!(sandbox.lines("out"), payloads);
    worker.stop();
}

#[test]
fn each_sslmode_checks_what_libpq_checks() {
    let Some(cluster) = with_tls() else { return };
    let sandbox = Sandbox::new();
    let at = |host, query| at(&cluster, host, query);
    for (host, query, code, said) in [
        ("db.test", "", 0, ""),
        ("db.test", "sslmode=allow", 0, ""),
        ("other.test", "sslmode=require", 0, ""),
        ("other.test", "sslmode=verify-ca&sslrootcert=DIR/ca.crt", 0, ""),
        ("db.test", "sslmode=verify-full&sslrootcert=DIR/ca.crt", 0, ""),
        ("db.test", "sslmode=disable", 1, "no encryption"),
        ("other.test", "sslmode=verify-full&sslrootcert=DIR/ca.crt", 1, "not valid for name \"other.test\""),
        ("db.test", "sslmode=verify-full&sslrootcert=DIR/stranger.crt", 1, "no trusted authority"),
        ("db.test", "sslmode=verify-ca&sslrootcert=DIR/stranger.crt", 1, "no trusted authority"),
        ("db.test", "sslmode=require&sslrootcert=DIR/stranger.crt", 1, "no trusted authority"),
        ("db.test", "sslrootcert=system", 1, "no trusted authority"),
        ("db.test", "sslmode=verify-full", 1, "sslrootcert=FILE"),
        ("db.test", "sslmode=require&sslrootcert=absent.crt", 1, "/absent.crt"),
        ("db.test", "sslmode=require&sslrootcert=DIR/extensions", 1, "holds no certificate"),
    ] {
        init(&sandbox, code, &at(host, query)).stderr_has(said);
    }
    let mut by_system = sandbox.command("status");
    by_system.env("QLANE_DB", at("db.test", "sslrootcert=system")).env("PGPASSWORD", PASSWORD);
    discreet(0, by_system.env("SSL_CERT_FILE", cluster.dir.join("ca.crt")));

    present(&cluster, "common");
    fs::create_dir(sandbox.path(".postgresql")).unwrap();
    fs::copy(cluster.dir.join("ca.crt"), sandbox.path(".postgresql/root.crt")).unwrap();
    init(&sandbox, 0, &at("db.test", "sslmode=verify-full"));
    init(&sandbox, 1, &at("other.test", "sslmode=verify-full")).stderr_has("not valid for name");
    sandbox.write(".postgresql/root.crl", "");
    init(&sandbox, 1, &at("db.test", "sslmode=verify-full")).stderr_has("revocation list");
}

#[test]
fn a_client_certificate_logs_in() {
    let Some(cluster) = with_tls() else { return };
    let sandbox = Sandbox::at(format!("{}?sslmode=require", cluster.url("robot")));
    sandbox.exits(1, "init").stderr_has("requires a valid client certificate");
    let with_key = format!("{}&sslcert={}/client.crt&sslkey=key", sandbox.db, cluster.dir.display());
    fs::copy(cluster.dir.join("client.key"), sandbox.path("key")).unwrap();
    init(&sandbox, 0, &with_key);
    set_mode(&sandbox.path("key"), 0o644);
    init(&sandbox, 1, &with_key).stderr_has("chmod 600");

    let old = with_key.replace("client.crt", "old-client.crt");
    set_mode(&sandbox.path("key"), 0o600);
    init(&sandbox, 1, &old).stderr_has("not usable with its key");
    fs::copy(cluster.dir.join("old-client.key"), sandbox.path("key")).unwrap();
    init(&sandbox, 0, &old);
    // The key's path is relative, and the job runs elsewhere.
    sandbox.ok(&format!("--db '{old}' submit --dir / -- qlane status"));
    sandbox.ok(&format!("--db '{old}' run-workers --drain"));
}

fn at(cluster: &Cluster, host: &str, query: &str) -> String {
    let query = query.replace("DIR", &cluster.dir.display().to_string());
    format!("postgres://app@{host}:{}/app?hostaddr=127.0.0.1&{query}", cluster.port)
}

const VERIFIED: &str = "sslmode=verify-full&sslrootcert=DIR/ca.crt";

#[test]
fn certificates_that_libpq_accepts_work_on_both_versions_of_tls() {
    let Some(cluster) = with_tls() else { return };
    let sandbox = Sandbox::new();
    for version in ["TLSv1.2", "TLSv1.3"] {
        administer(&cluster, &format!("ALTER SYSTEM SET ssl_max_protocol_version = '{version}'"));
        for (certificate, host) in [
            ("old", "db.test"),
            ("old-rsa", "db.test"),
            ("chained", "db.test"),
            ("marked", "db.test"),
            ("wild", "one.db.test"),
        ] {
            present(&cluster, certificate);
            init(&sandbox, 0, &at(&cluster, host, "channel_binding=require"));
            init(&sandbox, 0, &at(&cluster, host, VERIFIED));
            init(&sandbox, 1, &at(&cluster, "a.b.db.test", VERIFIED)).stderr_has("not valid for name");
        }
    }
}

#[test]
fn a_certificate_of_version_1_needs_a_real_authority() {
    let Some(cluster) = with_tls() else { return };
    for certificate in ["by-server", "by-old", "by-namesake"] {
        present(&cluster, certificate);
        init(&Sandbox::new(), 1, &at(&cluster, "db.test", VERIFIED)).stderr_has("no trusted authority");
    }
}

#[test]
fn a_server_that_offers_tls_is_never_tried_again_without() {
    let Some(cluster) = with_tls() else { return };
    let sandbox = Sandbox::new();
    admit(&cluster, "hostnossl all app 127.0.0.1/32 scram-sha-256");
    init(&sandbox, 1, &at(&cluster, "db.test", "sslrootcert=DIR/stranger.crt")).stderr_has("no trusted authority");
    init(&sandbox, 1, &at(&cluster, "db.test", "")).stderr_has("hostssl").stderr_has("sslmode=disable");
    init(&sandbox, 0, &at(&cluster, "db.test", "sslmode=disable"));
}
