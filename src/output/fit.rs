//! Cuts text to a width on the screen, and shows that it was cut.

use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

/// Keeps the start.
pub fn text(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    format!("{}…", text.unicode_truncate(width.saturating_sub(1)).0)
}

/// Keeps the reason. Programs give that last, after who and what, as in `gzip: in/a.log: Permission denied`.
pub fn error(error: &str, width: usize) -> String {
    if error.width() <= width || error.starts_with("HTTP ") {
        return text(error, width);
    }
    let said = match error.split_once(": ") {
        Some((status, said)) if status.starts_with("exit code ") => said,
        _ => error,
    };
    let Some(start) = reason_start(said).filter(|_| said.width() > width) else { return text(said, width) };
    let (context, reason) = said.split_at(start);
    let room = width.saturating_sub(reason.width() + 1);
    if room < 4 {
        return format!("…{}", text(reason, width.saturating_sub(1)));
    }
    format!("{} {reason}", text(context.trim_end(), room))
}

/// Where the last clause of several words begins, if that is not the first. A name or a value may follow it.
fn reason_start(said: &str) -> Option<usize> {
    let is_reason = |start: &usize| {
        let clause = said[*start..].split(": ").next().unwrap_or_default();
        clause.contains(' ') && !clause.starts_with(['\'', '"', '/', '{'])
    };
    said.rmatch_indices(": ").map(|(index, separator)| index + separator.len()).find(is_reason)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_error_keeps_its_reason() {
        let gzip = "exit code 1: gzip: in/zs/2026/report.log: No such file or directory";
        for (whole, width, cut) in [
            (gzip, 36, "gzip: in/… No such file or directory"),
            (gzip, 20, "…No such file or di…"),
            ("exit code 1: order 502 is locked", 20, "order 502 is locked"),
            ("exit code 1: OSError: [Errno 28] No space left: '/var/tmp/a b'", 28, "…[Errno 28] No space left: …"),
            ("HTTP 503 Service Unavailable: try again later", 20, "HTTP 503 Service Un…"),
            ("注文 502 はロックされています", 10, "注文 502 …"),
        ] {
            assert_eq!(error(whole, width), cut);
        }
    }
}
