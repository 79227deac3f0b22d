//! Proves that a worker is alive, and lets others end its handlers once it is not.
//!
//! A worker holds a kernel lock on its own side file, so no heartbeat can lapse. The file has a
//! line for each handler process. A token is written before the spawn and the process group after
//! it, so there is no moment at which a kill leaves a handler that cannot be found.

use std::{
    collections::BTreeSet,
    fs::{self, File, TryLockError},
    io::{self, Read, Seek},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use rustix::process::Signal;

use super::{
    Lease, Shortage, SideDir, StartLog,
    job_control::JobControl,
    line_file::LineFile,
    live_log::{self, Writer},
    process_table,
};
use crate::model::{MessageId, WorkerId};

pub const TOKEN_VARIABLE: &str = "QLANE_HANDLER_TOKEN";
const LINE_WIDTH: usize = 128;

pub struct Presence {
    pub starts: Arc<StartLog>,
    pub lease: Arc<Lease>,
    pub jobs: JobControl,
    side: SideDir,
    id: WorkerId,
    spawns: AtomicU64,
    /// The locked file. Its heading describes the worker.
    lines: LineFile,
}

fn file_name(id: WorkerId) -> String {
    format!("{id}.worker")
}

impl Presence {
    pub fn announce(side: &SideDir, id: WorkerId) -> io::Result<Self> {
        let file = side.create(&file_name(id))?;
        file.lock()?;
        let starts = Arc::new(StartLog::create(side, id)?);
        let session = process_table::session_of(process_table::own_pid()).unwrap_or(0);
        let heading = format!("{} {session}", process_table::epoch().map_err(io::Error::other)?);
        let lines = LineFile::new(file, LINE_WIDTH, &heading)?;
        Ok(Self {
            starts,
            lease: Arc::default(),
            jobs: JobControl::default(),
            side: side.clone(),
            id,
            spawns: AtomicU64::new(0),
            lines,
        })
    }

    /// Where a running attempt's output can be written for `logs --follow` to read.
    pub fn create_live_log(&self, id: MessageId, run: u32, whole_until: Instant) -> Option<Writer> {
        Writer::create(&self.side, id, run, whole_until)
    }

    /// Returns the line of a process that is about to be spawned, and its token.
    pub(super) fn before_spawn(&self) -> io::Result<(usize, String)> {
        let line = self.lines.take();
        let token = format!("{}.{}", self.id, self.spawns.fetch_add(1, Ordering::Relaxed));
        self.lines.write(line, &token).inspect_err(|_| self.after_exit(line))?;
        Ok((line, token))
    }

    pub(super) fn after_spawn(&self, line: usize, token: &str, group: i32) {
        // Should this fail, the token alone still finds the process.
        let _ = self.lines.write(line, &format!("{token} {group} {}", process_table::ticks()));
    }

    pub(super) fn after_exit(&self, line: usize) {
        let _ = self.lines.write(line, "");
        self.lines.release(line);
    }

    /// Whether the worker's file is in this directory, so that its lock can prove it dead.
    pub fn is_here(side: &SideDir, id: WorkerId) -> bool {
        side.path().join(file_name(id)).exists()
    }

    /// Whether a worker is alive. In doubt the answer is yes, since its messages must not run twice at once.
    pub fn is_alive(side: &SideDir, id: WorkerId, pid: u32) -> bool {
        let path = side.path().join(file_name(id));
        match File::open(&path) {
            Ok(file) => matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock | TryLockError::Error(_))),
            // Someone may have deleted the file from under a live worker, which then still has it open.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let deleted = super::files::with_suffix(&path, " (deleted)");
                match fs::read_dir(format!("/proc/{pid}/fd")) {
                    Ok(open) => open.flatten().any(|fd| fs::read_link(fd.path()).is_ok_and(|target| target == deleted)),
                    // Another user's open files cannot be seen.
                    Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                        process_table::is_same_program(pid)
                    }
                    Err(error) => Shortage::behind(&error).is_some(),
                }
            }
            Err(_) => true,
        }
    }

    /// Kills what is left of a dead worker's handlers. Returns whether all of them are gone.
    pub fn end_orphans(side: &SideDir, id: WorkerId) -> bool {
        match Self::open(side, id) {
            Ok(file) => Self::end_orphans_in(&file),
            Err(error) => error.kind() == io::ErrorKind::NotFound,
        }
    }

    /// A worker's file stays readable through this even if a cleaner removes it.
    pub fn open(side: &SideDir, id: WorkerId) -> io::Result<File> {
        File::open(side.path().join(file_name(id)))
    }

    /// The same as [`Self::end_orphans`], for a file that is open.
    pub fn end_orphans_in(mut file: &File) -> bool {
        let mut record = Vec::new();
        if file.rewind().and_then(|()| file.read_to_end(&mut record)).is_err() {
            return false;
        }
        let Ok(groups) = orphaned_groups(&String::from_utf8_lossy(&record)) else { return false };
        let deadline = Instant::now() + Duration::from_millis(250);
        loop {
            let left: Vec<_> = groups.iter().filter(|group| process_table::group_is_alive(**group)).collect();
            // Another user's handlers cannot be killed, so only a later call can find them gone.
            if left.iter().all(|group| process_table::group_is_foreign(**group)) || Instant::now() > deadline {
                return left.is_empty();
            }
            for group in left {
                process_table::signal_group(*group, Signal::KILL);
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Removes a worker's file, once nothing in the database refers to it.
    pub fn forget(side: &SideDir, id: WorkerId) {
        StartLog::remove(side, id);
        side.remove(&file_name(id));
        live_log::sweep(side);
        side.remove_if_empty();
    }

    /// Removes files of workers that died before they were registered, or after they had left.
    pub fn sweep(side: &SideDir, registered: &[WorkerId]) {
        live_log::sweep(side);
        for entry in fs::read_dir(side.path()).into_iter().flatten().flatten() {
            let id = entry
                .file_name()
                .to_str()
                .and_then(|name| name.strip_suffix(".worker").or(name.strip_suffix(".starts"))?.parse().ok());
            // A new file may not be locked yet.
            let age = entry.metadata().ok().and_then(|file| file.modified().ok()?.elapsed().ok());
            if let Some(id) = id
                && !registered.contains(&id)
                && age > Some(Duration::from_secs(60))
                && !Self::is_alive(side, id, 0)
            {
                StartLog::remove(side, id);
                side.remove(&file_name(id));
            }
        }
    }
}

/// The process groups that a worker's file proves to be its handlers.
fn orphaned_groups(record: &str) -> Result<BTreeSet<i32>, Shortage> {
    let mut lines = record.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let session = match lines.next().as_deref() {
        Some([epoch, session]) if *epoch == process_table::epoch()? => session.parse::<i32>().unwrap_or(-1),
        _ => return Ok(BTreeSet::new()),
    };
    let table = process_table::all()?;
    let mut groups = BTreeSet::new();
    for line in lines.filter(|line| !line.is_empty()) {
        let recorded =
            line.get(1).zip(line.get(2)).and_then(|(group, at)| Some((group.parse().ok()?, at.parse().ok()?)));
        let Some(table) = &table else {
            // Without a process table, a leader in the worker's session is the best evidence there is.
            let in_session = |leader: &i32| process_table::session_of(*leader) == Some(session);
            groups.extend(recorded.map(|(group, _)| group).filter(in_session));
            continue;
        };
        // A leader that started after the record was made has merely been given the same id.
        let reused = |(group, at): &(i32, u64)| table.iter().any(|found| found.pid == *group && found.started > *at);
        let group = recorded.filter(|recorded| !reused(recorded)).map(|(group, _)| group);
        let token = format!("{TOKEN_VARIABLE}={}", line[0]);
        for process in table.iter().filter(|process| process.session == session) {
            if Some(process.group) == group || process.has_variable(&token)? {
                groups.insert(process.group);
            }
        }
        // `/proc` may hide other users' processes. The group then counts, unless its leader is in another session.
        if let Some(group) = group
            && process_table::group_is_foreign(group)
            && !table.iter().any(|process| process.group == group)
            && process_table::session_of(group).is_none_or(|found| found == session)
        {
            groups.insert(group);
        }
    }
    groups.remove(&process_table::own_group());
    Ok(groups)
}
