//! Sorts errors into kinds. Two are of one kind if they differ only in ids, times and other such numbers.
//! Exit codes and statuses are numbers too, but tell kinds apart.

use http::StatusCode;

/// A short number after one of these words is a status.
const STATUS_WORDS: [&str; 16] = [
    "answered",
    "code",
    "errno",
    "error",
    "exit",
    "exited",
    "got",
    "http",
    "received",
    "responded",
    "response",
    "returned",
    "said",
    "signal",
    "smtp",
    "status",
];
/// These may stand between such a word and its number, as in `responded with a 503`.
const FILLERS: [&str; 5] = ["a", "is", "of", "was", "with"];
const MAX_STATUS_DIGITS: usize = 3;

/// The error with `#` in the place of each id or number that does not tell its kind.
pub fn kind_of(error: &str) -> String {
    let mut kind = String::with_capacity(error.len());
    let mut rest = error;
    while let Some(start) = rest.find(|c: char| c.is_ascii_alphanumeric()) {
        kind.push_str(&rest[..start]);
        rest = &rest[start..];
        let length = uuid_length(rest).or(rest.find(|c: char| !c.is_ascii_alphanumeric())).unwrap_or(rest.len());
        let (word, after) = rest.split_at(length);
        if !word.contains(|c: char| c.is_ascii_digit()) || is_status(&kind, word, after) {
            kind.push_str(word);
        } else if is_hash(word) {
            kind.push('#');
        } else {
            push_without_digits(&mut kind, word);
        }
        rest = after;
    }
    kind + rest
}

fn uuid_length(text: &str) -> Option<usize> {
    let fits = |(index, byte): (usize, &u8)| {
        if [8, 13, 18, 23].contains(&index) { *byte == b'-' } else { byte.is_ascii_hexdigit() }
    };
    text.as_bytes().get(..36)?.iter().enumerate().all(fits).then_some(36)
}

/// Whether a word is an id in which letters and digits fall at random.
fn is_hash(word: &str) -> bool {
    let hex = word.strip_prefix("0x").unwrap_or(word);
    let runs = word.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).count();
    (hex.len() >= 7 && hex.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-'))
        || (word.len() >= 8 && runs >= 4)
}

fn push_without_digits(kind: &mut String, word: &str) {
    for c in word.chars() {
        if !c.is_ascii_digit() {
            kind.push(c);
        } else if !kind.ends_with('#') {
            kind.push('#');
        }
    }
}

/// `before` is the kind so far, and `after` the rest of the error.
fn is_status(before: &str, word: &str, after: &str) -> bool {
    let Ok(number) = word.parse::<u16>() else { return false };
    let goes_on = after.starts_with(['.', ':', '-']) && after[1..].starts_with(|c: char| c.is_ascii_digit());
    if word.len() > MAX_STATUS_DIGITS || goes_on {
        return false;
    }
    let mut words = before.rsplit(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    let is_among = |list: &[&str], word: &str| list.iter().any(|known| known.eq_ignore_ascii_case(word));
    let last_word = words.find(|word| !is_among(&FILLERS, word));
    let is_announced = last_word.is_some_and(|word| is_among(&STATUS_WORDS, word));

    let phrase = StatusCode::from_u16(number).ok().and_then(|status| status.canonical_reason());
    let has_its_phrase = phrase.is_some_and(|phrase| {
        after.trim_start_matches([' ', ':']).get(..phrase.len()).is_some_and(|start| start.eq_ignore_ascii_case(phrase))
    });
    // As in `exit code 1: 503 try later` and `curl: (22) ...`.
    let opens_clause = before.is_empty() || before.ends_with(": ") || before.ends_with(": (");
    let is_bare_status = opens_clause && (phrase.is_some() || after.starts_with(')'));
    is_announced || has_its_phrase || is_bare_status
}

#[cfg(test)]
mod tests {
    use super::kind_of;

    #[test]
    fn ids_and_times_do_not_tell_errors_apart() {
        for (one, other) in [
            ("exit code 1: order 48200 is locked", "exit code 1: order 7 is locked"),
            ("exit code 1: order 502 is locked", "exit code 1: order 404 is locked"),
            ("no 550e8400-e29b-41d4-a716-446655440000", "no f47ac10b-58cc-4372-a567-0e02b2c3d479"),
            ("commit 9fceb02d at 03:00:12", "commit e83c5163 at 14:22:01"),
            ("gzip: in/file12.txt: gone", "gzip: in/file3.txt: gone"),
            ("HTTP 500: request req_a1B2c3D4e5", "HTTP 500: request req_9z8Y7x6W5v"),
        ] {
            assert_eq!(kind_of(one), kind_of(other));
        }
    }

    #[test]
    fn exit_codes_and_statuses_do() {
        for (one, other) in [
            ("exit code 1", "exit code 2"),
            ("exit code 1: HTTP 503", "exit code 1: HTTP 422"),
            ("exit code 1: HTTP/1.1 503", "exit code 1: HTTP/1.1 502"),
            ("the server responded with a 503", "the server responded with a 429"),
            ("exit code 7: curl: (7) failed", "exit code 7: curl: (28) failed"),
            ("exit code 1: 503 later", "exit code 1: 429 later"),
        ] {
            assert_ne!(kind_of(one), kind_of(other));
        }
    }
}
