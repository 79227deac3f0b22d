//! A short name for what a line of shell runs. Names go into mail, logs and metrics, so it takes no option or value.

const LONGEST: usize = 40;
/// They prepare for the job, or decide whether it runs.
const PRELUDES: [&str; 12] =
    ["cd", "test", "[", "[[", ".", "source", "sleep", "export", "set", "umask", "command", "if"];
/// They run what follows them.
const WRAPPERS: [&str; 19] = [
    "nice", "ionice", "chronic", "cronic", "timeout", "flock", "env", "exec", "nohup", "sudo", "time", "then", "sh",
    "bash", "python", "php", "perl", "node", "ruby",
];

pub fn of(script: &str) -> String {
    let name = script.split(['&', '|', ';']).find_map(of_command).unwrap_or_else(|| "job".to_owned());
    name.chars().take(LONGEST).collect::<String>().trim_end_matches('-').to_owned()
}

fn of_command(command: &str) -> Option<String> {
    let command = command.split(['<', '>', '#']).next()?;
    let mut words = command.split_whitespace().map(|word| word.trim_matches(['(', ')', '{', '}', '"', '\'', '!']));
    let program = words.by_ref().map(file_name).find(|word| PRELUDES.contains(word) || !is_passed_over(word))?;
    if PRELUDES.contains(&program) {
        return None;
    }
    let stem = program.rsplit_once('.').map_or(program, |(stem, _)| if stem.is_empty() { program } else { stem });
    // As in `git pull` and `artisan schedule:run`.
    let is_subcommand = |word: &&str| word.chars().all(|c| c.is_ascii_lowercase() || "-_:".contains(c));
    let subcommand = words.next().filter(|word| !word.starts_with('-')).filter(is_subcommand).unwrap_or_default();
    let text = format!("{stem} {subcommand}").to_ascii_lowercase();
    let parts: Vec<_> = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty()).collect();
    (!parts.is_empty()).then(|| parts.join("-"))
}

/// An assignment stays whole, so that no part of its value is taken for a program.
fn file_name(word: &str) -> &str {
    if word.contains('=') { word } else { word.rsplit('/').next().unwrap_or(word) }
}

fn is_passed_over(word: &str) -> bool {
    let without_version = word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let is_duration = word.trim_end_matches(['s', 'm', 'h', 'd']).parse::<f64>().is_ok();
    let is_lock = [".lock", ".lck", ".lockfile", ".pid"].iter().any(|ending| word.ends_with(ending));
    word.is_empty()
        || word.starts_with('-')
        || word.contains('=')
        || is_duration
        || is_lock
        || WRAPPERS.contains(&without_version)
}

#[test]
fn a_name_says_what_runs_and_holds_no_secret() {
    for (script, name) in [
        ("/home/ann/bin/backup.sh --all >/dev/null 2>&1", "backup"),
        ("cd /srv/app && /usr/bin/php8.2 artisan schedule:run", "artisan-schedule-run"),
        ("nice -n 19 timeout 10m flock -n /tmp/sync.lock rsync -a a/ b/", "rsync"),
        ("PGPASSWORD=a/secret pg_dump -Fc shop | gzip >shop.gz", "pg-dump"),
        ("curl https://example.com/ping/secret", "curl"),
        ("[ -x ~/bin/x ] && python3 ~/bin/daily_report.py", "daily-report"),
        ("日本語", "job"),
    ] {
        assert_eq!(of(script), name, "{script}");
    }
}
