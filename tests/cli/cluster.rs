//! The PostgreSQL server that tests run on: the one that `QLANE_TEST_POSTGRES` names, or else a throwaway cluster.
//!
//! Without either, those tests are skipped aloud, unless `QLANE_TEST_NO_SKIP` is set.
//!
//! `QLANE_TEST_POSTGRES_BIN` names the directory of the `initdb` that throwaway clusters come from.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    os::unix::{fs::chown, process::CommandExt},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::LazyLock,
};

const NOBODY: u32 = 65534;

/// Stops the server and removes its files when stdin closes, so that a test that is killed leaves neither.
const KEEPER: &str = r#"trap '' INT TERM; read -r _; "$0" -D "$1/data" -m immediate stop; rm -rf "$1""#;

/// A server of the test's own, on loopback. `admin` is its superuser, and `app` an ordinary role that owns the
/// database `app`.
pub struct Cluster {
    pub dir: PathBuf,
    pub port: u16,
    keeper: Child,
}

/// The URL of a database in which a test may create a schema of its own.
pub fn shared_url() -> Option<&'static str> {
    static SHARED: LazyLock<Option<(String, Option<Cluster>)>> = LazyLock::new(|| {
        if let Ok(url) = std::env::var("QLANE_TEST_POSTGRES") {
            return Some((url, None));
        }
        let cluster = Cluster::start()?;
        // Tests run side by side, each with several processes. None of them needs this server's data to last.
        let connections = 100 + 25 * std::thread::available_parallelism().map_or(1, usize::from);
        psql(&cluster.url("admin"), &format!("ALTER SYSTEM SET max_connections = {connections}"));
        psql(&cluster.url("admin"), "ALTER SYSTEM SET fsync = off");
        cluster.control("restart");
        Some((cluster.url("app"), Some(cluster)))
    });
    SHARED.as_ref().map(|(url, _)| url.as_str())
}

pub fn with_schema(url: &str, schema: &str) -> String {
    format!("{url}{}schema={schema}", if url.contains('?') { '&' } else { '?' })
}

/// Says that a test cannot run here. The test harness would hide what `eprintln!` writes.
pub fn skip(missing: &str) {
    assert!(std::env::var_os("QLANE_TEST_NO_SKIP").is_none(), "this test needs {missing}");
    writeln!(std::io::stderr(), "SKIPPED: a test needs {missing}").ok();
}

/// Finds a program on the PATH, or where Debian keeps it.
pub fn find_program(name: &str) -> Option<PathBuf> {
    let mut dirs: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    dirs.push("/usr/sbin".into());
    dirs.extend(fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten().map(|dir| dir.path().join("bin")));
    dirs.into_iter().find_map(|dir| dir.join(name).canonicalize().ok())
}

/// A command that does not run as root, which servers refuse.
pub fn unprivileged(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    command.current_dir("/").stdin(Stdio::null());
    if rustix::process::geteuid().is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    command
}

/// Gives a file to the user that [`unprivileged`] commands run as.
pub fn hand_over(path: &Path) {
    if rustix::process::geteuid().is_root() {
        chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
    }
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// A directory that was named must have it, or a run that is meant for one version would pass on another.
fn initdb() -> Option<PathBuf> {
    let Some(dir) = std::env::var_os("QLANE_TEST_POSTGRES_BIN") else { return find_program("initdb") };
    Some(Path::new(&dir).join("initdb").canonicalize().expect("QLANE_TEST_POSTGRES_BIN names the directory of initdb"))
}

pub fn server_program(name: &str) -> PathBuf {
    initdb().unwrap().with_file_name(name)
}

#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim_end().to_owned()
}

impl Cluster {
    /// `None`, said aloud, if PostgreSQL is not installed.
    pub fn start() -> Option<Self> {
        let Some(initdb) = initdb() else {
            skip("PostgreSQL's initdb");
            return None;
        };
        let dir = tempfile::Builder::new().prefix("qlane-cluster-").tempdir().unwrap().keep();
        hand_over(&dir);
        let mut keeper = unprivileged("sh");
        keeper.args(["-c", KEEPER]).arg(server_program("pg_ctl")).arg(&dir);
        let keeper = keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let cluster = Self { dir, port: free_port(), keeper };

        let settings = ["-U", "admin", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync", "-D"];
        run(unprivileged(initdb).args(settings).arg(cluster.dir.join("data")));
        cluster.control("start");
        let maintenance = format!("postgres://admin@127.0.0.1:{}/postgres", cluster.port);
        psql(&maintenance, "CREATE ROLE app LOGIN");
        psql(&maintenance, "CREATE DATABASE app OWNER app");
        Some(cluster)
    }

    /// `start`, `reload`, `promote`, or a `stop` or `restart` that is as abrupt as a crash.
    pub fn control(&self, action: &str) {
        let options = format!("-p {} -h 127.0.0.1 -k {}", self.port, self.dir.display());
        let mut pg_ctl = unprivileged(server_program("pg_ctl"));
        pg_ctl.arg("-D").arg(self.dir.join("data")).arg("-l").arg(self.dir.join("log"));
        run(pg_ctl.args(["-w", "-m", "immediate", "-o", &options, action]));
    }

    /// The URL of the database `app`.
    pub fn url(&self, role: &str) -> String {
        format!("postgres://{role}@127.0.0.1:{}/app", self.port)
    }

    /// Such as 18.
    pub fn major_version(&self) -> u32 {
        psql(&self.url("admin"), "SHOW server_version_num").parse::<u32>().unwrap() / 10_000
    }
}

/// Runs SQL as another program would, and returns the rows, with `|` between columns.
#[track_caller]
pub fn psql(url: &str, sql: &str) -> String {
    run(psql_command(url).args(["-c", sql]))
}

pub fn psql_command(url: &str) -> Command {
    // Debian's `psql` on the PATH is a wrapper, which is slow to start and needs to be called by that name.
    let beside_server = initdb().map(|initdb| initdb.with_file_name("psql")).filter(|psql| psql.exists());
    let mut command = Command::new(beside_server.unwrap_or("psql".into()));
    command.args(["-XqAt", "-v", "ON_ERROR_STOP=1", "-d", url]);
    command
}

impl Drop for Cluster {
    fn drop(&mut self) {
        // `wait` closes the keeper's stdin first.
        self.keeper.wait().ok();
    }
}

/// A connection that stays open from one statement to the next. A statement that fails does not end its transaction.
pub struct Session(Child);

impl Session {
    pub fn open(url: &str) -> Self {
        let mut psql = psql_command(url);
        psql.args(["-v", "ON_ERROR_STOP=0", "-v", "ON_ERROR_ROLLBACK=on"]);
        Self(psql.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
    }

    /// Whether the last of these statements succeeded.
    pub fn run(&mut self, sql: &str) -> bool {
        writeln!(self.0.stdin.as_mut().unwrap(), "{sql};\n\\echo failed=:ERROR").unwrap();
        let mut lines = BufReader::new(self.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        lines.find(|line| line.starts_with("failed=")).expect("the connection is lost") == "failed=false"
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // `wait` closes its stdin first.
        self.0.wait().ok();
    }
}

#[test]
fn a_cluster_has_the_version_of_the_chosen_programs() {
    let Some(cluster) = Cluster::start() else { return };
    let version = run(Command::new(server_program("initdb")).arg("--version"));
    assert!(version.contains(&format!("(PostgreSQL) {}", cluster.major_version())), "{version}");
}
