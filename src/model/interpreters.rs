//! Finds the arguments of a command line that some program will read as code, as `sh -c` does its script.
//!
//! Such a program may stand anywhere in the line, behind `sudo`, `timeout`, `docker exec` or the like.

use super::Error;

const SHELLS: [&str; 16] = [
    "sh", "ash", "bash", "rbash", "dash", "hush", "ksh", "mksh", "oksh", "pdksh", "posh", "yash", "zsh", "csh", "tcsh",
    "fish",
];
const AWKS: [&str; 4] = ["awk", "gawk", "mawk", "nawk"];
/// Programs that start no other, so that `sh` in `grep sh -c FILE` is only a word.
const RUN_NOTHING: [&str; 8] = ["grep", "egrep", "fgrep", "zgrep", "rg", "pgrep", "echo", "printf"];

/// An argument that is code.
#[derive(Clone, Debug)]
pub struct Code {
    pub index: usize,
    pub program: String,
}

impl Code {
    pub fn refusal(&self) -> Error {
        let hint = match self.program.as_str() {
            "ssh" => r#"send it on stdin: `sh -c 'printf %s "$1" | ssh HOST xargs -0 COMMAND' _ {}`"#,
            shell if SHELLS.contains(&shell) => r#"pass it as an argument: `sh -c 'echo "$1"' _ {}`"#,
            awk if AWKS.contains(&awk) => "pass it as a variable: `awk -v name={} '$1 == name' FILE`",
            _ => r#"pass it as an argument after the code, as in `sh -c 'echo "$1"' _ {}`"#,
        };
        Error::usage(format!("{} would read a record as code, and run whatever it holds", self.program)).hint(hint)
    }
}

/// The places of the programs that surely run: the first word, and what `sudo` and its kin start in turn.
pub fn programs(words: &[String]) -> Vec<usize> {
    let mut places = Vec::new();
    let mut at = 0;
    while let Some(word) = words.get(at) {
        places.push(at);
        match wrapped_program(program_name(word), &words[at + 1..]) {
            Some(index) => at += 1 + index,
            None => break,
        }
    }
    places
}

pub fn code_arguments(words: &[String]) -> Vec<Code> {
    let programs = programs(words);
    let mut found = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let program = program_name(word);
        let args = &words[at + 1..];
        let surely_runs = programs.contains(&at);
        if surely_runs && RUN_NOTHING.contains(&program) {
            break;
        }
        let mut code = interpreted(program, args);
        if surely_runs {
            code.extend(handed_on(program, args));
        }
        for index in code.into_iter().filter(|index| *index < args.len()) {
            found.push(Code { index: at + 1 + index, program: program.to_owned() });
        }
    }
    found
}

/// Without its directory, and without a version as in `python3.12` and `ksh93`.
fn program_name(word: &str) -> &str {
    let file_name = word.rsplit('/').next().unwrap_or(word);
    file_name.trim_end_matches(|c: char| c.is_ascii_digit() || ".-".contains(c))
}

/// Which argument names the program that this one starts, if it is known to start one.
fn wrapped_program(program: &str, args: &[String]) -> Option<usize> {
    let (value_options, own_operands) = match program {
        "sudo" | "doas" => ("-C -D -g -h -p -R -r -T -t -U -u --user --group --chdir", 0),
        "env" => ("-C -S -u --chdir --split-string --unset", 0),
        "nice" | "ionice" => ("-c -n -p --adjustment --class --classdata", 0),
        "stdbuf" => ("-i -o -e", 0),
        "time" => ("-f -o --format --output", 0),
        "sshpass" => ("-d -f -p -P", 0),
        "xargs" => ("-a -d -E -I -L -n -P -s", 0),
        "nohup" | "setsid" | "busybox" => ("", 0),
        "timeout" => ("-k -s --kill-after --signal", 1),
        "flock" => ("-E -w --timeout --wait", 1),
        "chroot" | "taskset" => ("", 1),
        _ => return None,
    };
    let mut index = read_options(args, "", value_options).first_operand + own_operands;
    // Variables may come first, as in `env A=1 make`.
    while args.get(index)?.contains('=') {
        index += 1;
    }
    // After its lock, flock takes `-c SCRIPT` in place of a program.
    if args[index].starts_with('-') { None } else { Some(index) }
}

/// The code of an interpreter. Its name counts anywhere in the line, since any unknown program may start it.
fn interpreted(program: &str, args: &[String]) -> Vec<usize> {
    let (code_options, value_options) = match program {
        "fish" => ("-c -C --command --init-command", "-d -o"),
        _ if SHELLS.contains(&program) => return shell_script(args),
        "python" | "pypy" => return python_script(args),
        "perl" => ("-e -E -M -m", "-I -i= -x= -F= -d="),
        "ruby" => ("-e", "-r -C -E -I -i= -x= -F= -W="),
        "lua" | "Rscript" => ("-e", "-l"),
        "node" | "nodejs" => ("-e -p -pe --eval --print", "-r --require --import --input-type"),
        "php" => ("-r -B -R -E", "-c -d -f"),
        "pwsh" => ("-c -Command -command", "-ExecutionPolicy -File -NoProfile= -NonInteractive="),
        _ => return Vec::new(),
    };
    read_options(args, code_options, value_options).code
}

/// The code of a program whose name is also an everyday word, and so counts only where it surely runs.
fn handed_on(program: &str, args: &[String]) -> Vec<usize> {
    match program {
        "su" | "runuser" | "script" | "sg" | "flock" => {
            // Their options may also follow the user or the file.
            let before = read_options(args, "-c --command", "-g -G -s -w -E --timeout --wait");
            let rest = before.first_operand + 1;
            let after = read_options(args.get(rest..).unwrap_or_default(), "-c --command", "-g -G -s -w");
            before.code.into_iter().chain(after.code.into_iter().map(|index| rest + index)).collect()
        }
        "env" => read_options(args, "-S --split-string", "-C -u --chdir --unset").code,
        "ssh" => ssh_commands(args),
        "watch" | "eval" => (0..args.len()).collect(),
        _ if AWKS.contains(&program) => awk_script(args),
        _ => Vec::new(),
    }
}

/// What the options at the start of some arguments amount to.
struct Options {
    /// The arguments that hold the value of a code option.
    code: Vec<usize>,
    first_operand: usize,
}

/// Both lists are of options that take a value, with spaces between them. `-i=` takes one only in the same argument.
fn read_options(args: &[String], code_options: &str, value_options: &str) -> Options {
    let is_in = |list: &str, option: &str| list.split(' ').any(|listed| listed == option);
    let is_known = |option: &str| {
        is_in(code_options, option) || is_in(value_options, option) || is_in(value_options, &format!("{option}="))
    };
    let mut code = Vec::new();
    let mut index = 0;
    while let Some(arg) = args.get(index).filter(|arg| arg.starts_with('-')) {
        index += 1;
        if arg == "--" {
            break;
        }
        let Some((option, holds_value)) = known_option(arg, is_known) else { continue };
        if is_in(code_options, &option) {
            code.push(if holds_value { index - 1 } else { index });
        }
        let takes_next = !holds_value && (is_in(code_options, &option) || is_in(value_options, &option));
        // What looks like an option may be one, as in `node -p -e CODE`.
        if takes_next && args.get(index).is_some_and(|value| !value.starts_with('-')) {
            index += 1;
        }
    }
    Options { code, first_operand: index }
}

/// The first known option in an argument such as `-lne` or `--eval=1`, and whether its value is there too.
fn known_option(arg: &str, is_known: impl Fn(&str) -> bool) -> Option<(String, bool)> {
    let name = arg.split('=').next().unwrap_or(arg);
    if is_known(name) {
        return Some((name.to_owned(), name != arg));
    }
    if arg.starts_with("--") {
        return None;
    }
    for (at, letter) in arg.char_indices().skip(1) {
        let option = format!("-{letter}");
        if is_known(&option) {
            return Some((option, at + 1 < arg.len()));
        }
    }
    None
}

/// With `-c` among a shell's options, its first operand is the script.
fn shell_script(args: &[String]) -> Vec<usize> {
    let mut has_script = false;
    let mut index = 0;
    while let Some(arg) = args.get(index).filter(|arg| arg.starts_with(['-', '+'])) {
        let letters = if arg.starts_with("--") { "" } else { &arg[1..] };
        has_script |= letters.contains('c');
        let takes_value = letters.contains(['o', 'O']) || arg == "--rcfile" || arg == "--init-file";
        index += if takes_value { 2 } else { 1 };
    }
    if has_script { vec![index] } else { Vec::new() }
}

/// Python's options end at the first `-c` or `-m`. What follows belongs to the script or the module.
fn python_script(args: &[String]) -> Vec<usize> {
    let first = read_options(args, "-c -m", "-W -X").code.first().copied();
    read_options(args, "-c", "-m -W -X").code.into_iter().filter(|index| Some(*index) == first).collect()
}

/// The first operand is awk's script, unless an option gives one.
fn awk_script(args: &[String]) -> Vec<usize> {
    let sources = read_options(args, "-e --source -f --file", "-F -v -i");
    if sources.code.is_empty() {
        return vec![sources.first_operand];
    }
    read_options(args, "-e --source", "-f --file -F -v -i").code
}

/// ssh joins whatever follows the destination, and has a shell on the other host read it. A shell also reads
/// options such as `-o ProxyCommand=...`.
fn ssh_commands(args: &[String]) -> Vec<usize> {
    let value_options = "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -P -p -Q -R -S -W -w";
    let after_destination = read_options(args, "", value_options).first_operand + 1;
    let rest = args.get(after_destination..).unwrap_or_default();
    let remote_command = after_destination + read_options(rest, "", value_options).first_operand;
    let is_command_option = |index: usize| {
        let arg = args[index].to_ascii_lowercase();
        ["proxy", "local", "remote", "knownhosts"].iter().any(|kind| arg.contains(&format!("{kind}command")))
    };
    (0..args.len()).filter(|index| *index >= remote_command || is_command_option(*index)).collect()
}
