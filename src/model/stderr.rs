//! Picks out of a handler's stderr what a person wants to see first.

use super::text::{self, MAX_ERROR};

/// How far back from the end a cause is looked for.
const SEARCHED: usize = 256 << 10;
const TAIL_LINES: usize = 20;
const TAIL_LINE_LENGTH: usize = 500;

/// Words and phrases of a line that names an error. Most are from the C library's messages.
const SIGNS: [&str; 27] = [
    "error",
    "err!",
    "exception",
    "fatal",
    "panic",
    "panicked",
    "failed",
    "failure",
    "aborted",
    "killed",
    "denied",
    "refused",
    "invalid",
    "unreachable",
    "cannot",
    "can't",
    "couldn't",
    "could not",
    "unable to",
    "no such",
    "no space",
    "not found",
    "not permitted",
    "timed out",
    "out of memory",
    "segmentation fault",
    "unbound variable",
];
/// The first words of lines that are no cause, whatever else they say.
const ASIDES: [&str; 5] = ["warning", "warn", "note", "hint", "during"];
/// The first words of indented lines that are the frames of a stack, or the source that those quote.
const FRAMES: [&str; 5] = ["at", "from", "file", "throw", "raise"];
/// A log's levels, each with whether it is for errors. The first in a line decides, whatever else that says.
const LEVELS: [(&str, bool); 7] = [
    ("CRITICAL", true),
    ("FATAL", true),
    ("ERROR", true),
    ("WARNING", false),
    ("WARN", false),
    ("INFO", false),
    ("DEBUG", false),
];
/// Parts of the lines with which well-known programs end after any failure.
const TRAILERS: [&str; 7] = [
    "Node.js v",
    "(Use `node --trace-",
    ": *** [",
    ": *** Waiting for unfinished jobs",
    "tar: Error is not recoverable",
    "tar: Exiting with failure status",
    "tar: Child returned status",
];

/// The lines that are not blank, from the last to the first. Of a progress bar's updates, each is a line.
fn lines_backwards(stderr: &[u8]) -> impl Iterator<Item = &[u8]> {
    let end = &stderr[stderr.len().saturating_sub(SEARCHED)..];
    end.rsplit(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.trim_ascii().is_empty())
}

/// The last line that names an error, or else the last that is no trailer.
pub fn cause(stderr: &[u8]) -> Option<String> {
    let lines: Vec<_> =
        lines_backwards(stderr).map(|line| without_colours(&text::preview(line, 4 * MAX_ERROR))).collect();
    let candidates = || (0..lines.len()).filter(|index| may_be_cause(&lines, *index));
    let is_named = |index: &usize| names_error(&lines[*index]) || ends_traceback(&lines[*index], lines.get(index + 1));
    // An indented line is usually a detail of the error above it.
    let index = candidates()
        .find(|index| !is_indented(&lines[*index]) && is_named(index))
        .or_else(|| candidates().find(is_named))
        .or_else(|| candidates().find(|index| after_program(&lines[*index]).is_some()))
        .or_else(|| lines.iter().position(|line| !is_trailer(line)))
        .unwrap_or(0);
    let mut cause = lines.get(index)?.trim().to_owned();
    // As in Rust's "panicked at src/main.rs:2:5:", which has its message on the next line.
    if cause.ends_with(':') && index > 0 {
        cause = format!("{cause} {}", lines[index - 1].trim());
    }
    Some(text::shorten(&cause, MAX_ERROR).into_owned())
}

fn without_colours(line: &str) -> String {
    let mut parts = line.split("\x1b[");
    let first = parts.next().unwrap_or_default();
    let after_code = |part: &'_ str| {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        rest.strip_prefix(['m', 'K']).map_or_else(|| format!("\x1b[{part}"), str::to_owned)
    };
    parts.map(after_code).fold(first.to_owned(), |line, part| line + &part)
}

fn is_indented(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

fn words(line: &str) -> Vec<&str> {
    let words = line.split(|c: char| c.is_whitespace() || ":=[](){},;\"".contains(c));
    words.map(|word| word.trim_matches('.')).filter(|word| !word.is_empty()).collect()
}

/// Whether the line is logged as an error, if it has a level.
fn has_error_level(words: &[&str]) -> Option<bool> {
    words.iter().find_map(|word| LEVELS.iter().find(|(level, _)| level == word)).map(|(_, is_error)| *is_error)
}

/// A closing brace says as little.
fn is_trailer(line: &str) -> bool {
    !line.contains(char::is_alphanumeric) || TRAILERS.iter().any(|trailer| line.contains(trailer))
}

/// `lines` go from the last to the first.
fn may_be_cause(lines: &[String], index: usize) -> bool {
    let line = &lines[index];
    let words = words(line);
    let first = words.first().map(|word| word.to_lowercase()).unwrap_or_default();
    let is_aside = ASIDES.contains(&first.as_str()) || (is_indented(line) && FRAMES.contains(&first.as_str()));
    let is_quoted_source = index > 0 && lines[index - 1].trim().chars().all(|c| "^~".contains(c));
    !is_aside && !is_quoted_source && has_error_level(&words) != Some(false) && !is_trailer(line)
}

/// The message of a line in the form `program: message`, unless that is a warning.
fn after_program(line: &str) -> Option<&str> {
    let (program, message) = line.split_once(": ")?;
    let is_program = program.starts_with(|c: char| c.is_ascii_lowercase() || "./".contains(c))
        && program.chars().all(|c| c.is_ascii_alphanumeric() || "./_-".contains(c));
    (is_program && !message.to_lowercase().contains("warning")).then_some(message)
}

fn names_error(line: &str) -> bool {
    let words = words(line);
    let lower: Vec<_> = words.iter().map(|word| word.to_lowercase()).collect();
    // As in "cat: /tmp: Is a directory".
    if after_program(line).is_some_and(|message| message.contains(": ")) || words.contains(&"CRITICAL") {
        return true;
    }
    (0..words.len()).any(|index| {
        let is_sign = |sign: &&str| lower[index..].iter().take(sign.split(' ').count()).eq(sign.split(' '));
        let is_class = ["Error", "Exception"].iter().any(|ending| words[index].ends_with(ending));
        // As in "0 failed" and "failed=0".
        let is_denied = (index > 0 && ["0", "no", "without"].contains(&lower[index - 1].as_str()))
            || (index + 2 == words.len() && words[index + 1] == "0");
        (is_class || SIGNS.iter().any(is_sign)) && !is_denied
    })
}

/// Whether it is an exception's class and message after the indented lines of a traceback, as Python prints it.
fn ends_traceback(line: &str, before: Option<&String>) -> bool {
    let name = line.split(": ").next().unwrap_or_default();
    let is_class = name.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c))
        && name.rsplit('.').next().is_some_and(|last| last.starts_with(|c: char| c.is_ascii_uppercase()));
    is_class && line.contains(": ") && before.is_some_and(|before| before.starts_with("  "))
}

/// The last lines, for a notice.
pub fn tail(stderr: &[u8]) -> Option<String> {
    let end = stderr[stderr.len().saturating_sub(SEARCHED)..].trim_ascii_end();
    let last_update = |line: &[u8]| {
        let shown = line.trim_ascii_end().rsplit(|byte| *byte == b'\r').next().unwrap_or_default();
        without_colours(&text::preview(shown, TAIL_LINE_LENGTH))
    };
    let mut lines: Vec<_> = end.rsplit(|byte| *byte == b'\n').take(TAIL_LINES).map(last_update).collect();
    lines.reverse();
    (!end.is_empty()).then(|| lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_the_last_line_that_names_an_error() {
        for (stderr, expected) in [
            ("one\n10%\r  two \n\n", "two"),
            (
                "/a.js:1\n  throw new Error(x)\n  ^\n\nTypeError: x is no function\n    at new NodeError (node:errors:4:5)\n\nNode.js v20.1.0\n",
                "TypeError: x is no function",
            ),
            (
                "cp: cannot stat 'a': No such file or directory\ncleaning up\n",
                "cp: cannot stat 'a': No such file or directory",
            ),
            (
                "KeyError: 1\n\nDuring handling of the above exception, another exception occurred:\n\nTraceback (most recent call last):\n  File \"a.py\", line 4\n    raise Busy(2)\napp.Busy: 2\nbye\n",
                "app.Busy: 2",
            ),
            (
                "thread 'main' panicked at a.rs:2:5:\nboom\nnote: run with a backtrace\n",
                "thread 'main' panicked at a.rs:2:5: boom",
            ),
            ("panic: nil map\n\ngoroutine 1 [running]:\nmain.main()\nexit status 2\n", "panic: nil map"),
            (
                "\x1b[1;31merror\x1b[0m: bad input\nwarning: failed to tidy\n3 passed, 0 failed\nsee error.log\n",
                "error: bad input",
            ),
            ("cat: /tmp: Is a directory\ncleaning up\n", "cat: /tmp: Is a directory"),
            ("grep: missing operand\ncleaning up\n", "grep: missing operand"),
            ("No space left\nbackup.sh: cleaning up\n", "No space left"),
            ("[eval]:1\nthrow {code:42}\n^\n{ code: 42 }\n\nNode.js v20.20.2\n", "{ code: 42 }"),
            (
                "[eval]:1\nif (error) throw 'boom'\n           ^\nboom\n(Use `node --trace-uncaught ...` to show where the exception was thrown)\n\nNode.js v20.20.2\n",
                "boom",
            ),
            (
                "Error: quota exceeded\n    at a.js:1:9 {\n  response: { error: null, failed: true }\n}\n\nNode.js v20.20.2\n",
                "Error: quota exceeded",
            ),
            ("building\n  Error: no disk\ndone\n", "Error: no disk"),
            ("3 tests differ\nmake: *** [Makefile:2: test] Error 1\n", "3 tests differ"),
            ("make: *** [Makefile:2: test] Error 1\n", "make: *** [Makefile:2: test] Error 1"),
            ("tar: a: Cannot open\ntar: Error is not recoverable: exiting now\n", "tar: a: Cannot open"),
            ("12:00:01 ERROR db is down\n12:00:02 WARNING could not retry\n", "12:00:01 ERROR db is down"),
            ("ValueError: bad config\n  port: invalid\n  host: not found\n", "ValueError: bad config"),
            ("File not found\nbye\n", "File not found"),
        ] {
            assert_eq!(cause(stderr.as_bytes()).as_deref(), Some(expected));
        }
        assert_eq!(cause(b" \n"), None);
    }

    #[test]
    fn the_tail_has_twenty_lines() {
        let stderr: String = (1..=30).map(|number| format!("0%\rline {number}\r\n")).collect();
        let expected: Vec<_> = (11..=30).map(|number| format!("line {number}")).collect();
        assert_eq!(tail(stderr.as_bytes()), Some(expected.join("\n")));
        assert_eq!(tail(b"\n"), None);
    }
}
