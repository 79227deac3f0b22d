//! The parts of a crontab's line that are not its times: variables, and `%` in a command.

/// Splits off the first word, and drops the blanks after it.
pub fn first_word(line: &[u8]) -> (&[u8], &[u8]) {
    let (word, rest) = line.split_at(line.iter().position(u8::is_ascii_whitespace).unwrap_or(line.len()));
    (word, rest.trim_ascii_start())
}

/// What is inside the quotes that `text` starts with, and what follows them.
fn quoted(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (quote, rest) = text.split_first()?;
    let end = rest.iter().position(|byte| byte == quote)?;
    Some((&rest[..end], &rest[end + 1..]))
}

fn starts_with_quote(text: &[u8]) -> bool {
    matches!(text.first(), Some(b'"' | b'\''))
}

/// The name in `NAME = value`, and what follows the sign, if the line has that form.
pub fn assignment(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let (name, rest) = if starts_with_quote(line) {
        quoted(line)?
    } else {
        line.split_at(line.iter().position(|byte| *byte == b'=' || byte.is_ascii_whitespace())?)
    };
    let value = rest.trim_ascii_start().strip_prefix(b"=")?;
    (!name.is_empty() && !name.contains(&b'=')).then_some((name, value.trim_ascii()))
}

/// Quotes keep outer blanks, and nothing is expanded. `None` if a quote is not closed, or text follows it.
pub fn value(text: &[u8]) -> Option<&[u8]> {
    if !starts_with_quote(text) {
        return Some(text);
    }
    quoted(text).filter(|(_, rest)| rest.is_empty()).map(|(value, _)| value)
}

/// The line for the shell, and its stdin, which begins at the first `%` that has no backslash.
pub fn command(text: &[u8]) -> (Vec<u8>, Vec<u8>) {
    let mut line = Vec::new();
    let mut rest = text;
    loop {
        rest = match rest {
            [] => return (line, Vec::new()),
            [b'%', input @ ..] => return (line, stdin(input)),
            // Debian's cron also halves a pair of backslashes.
            [b'\\', byte @ (b'%' | b'\\'), rest @ ..] | [byte, rest @ ..] => {
                line.push(*byte);
                rest
            }
        };
    }
}

fn stdin(text: &[u8]) -> Vec<u8> {
    let mut input = Vec::new();
    let mut is_escaped = false;
    let mut needs_end = false;
    for &byte in text {
        if is_escaped && byte != b'%' {
            input.push(b'\\');
        }
        let byte = if byte == b'%' && !is_escaped { b'\n' } else { byte };
        is_escaped = byte == b'\\';
        if !is_escaped {
            input.push(byte);
            needs_end = byte != b'\n';
        }
    }
    input.extend(is_escaped.then_some(b'\\'));
    input.extend(needs_end.then_some(b'\n'));
    input
}
