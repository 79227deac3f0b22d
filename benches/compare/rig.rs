//! A scratch directory, and ways to time things in it and report them.

use std::{
    fs,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use crate::stand_ins;

pub struct Rig {
    dir: PathBuf,
    qlane: PathBuf,
}

/// A process that is killed when it is dropped.
pub struct Background(pub Child);

impl Drop for Background {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[derive(Clone, Copy)]
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
    None,
}

/// `SHRINK=20` divides the count by 20, to try a long part out quickly.
pub fn sized(count: usize) -> usize {
    count.div_ceil(std::env::var("SHRINK").map_or(1, |divisor| divisor.parse().unwrap()))
}

pub fn report(what: &str, value: f64, unit: &str, target: Target, detail: &str) {
    let verdict = |met: bool| if met { "met" } else { "MISSED" };
    let target = match target {
        Target::AtMost(most) => format!("  [at most {most}: {}]", verdict(value <= most)),
        Target::AtLeast(least) => format!("  [at least {least}: {}]", verdict(value >= least)),
        Target::None => String::new(),
    };
    println!("{what}: {value:.2}{unit}{target}  {detail}");
}

/// Reports the ratio of two times.
pub fn times(what: &str, ours: f64, theirs: f64, target: Target) {
    report(what, ours / theirs, "x", target, &format!("({:.2} ms against {:.2} ms)", ours * 1e3, theirs * 1e3));
}

/// Reports the ratio of two rates.
pub fn rates(what: &str, ours: f64, theirs: f64, target: Target) {
    report(what, ours / theirs, "x", target, &format!("({ours:.0}/s against {theirs:.0}/s)"));
}

pub fn percentile(mut samples: Vec<f64>, share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() as f64 * share) as usize).min(samples.len() - 1)]
}

/// The median of each trial. They take turns, so that drift affects all alike.
pub fn race<const N: usize>(rounds: usize, mut trials: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let mut samples = [const { Vec::new() }; N];
    for _ in 0..rounds {
        trials.iter_mut().zip(&mut samples).for_each(|(trial, samples)| samples.push(trial()));
    }
    samples.map(|samples| percentile(samples, 0.5))
}

/// Runs a command that must succeed, and returns its seconds.
pub fn time(command: &mut Command) -> f64 {
    let started = Instant::now();
    let status = command.status().unwrap();
    assert!(status.success(), "{command:?} gave {status}");
    started.elapsed().as_secs_f64()
}

/// A process's peak resident memory so far, in MB.
pub fn peak_memory(pid: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    Some(
        status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix(" kB")?.parse::<f64>().ok()?
            / 1024.0,
    )
}

/// The processor time that a process's main thread has used, in seconds.
pub fn processor_time(pid: u32) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{pid}/schedstat")).unwrap();
    stat.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9
}

#[derive(Default)]
pub struct Usage {
    pub seconds: f64,
    pub memory: f64,
    pub wal: f64,
}

impl Rig {
    /// On the build's own disk, since a temporary directory may be in memory.
    pub fn new() -> Self {
        let qlane =
            std::env::var("QLANE").ok().or(option_env!("CARGO_BIN_EXE_qlane").map(str::to_owned)).expect("QLANE");
        let dir = Path::new(option_env!("CARGO_TARGET_TMPDIR").unwrap_or("/var/tmp"))
            .join(format!("compare-{}", std::process::id()));
        fs::create_dir_all(&dir).unwrap();
        Self { dir, qlane: fs::canonicalize(qlane).unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.join(name)
    }

    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        // Cargo's library path would slow down every start of every program.
        command
            .args(args)
            .current_dir(&self.dir)
            .env_remove("LD_LIBRARY_PATH")
            .stdin(Stdio::null())
            .stdout(Stdio::null());
        command
    }

    /// Says so if a peer is not installed.
    pub fn has(&self, peer: &str, probe: &str) -> bool {
        let found = self.program("sh", &["-c", probe]).stderr(Stdio::null()).status().unwrap().success();
        if !found {
            println!("skipped: {peer} is not installed");
        }
        found
    }

    /// qlane on the file `db`. Words are split at spaces, and `~` stands for a space inside one.
    pub fn qlane(&self, db: &str, words: &str) -> Command {
        let mut command = self.program(&self.qlane, &["--db", db]);
        command.args(words.split(' ').map(|word| word.replace('~', " "))).stderr(Stdio::null());
        command
    }

    pub fn run(&self, db: &str, words: &str) -> f64 {
        time(&mut self.qlane(db, words))
    }

    pub fn sqlite(&self, db: &str, script: &[&str]) -> f64 {
        time(self.program("sqlite3", &[db]).args(script))
    }

    pub fn remove(&self, db: &str) {
        for suffix in ["", "-wal", "-shm"] {
            fs::remove_file(self.path(&format!("{db}{suffix}"))).ok();
        }
    }

    /// A new file with the queue `q`.
    pub fn fresh(&self, db: &str, settings: &str) {
        self.remove(db);
        self.run(db, format!("queue add q {settings}").trim());
    }

    pub fn write(&self, name: &str, lines: impl Iterator<Item = String>) {
        let mut file = BufWriter::new(fs::File::create(self.path(name)).unwrap());
        lines.for_each(|line| writeln!(file, "{line}").unwrap());
        file.into_inner().unwrap().sync_all().unwrap();
    }

    /// The name of a file of 200-byte JSON lines whose field `k` takes 1,000 values.
    pub fn payloads(&self, count: usize) -> String {
        let name = format!("{count}.jsonl");
        if !self.path(&name).exists() {
            self.write(
                &name,
                (0..count)
                    .map(|n| format!(r#"{{"k":"key-{:03}","n":"{n:07}","pad":"{}"}}"#, n * 7 % 1000, "x".repeat(162))),
            );
        }
        name
    }

    /// Adds messages to `q`, and returns how many a second a drain does. The worker logs as it does by default.
    pub fn drain_rate(&self, db: &str, count: usize, options: &str) -> f64 {
        self.run(db, &format!("enqueue -q q --from {}", self.payloads(count)));
        count as f64 / self.run(db, format!("run-workers --drain {options}").trim())
    }

    /// Runs qlane, and samples its memory and its WAL meanwhile.
    pub fn usage(&self, db: &str, words: &str) -> Usage {
        let (started, mut usage) = (Instant::now(), Usage::default());
        let mut child = self.qlane(db, words).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            usage.memory = peak_memory(child.id()).unwrap_or(usage.memory);
            usage.wal = usage
                .wal
                .max(self.path(&format!("{db}-wal")).metadata().map_or(0.0, |wal| wal.len() as f64 / 1_048_576.0));
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(child.wait().unwrap().success(), "{words}");
        Usage { seconds: started.elapsed().as_secs_f64(), ..usage }
    }

    pub fn worker(&self, db: &str) -> Background {
        let worker = Background(self.qlane(db, "run-workers").spawn().unwrap());
        std::thread::sleep(Duration::from_millis(300));
        worker
    }

    /// The seconds from starting `cause` until a stand-in has written its time to the file `stamp`.
    pub fn delay(&self, cause: &mut Command) -> f64 {
        fs::remove_file(self.path("stamp")).ok();
        std::thread::sleep(Duration::from_millis(37));
        let started = stand_ins::now();
        time(cause);
        loop {
            match fs::read_to_string(self.path("stamp"))
                .ok()
                .and_then(|text| text.strip_suffix('\n')?.parse::<f64>().ok())
            {
                Some(stamped) => return stamped - started,
                None => std::thread::sleep(Duration::from_millis(2)),
            }
            assert!(stand_ins::now() < started + 30.0, "{cause:?} had no effect");
        }
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.dir).ok();
    }
}

/// The setting for a stream handler that only answers.
pub fn answering() -> String {
    format!("--stream {}", stand_ins::command("answer").replace(' ', "~"))
}
