//! A scratch directory with its own database, and ways to run qlane in it and wait for things.

use std::{
    fmt, fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Child, Command, Output, Stdio},
    sync::atomic::{AtomicU32, Ordering},
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal};
use serde_json::Value;

use crate::database::{Database, WriteLock};

/// A handler that appends each payload, as a line, to the file `out`.
pub const RECORD: &str = "printf '%s\\n' \"$(cat)\" >> out";
/// How long any one thing may take on a slow machine before a test gives up.
const TIMEOUT: Duration = Duration::from_secs(90);

pub struct Sandbox {
    dir: tempfile::TempDir,
    /// The value of `QLANE_DB`.
    pub db: String,
    database: Database,
    spawned: AtomicU32,
}

/// What a finished command wrote.
pub struct Finished {
    /// The exact bytes of stdout.
    pub bytes: Vec<u8>,
    pub stdout: String,
    pub stderr: String,
}

/// A qlane in the background, which is killed if the test ends first.
pub struct Process {
    child: Child,
    stdout: PathBuf,
    stderr: PathBuf,
}

/// Polls until the condition holds.
#[track_caller]
pub fn until(what: &str, mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < TIMEOUT, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A file of the project, such as an example.
pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Sandbox {
    /// On the kind of store that `QLANE_TEST_STORE` names, which is a file by default. The store does not exist yet.
    pub fn new() -> Self {
        match std::env::var("QLANE_TEST_STORE").as_deref() {
            Err(_) | Ok("sqlite") => Self::on_file(),
            Ok("postgres") => Self::on_postgres().expect("QLANE_TEST_STORE=postgres needs a server"),
            Ok(other) => panic!("QLANE_TEST_STORE is sqlite or postgres, not '{other}'"),
        }
    }

    /// For a test of what only a SQLite file has. The file is `q.db`, and does not exist yet.
    pub fn on_file() -> Self {
        let dir = tempfile::tempdir().unwrap();
        let database = Database::File(dir.path().join("q.db"));
        Self { dir, db: database.address(), database, spawned: AtomicU32::new(0) }
    }

    /// The store is a schema of its own on the shared server, and does not exist yet. `None` if there is no server.
    pub fn on_postgres() -> Option<Self> {
        let database = Database::new_schema()?;
        Some(Self { db: database.address(), database, ..Self::on_file() })
    }

    /// On a store that the test looks after, and that [`Self::sql`] and [`Self::lock`] do not reach.
    pub fn at(url: String) -> Self {
        Self { db: url, ..Self::on_file() }
    }

    pub fn is_on_file(&self) -> bool {
        Path::new(&self.db).is_absolute()
    }

    /// The store as qlane names it: without symbolic links, or without a password.
    pub fn shown_db(&self) -> String {
        if self.is_on_file() {
            return self.path("").canonicalize().unwrap().join("q.db").display().to_string();
        }
        let Some((login, place)) = self.db.split_once('@') else { return self.db.clone() };
        format!("{}@{place}", login.split(':').take(2).collect::<Vec<_>>().join(":"))
    }

    /// With a database, for commands that would not create one.
    pub fn initialised(self) -> Self {
        self.ok("init");
        self
    }

    /// On PostgreSQL, only a queue that is bound to this host fails its messages for a file that the host lacks.
    pub fn bind_to_this_host(&self, queue: &str) {
        self.ok(&format!("queue set {queue} --host {}", rustix::system::uname().nodename().to_string_lossy()));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    /// Any program, in the sandbox, with qlane first on its PATH.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let own = Path::new(env!("CARGO_BIN_EXE_qlane")).parent().unwrap().display();
        let mut command = Command::new(program);
        command.current_dir(self.dir.path()).env_clear().stdin(Stdio::null());
        command.env("PATH", format!("{own}:{}", std::env::var("PATH").unwrap()));
        command.env("HOME", self.dir.path()).env("QLANE_DB", &self.db).env("TZ", "UTC").env("USER", "tester");
        if matches!(self.database, Database::Schema { .. }) {
            // Workers keep their side files there.
            command.env("TMPDIR", self.dir.path());
        }
        command
    }

    /// qlane, with arguments that are split as a shell would split them.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_qlane"));
        command.args(shlex::split(line).expect("balanced quotes"));
        command
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Finished {
        self.exits(0, line)
    }

    #[track_caller]
    pub fn exits(&self, code: i32, line: &str) -> Finished {
        expect(code, &mut self.command(line), b"")
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("--json {line}")).stdout).unwrap()
    }

    /// Runs a command that prints one id.
    #[track_caller]
    pub fn id(&self, line: &str) -> i64 {
        self.ok(line).stdout.trim().parse().unwrap()
    }

    #[track_caller]
    pub fn drain(&self, code: i32) -> Finished {
        self.exits(code, "run-workers --drain")
    }

    pub fn spawn(&self, line: &str) -> Process {
        self.start(&mut self.command(line))
    }

    pub fn start(&self, command: &mut Command) -> Process {
        let number = self.spawned.fetch_add(1, Ordering::Relaxed);
        let stdout = self.path(&format!("process-{number}.stdout"));
        let stderr = self.path(&format!("process-{number}.stderr"));
        command.stdout(fs::File::create(&stdout).unwrap()).stderr(fs::File::create(&stderr).unwrap());
        Process { child: command.spawn().unwrap(), stdout, stderr }
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// The lines of a file that may not exist yet.
    pub fn lines(&self, name: &str) -> Vec<String> {
        fs::read_to_string(self.path(name)).unwrap_or_default().lines().map(str::to_owned).collect()
    }

    /// Runs SQL on the store as another program would. Returns a line for each row, with `|` between columns.
    #[track_caller]
    pub fn sql(&self, sql: &str) -> String {
        self.database.sql(sql)
    }

    pub fn lock(&self) -> WriteLock {
        self.database.lock()
    }

    /// The directory of the workers' side files, once one has run.
    pub fn side_dir(&self) -> PathBuf {
        if self.is_on_file() {
            return self.path("q.db-workers");
        }
        let own = self.path(&format!("qlane-{}", rustix::process::geteuid().as_raw()));
        fs::read_dir(own).unwrap().next().unwrap().unwrap().path()
    }

    /// Opens a SQLite file as another program would.
    pub fn sqlite(&self, name: &str) -> rusqlite::Connection {
        let connection = rusqlite::Connection::open(self.path(name)).unwrap();
        connection.busy_timeout(TIMEOUT).unwrap();
        connection
    }
}

/// Runs a command to its end, and checks its exit code.
#[track_caller]
pub fn expect(code: i32, command: &mut Command, stdin: &[u8]) -> Finished {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut pipe, pid) = (child.stdin.take().unwrap(), Pid::from_child(&child));
    let (exited, watchdog) = std::sync::mpsc::channel::<()>();
    let Output { status, stdout, stderr } = std::thread::scope(|scope| {
        // A command that refuses its input may close the pipe early.
        scope.spawn(move || pipe.write_all(stdin));
        scope.spawn(move || {
            watchdog.recv_timeout(TIMEOUT).or_else(|_| rustix::process::kill_process(pid, Signal::KILL))
        });
        let output = child.wait_with_output().unwrap();
        exited.send(()).ok();
        output
    });
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let finished = Finished { stdout: text(&stdout), stderr: text(&stderr), bytes: stdout };
    assert_eq!(status.code(), Some(code), "{:?}\n{finished}", command.get_args());
    finished
}

/// One shell word.
pub fn quote(word: &str) -> String {
    shlex::try_quote(word).unwrap().into_owned()
}

impl Finished {
    #[track_caller]
    pub fn stdout_has(&self, text: &str) -> &Self {
        assert!(self.stdout.contains(text), "no '{text}' on stdout\n{self}");
        self
    }

    #[track_caller]
    pub fn stderr_has(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "no '{text}' on stderr\n{self}");
        self
    }
}

/// Each stream that is not empty, under a label.
impl fmt::Display for Finished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, text) in [("stdout", &self.stdout), ("stderr", &self.stderr)] {
            if text.is_empty() {
                continue;
            }
            write!(f, "--- {label}\n{text}")?;
            if !text.ends_with('\n') {
                writeln!(f, "[no newline]")?;
            }
        }
        Ok(())
    }
}

impl Process {
    pub fn signal(&self, signal: Signal) {
        rustix::process::kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// What it has written to stdout so far.
    pub fn stdout(&self) -> String {
        fs::read_to_string(&self.stdout).unwrap()
    }

    /// What it has written to stderr so far.
    pub fn stderr(&self) -> String {
        fs::read_to_string(&self.stderr).unwrap()
    }

    #[track_caller]
    pub fn exits(&mut self, code: i32) {
        until("the process exits", || self.child.try_wait().unwrap().is_some());
        assert_eq!(self.child.wait().unwrap().code(), Some(code), "{}{}", self.stdout(), self.stderr());
    }

    /// Asks a worker to stop, and checks that it does so in good order.
    #[track_caller]
    pub fn stop(&mut self) {
        self.signal(Signal::TERM);
        self.exits(0);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
