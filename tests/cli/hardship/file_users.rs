//! One file, and several Unix users. Acting as those takes root and `setpriv`; without them these tests do nothing.

use std::{
    fs,
    os::unix::fs::{PermissionsExt, chown},
    process::Command,
};

use crate::support::{Finished, Sandbox, expect, until};

/// Each user has a primary group of the same number, and is a member of [`TEAM`].
const OWNER: u32 = 61001;
const OTHER: u32 = 61002;
const TEAM: u32 = 61000;

struct Host(Sandbox);

impl Host {
    /// The database is `data/q.db`, in a directory of the owner's with this mode.
    fn new(dir_mode: u32) -> Option<Self> {
        if !rustix::process::geteuid().is_root() {
            crate::cluster::skip("root, to act as other users");
            return None;
        }
        let host = Self(Sandbox::on_file());
        let s = &host.0;
        // The build directory may be closed to other users.
        let program = env!("CARGO_BIN_EXE_qlane");
        if fs::hard_link(program, s.path("qlane")).is_err() {
            expect(0, s.program("cp").args([program, "qlane"]), b"");
        }
        fs::create_dir(s.path("data")).unwrap();
        chown(s.path("data"), Some(OWNER), Some(TEAM)).unwrap();
        host.chmod("", 0o755);
        host.chmod("data", dir_mode);
        expect(0, &mut host.command(OWNER, "--version"), b"");
        Some(host)
    }

    fn chmod(&self, name: &str, mode: u32) {
        fs::set_permissions(self.0.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }

    fn command(&self, user: u32, line: &str) -> Command {
        let mut command = self.0.program("setpriv");
        command.args([format!("--reuid={user}"), format!("--regid={user}"), format!("--groups={TEAM}")]);
        command.arg(self.0.path("qlane")).args(shlex::split(line).unwrap());
        command.env("QLANE_DB", self.0.path("data/q.db"));
        command
    }

    #[track_caller]
    fn run(&self, user: u32, code: i32, line: &str) -> Finished {
        expect(code, &mut self.command(user, line), b"")
    }

    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path("data")).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// As a read-only query by another program does.
    fn leave_companions(&self) {
        for name in ["data/q.db-wal", "data/q.db-shm"] {
            self.0.write(name, "");
            chown(self.0.path(name), Some(OTHER), Some(OTHER)).unwrap();
            self.chmod(name, 0o644);
        }
    }
}

#[test]
fn a_reader_leaves_nothing_behind() {
    for dir_mode in [0o1777, 0o755] {
        let Some(host) = Host::new(dir_mode) else { return };
        host.run(OWNER, 0, "init --mode 0644");
        host.run(OWNER, 0, "queue add q --pull");
        host.run(OWNER, 0, "enqueue -q q first");
        host.run(OWNER, 0, "alert add backlog -q q --pending 5 --notify-exec true");
        for line in ["check", "queue list", "why 1", "db check", "export", "system status"] {
            host.run(OTHER, 0, line);
        }
        for line in ["enqueue -q q x", "run-workers --drain", "db compact", "db restore --yes qlane"] {
            host.run(OTHER, 1, line);
        }
        host.run(OTHER, 1, "enqueue -q q x").stderr_has("with mode 0644");
        host.run(OWNER, 0, "alert set backlog --pending 0");
        host.run(OTHER, 1, "check").stdout_has("alert backlog");
        assert_eq!(host.files(), ["q.db"]);
        host.run(OWNER, 0, "enqueue -q q second");
    }
}

#[test]
fn a_reader_sees_what_a_later_writer_does() {
    let Some(host) = Host::new(0o1777) else { return };
    host.run(OWNER, 0, "init --mode 0644");
    host.run(OWNER, 0, "queue add q --exec true");
    host.run(OWNER, 0, "enqueue -q q x");
    host.run(OTHER, 0, "db backup data/before.db");
    let reader = host.0.start(&mut host.command(OTHER, "events --follow"));
    until("the reader has read the file", || reader.stdout().contains("add"));
    host.run(OWNER, 0, "queue add later --pull");
    until("the reader sees the change", || reader.stdout().contains("later"));
    let _worker = host.0.start(&mut host.command(OWNER, "run-workers"));
    host.run(OTHER, 0, "wait 1");
    host.run(OTHER, 0, "check");
}

#[test]
fn a_reader_leaves_a_source_alone() {
    let Some(host) = Host::new(0o1777) else { return };
    let schema = "PRAGMA journal_mode = WAL; CREATE TABLE orders (id INTEGER PRIMARY KEY)";
    host.0.sqlite("data/app.db").execute_batch(schema).unwrap();
    chown(host.0.path("data/app.db"), Some(OWNER), None).unwrap();
    host.chmod("data/app.db", 0o644);
    host.run(OWNER, 0, "init --mode 0644");
    host.run(OWNER, 0, "source add app data/app.db --capture triggers");
    host.run(OWNER, 0, "object add order --source app --table orders");
    host.run(OTHER, 0, "pipeline status");
    host.run(OTHER, 1, "--db data/own.db source add app data/app.db").stderr_has("read-only");
    assert_eq!(host.files(), ["app.db", "own.db", "q.db"]);
}

#[test]
fn what_another_program_left_behind_is_removed() {
    let Some(host) = Host::new(0o775) else { return };
    host.run(OWNER, 0, "init --mode 0644");
    host.leave_companions();
    host.run(OWNER, 0, "queue add q --pull");
    assert_eq!(host.files(), ["q.db"]);
}

#[test]
fn db_check_names_what_locks_the_owner_out() {
    let Some(host) = Host::new(0o1777) else { return };
    chown(host.0.path("data"), Some(0), None).unwrap();
    host.run(OWNER, 0, "init --mode 0644");
    host.leave_companions();
    for user in [OWNER, OTHER] {
        host.run(user, 1, "db check").stdout_has("q.db-wal belongs to").stdout_has("locks uid 61001 out");
    }
    host.run(OWNER, 1, "queue add q").stderr_has("q.db-wal belongs to");
}

fn members_take_turns(host: &Host) {
    host.run(OWNER, 0, "queue add q --exec true");
    for (worker, producer) in [(OWNER, OTHER), (OTHER, OWNER)] {
        let mut running = host.0.start(&mut host.command(worker, "run-workers"));
        until("the worker has started", || host.0.path("data/q.db-workers").exists());
        host.run(producer, 0, "enqueue -q q --wait x");
        host.run(producer, 0, "db check");
        running.stop();
    }
}

#[test]
fn init_sets_a_group_up() {
    let Some(host) = Host::new(0o700) else { return };
    host.run(OWNER, 0, &format!("init --group {TEAM}"));
    members_take_turns(&host);
    assert!(!host.run(OTHER, 0, "db check").stderr.contains("group"));
    host.run(OTHER, 1, "init --mode 0600").stderr_has("as its owner");
}

#[test]
fn a_group_can_share_a_file_without_setgid() {
    let Some(host) = Host::new(0o770) else { return };
    host.run(OWNER, 0, "init --mode 0660");
    chown(host.0.path("data/q.db"), None, Some(TEAM)).unwrap();
    members_take_turns(&host);
    host.run(OTHER, 0, "db check").stderr_has("not setgid");
}

#[test]
fn a_restore_only_reads_the_backup_and_its_directory() {
    for (dir_mode, file_mode) in [(0o755, 0o666), (0o777, 0o444)] {
        let Some(host) = Host::new(0o755) else { return };
        let s = &host.0;
        fs::create_dir(s.path("backups")).unwrap();
        s.ok("init");
        s.ok("enqueue kept");
        s.ok("db backup backups/b.db");
        host.chmod("backups", dir_mode);
        host.chmod("backups/b.db", file_mode);
        host.run(OWNER, 0, "db restore backups/b.db");
        host.run(OWNER, 0, "message list").stdout_has("kept");
        assert_eq!(fs::read_dir(s.path("backups")).unwrap().count(), 1);
    }
}
