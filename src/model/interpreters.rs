//! Finds the arguments of a command line that some program will read as code, as `sh -c` does its script.
//!
//! Such a program may stand anywhere in the line, behind `sudo`, `env`, `timeout` or the like.

use super::Error;

const SHELLS: [&str; 16] = [
    "sh", "ash", "bash", "rbash", "dash", "hush", "ksh", "mksh", "oksh", "pdksh", "posh", "yash", "zsh", "csh", "tcsh",
    "fish",
];
/// The options of shells that take a value, which is then no script.
const SHELL_VALUE_OPTIONS: [&str; 2] = ["--rcfile", "--init-file"];
/// The letters of ssh's options that take a value.
const SSH_VALUE_OPTIONS: &str = "BbcDEeFIiJLlmOoPpQRSWw";

/// An argument that is code.
#[derive(Clone, Debug)]
pub struct Code {
    pub index: usize,
    program: String,
}

impl Code {
    pub fn refusal(&self) -> Error {
        let hint = match self.program.as_str() {
            "ssh" => r#"send it on stdin: `sh -c 'printf %s "$1" | ssh HOST xargs -0 COMMAND' _ {}`"#,
            shell if SHELLS.contains(&shell) => r#"pass it as an argument: `sh -c 'echo "$1"' _ {}`"#,
            _ => r#"pass it as an argument after the code, as in `sh -c 'echo "$1"' _ {}`"#,
        };
        Error::usage(format!("{} would read a record as code, and run whatever it holds", self.program)).hint(hint)
    }
}

pub fn code_arguments(words: &[String]) -> Vec<Code> {
    let mut found = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let file_name = word.rsplit('/').next().unwrap_or(word);
        // Without a version, as in `python3.12` and `ksh93`.
        let program = file_name.trim_end_matches(|c: char| c.is_ascii_digit() || ".-".contains(c));
        let args = &words[at + 1..];
        let is_run = at == 0 || is_wrapper(&words[0]);
        let code = match program {
            _ if SHELLS.contains(&program) => shell_script(args),
            "su" | "runuser" | "flock" | "script" | "sg" if is_run => {
                option_values(args, "c", &["--command"], usize::MAX)
            }
            "env" if is_run => option_values(args, "S", &["--split-string"], first_operand(args)),
            "python" | "pypy" => option_values(args, "c", &[], first_operand(args)),
            "perl" | "ruby" | "lua" | "Rscript" => option_values(args, "eE", &[], first_operand(args)),
            "node" | "nodejs" => option_values(args, "ep", &["--eval", "--print"], first_operand(args)),
            "php" => option_values(args, "r", &[], first_operand(args)),
            "pwsh" => option_values(args, "c", &["-Command", "-command"], first_operand(args)),
            "ssh" if is_run => remote_command(args),
            "watch" | "eval" if is_run => (0..args.len()).collect(),
            _ => Vec::new(),
        };
        found.extend(code.into_iter().map(|index| Code { index: at + 1 + index, program: program.to_owned() }));
    }
    found
}

/// Whether a program runs the rest of its arguments. Behind any other, a word such as `watch` is more likely a word.
fn is_wrapper(program: &str) -> bool {
    let wrappers = ["sudo", "doas", "env", "nice", "ionice", "nohup", "setsid", "stdbuf", "time", "timeout", "sshpass"];
    wrappers.contains(&program.rsplit('/').next().unwrap_or(program))
}

fn short_options(arg: &str) -> Option<&str> {
    arg.strip_prefix('-').filter(|letters| !letters.starts_with('-'))
}

fn first_operand(args: &[String]) -> usize {
    args.iter().position(|arg| !arg.starts_with('-')).unwrap_or(args.len())
}

/// With `-c` among a shell's options, its first operand is the script.
fn shell_script(args: &[String]) -> Vec<usize> {
    let mut has_script = false;
    let mut index = 0;
    while let Some(arg) = args.get(index).filter(|arg| arg.starts_with(['-', '+'])) {
        if arg.starts_with("--command=") {
            return vec![index];
        }
        let letters = short_options(arg).or(arg.strip_prefix('+')).unwrap_or_default();
        has_script |= letters.contains('c') || arg == "--command";
        let takes_value = letters.ends_with(['o', 'O']) || SHELL_VALUE_OPTIONS.contains(&arg.as_str());
        index += if takes_value { 2 } else { 1 };
    }
    if has_script && index < args.len() { vec![index] } else { Vec::new() }
}

/// The arguments that hold the values of these options, where they stand before the argument `end`.
fn option_values(args: &[String], letters: &str, long_options: &[&str], end: usize) -> Vec<usize> {
    let mut found = Vec::new();
    for (index, arg) in args.iter().enumerate().take(end) {
        let short = short_options(arg).unwrap_or_default();
        let name = arg.split('=').next().unwrap_or(arg);
        if short.ends_with(|c| letters.contains(c)) || long_options.contains(&arg.as_str()) {
            found.push(index + 1);
        } else if short.starts_with(|c| letters.contains(c)) || long_options.contains(&name) {
            found.push(index);
        }
    }
    found.retain(|index| *index < args.len());
    found
}

/// ssh joins whatever follows the destination, and has a shell on the other host read it.
fn remote_command(args: &[String]) -> Vec<usize> {
    let mut has_destination = false;
    let mut index = 0;
    while let Some(arg) = args.get(index) {
        if !arg.starts_with('-') {
            if has_destination {
                break;
            }
            has_destination = true;
        }
        let letters = short_options(arg).unwrap_or_default();
        let value_follows = letters.find(|c| SSH_VALUE_OPTIONS.contains(c)).is_some_and(|at| at + 1 == letters.len());
        index += if value_follows { 2 } else { 1 };
    }
    (index..args.len()).collect()
}
