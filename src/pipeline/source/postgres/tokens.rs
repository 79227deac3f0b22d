//! Splits an expression in PostgreSQL's dialect into tokens, so that it can be looked at before a server runs it.

/// The tokens, without white space and comments. A string and a quoted name are each one, with their quotes.
/// `None` if a quote or a comment is not closed.
pub fn tokens(mut sql: &str) -> Option<Vec<&str>> {
    let mut all = Vec::new();
    loop {
        sql = sql.trim_start_matches([' ', '\t', '\n', '\r', '\x0c']);
        let Some(first) = sql.chars().next() else { return Some(all) };
        let length = if sql.starts_with("--") {
            sql.find(['\n', '\r']).unwrap_or(sql.len())
        } else if sql.starts_with("/*") {
            comment_length(sql)?
        } else {
            let length = token_length(sql, first)?;
            all.push(&sql[..length]);
            length
        };
        sql = &sql[length..];
    }
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii()
}

fn token_length(sql: &str, first: char) -> Option<usize> {
    match first {
        'e' | 'E' if sql[1..].starts_with('\'') => Some(1 + quoted_length(&sql[1..], true)?),
        '\'' | '"' => quoted_length(sql, false),
        '$' => {
            let end = 1 + sql[1..].find(|c| !is_letter(c)).unwrap_or(sql.len() - 1);
            if !sql[end..].starts_with('$') || sql[1..].starts_with(|c: char| c.is_ascii_digit()) {
                return Some(1);
            }
            let (quote, rest) = sql.split_at(end + 1);
            Some(rest.find(quote)? + 2 * quote.len())
        }
        _ if first.is_ascii_digit() => Some(sql.find(|c: char| !c.is_ascii_digit()).unwrap_or(sql.len())),
        _ if is_letter(first) => Some(sql.find(|c| !is_letter(c) && c != '$').unwrap_or(sql.len())),
        _ => Some(first.len_utf8()),
    }
}

fn quoted_length(sql: &str, has_escapes: bool) -> Option<usize> {
    let bytes = sql.as_bytes();
    let mut at = 1;
    loop {
        match *bytes.get(at)? {
            b'\\' if has_escapes => at += 2,
            quote if quote == bytes[0] && bytes.get(at + 1) == Some(&quote) => at += 2,
            quote if quote == bytes[0] => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// Comments nest.
fn comment_length(sql: &str) -> Option<usize> {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        match sql.as_bytes().get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    Some(at)
}

/// Whether the text stays inside parentheses that are put around it, and has no parameter.
pub fn is_self_contained(sql: &str) -> bool {
    let Some(tokens) = tokens(sql).filter(|_| !sql.contains('\0')) else { return false };
    let deeper = |depth: usize, token: &&str| match *token {
        "(" => Some(depth + 1),
        ")" => depth.checked_sub(1),
        ";" | "$" => None,
        _ => Some(depth),
    };
    // A string that goes on in the next line keeps the first part's rules for escapes, which are not followed here.
    let is_continued = |pair: &[&str]| pair[0].ends_with('\'') && pair[1].starts_with('\'');
    tokens.iter().try_fold(0, deeper) == Some(0) && !tokens.is_empty() && !tokens.windows(2).any(is_continued)
}

/// A name as the catalog has it.
pub fn name(token: &str) -> String {
    match token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(quoted) => quoted.replace("\"\"", "\""),
        None => token.to_ascii_lowercase(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_whole_expression_is_self_contained() {
        for sql in ["a + (b)", "')' || \"a;\" -- )", "E'\\')' || $x$ ) $x$ /* /* ) */ ; */", "a$b", "'é''s'"] {
            assert!(is_self_contained(sql), "{sql}");
        }
        for sql in ["", "1) + (2", "1; COMMIT", "$1", "'open", "1 /* open", "$$ open", "E'\\'", "E'a'\n'\\'); x; --'"] {
            assert!(!is_self_contained(sql), "{sql}");
        }
    }
}
