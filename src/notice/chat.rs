//! The fields that Slack and Discord show of a webhook's body.
//!
//! A notice quotes keys and errors, which anyone may have written. Both services would act on markup and mentions in
//! them, so the whole text goes in a code block that nothing inside can close.

use serde::Serialize;
use serde_json::{Value, json};

/// Discord refuses a longer message, and Slack splits one of twice this length, code block and all.
const MAX_LENGTH: usize = 2000;
const OPENING: &str = "```\n";
const CLOSING: &str = "\n```";
const CLOSING_AFTER_CUT: &str = "…\n```";

#[derive(Serialize)]
pub struct Chat {
    /// For Slack, which reads `<!channel>` even in a code block.
    text: String,
    /// For Discord.
    content: String,
    /// Tells Discord to notify nobody, whoever `content` names.
    allowed_mentions: Value,
}

impl Chat {
    pub fn new(message: &str) -> Self {
        let for_slack = |c| match c {
            '&' => "&amp;".to_owned(),
            '<' => "&lt;".to_owned(),
            '>' => "&gt;".to_owned(),
            other => other.to_string(),
        };
        Self {
            text: code_block(message, for_slack),
            content: code_block(message, String::from),
            allowed_mentions: json!({"parse": []}),
        }
    }
}

/// Lengths are in UTF-16 units, the strictest way in which a service may count characters.
fn code_block(message: &str, escape: impl Fn(char) -> String) -> String {
    let length = |text: &str| text.encode_utf16().count();
    let mut block = OPENING.to_owned();
    let mut used = length(OPENING) + length(CLOSING_AFTER_CUT);
    // Neither service can escape a backtick in a block, so a look-alike stands in for it.
    for piece in message.replace('`', "\u{2cb}").chars().map(escape) {
        used += length(&piece);
        if used > MAX_LENGTH {
            return block + CLOSING_AFTER_CUT;
        }
        block += &piece;
    }
    block + CLOSING
}
