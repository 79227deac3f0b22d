//! The lines that a stream handler reads and writes.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::model::{Delivery, MessageId, Route, Span, Verdict, text};

pub const BUFFERING_HINT: &str = "the handler has not answered yet. If it is not simply slow, it is buffering its output: \
    write `ok ID` and a line feed to stdout, and flush after each answer \
    (jq --unbuffered, Python's flush=True, awk's fflush(), or stdbuf -oL)";
pub const SYNTAX_HINT: &str = "an answer must be the plain words `ok ID`, `fail ID REASON`, `reject ID REASON` or `defer ID 30s`, \
    with the id from the message's line (for jq, add -r)";

#[derive(Serialize)]
struct MessageLine<'a> {
    id: MessageId,
    queue: &'a str,
    key: Option<&'a str>,
    #[serde(rename = "type")]
    kind: Option<&'a str>,
    attempt: u32,
    payload: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    payload_base64: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    after: &'a [MessageId],
    #[serde(skip_serializing_if = "Option::is_none")]
    after_package: Option<MessageId>,
    #[serde(flatten)]
    route: Option<&'a Route>,
}

pub fn write_message(to: &mut Vec<u8>, queue: &str, Delivery { message, payload }: &Delivery) {
    let lossy;
    let (text, payload_base64) = match std::str::from_utf8(payload) {
        Ok(text) => (text, None),
        Err(_) => {
            lossy = String::from_utf8_lossy(payload);
            (&*lossy, Some(BASE64_STANDARD.encode(payload)))
        }
    };
    let request = MessageLine {
        id: message.id(),
        queue,
        key: message.header.key.as_deref(),
        kind: message.header.kind.as_deref(),
        attempt: message.slot.attempts,
        payload: text,
        payload_base64,
        after: message.header.after().map_or(&[], |after| &after.ids),
        after_package: message.header.after().and_then(|after| after.package),
        route: message.header.route(),
    };
    // Strings and numbers cannot fail to be written to memory.
    let _ = serde_json::to_writer(&mut *to, &request);
    to.push(b'\n');
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Ok,
    Fail,
    Reject,
    Defer(Span),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Answer<'a> {
    pub word: Word,
    pub id: MessageId,
    /// The result, or the reason.
    pub text: &'a [u8],
}

#[derive(Debug, PartialEq, Eq)]
pub enum Line<'a> {
    Answer(Answer<'a>),
    /// It was meant as an answer, and is not one.
    Malformed,
    /// Output that has nothing to do with the protocol.
    Other,
}

impl Answer<'_> {
    pub fn verdict(&self) -> Verdict {
        let reason = || match text::preview(self.text.trim_ascii(), text::MAX_ERROR) {
            reason if reason.is_empty() => "the handler gave no reason".to_owned(),
            reason => reason,
        };
        match self.word {
            Word::Ok => Verdict::Done,
            Word::Fail => Verdict::failed(reason()),
            Word::Reject => Verdict::rejected(reason()),
            Word::Defer(wait) => Verdict::Deferred(wait),
        }
    }
}

/// Takes a line without its line feed.
pub fn parse(line: &[u8]) -> Line<'_> {
    let mut parts = line.strip_suffix(b"\r").unwrap_or(line).splitn(3, |byte| matches!(byte, b' ' | b'\t'));
    let (word, id, text) = (parts.next().unwrap_or_default(), parts.next(), parts.next().unwrap_or_default());
    let word = match word {
        b"ok" => Word::Ok,
        b"fail" => Word::Fail,
        b"reject" => Word::Reject,
        b"defer" => {
            let wait = std::str::from_utf8(text).ok().and_then(|wait| wait.trim().parse().ok());
            let Some(wait) = wait else { return Line::Malformed };
            Word::Defer(wait)
        }
        other => {
            let bare = other.strip_prefix(b"\"").unwrap_or(other);
            let is_near =
                [&b"ok"[..], b"ok\"", b"fail", b"reject", b"defer"].iter().any(|word| bare.eq_ignore_ascii_case(word));
            return if is_near { Line::Malformed } else { Line::Other };
        }
    };
    let digits = id.filter(|digits| digits.iter().all(u8::is_ascii_digit));
    match digits.and_then(|digits| std::str::from_utf8(digits).ok()?.parse().ok()) {
        Some(id) => Line::Answer(Answer { word, id, text }),
        None => Line::Malformed,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn only_a_word_and_a_whole_id_make_an_answer() {
        assert_eq!(parse(b"ok 12 a  b\r"), Line::Answer(Answer { word: Word::Ok, id: MessageId(12), text: b"a  b" }));
        for malformed in [
            "ok",
            "ok 12x",
            "ok +12",
            "ok  12",
            "\"ok 12\"",
            "OK 12",
            "fail oops",
            "defer 12",
            "defer 12 soon",
            "ok 99999999999999999999",
        ] {
            assert_eq!(parse(malformed.as_bytes()), Line::Malformed, "{malformed}");
        }
        assert_eq!(parse(b"okay 12"), Line::Other);
    }

    proptest! {
        #![proptest_config(crate::model::seeded(2000))]

        #[test]
        fn an_answer_is_always_for_the_id_that_was_written(line in "(ok|fail|reject|OK|\"ok)?[ \t]{0,2}[-+]?[0-9]{0,21}[ x\r]?\\PC{0,6}") {
            if let Line::Answer(answer) = parse(line.as_bytes()) {
                prop_assert_eq!(line.split([' ', '\t']).nth(1).unwrap().trim_end_matches('\r').parse(), Ok(answer.id));
                prop_assert_eq!(answer.verdict() == Verdict::Done, line.starts_with("ok"));
            }
        }
    }
}
