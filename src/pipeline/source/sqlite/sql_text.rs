//! Reads what SQLite tells only as the text of a CREATE statement.

/// The first token and what follows it. A quoted name, a string and a comment are each one token.
fn token(sql: &str) -> Option<(&str, &str)> {
    let first = sql.chars().next()?;
    for (open, close) in [("'", "'"), ("\"", "\""), ("`", "`"), ("[", "]"), ("--", "\n"), ("/*", "*/")] {
        if !sql.starts_with(open) {
            continue;
        }
        let mut end = 0;
        // A doubled quote stands for itself.
        while end == 0 || (open == close && sql[end..].starts_with(open)) {
            let inside = end + open.len();
            end = sql[inside..].find(close).map_or(sql.len(), |at| inside + at + close.len());
        }
        return Some(sql.split_at(end));
    }
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '$' || !c.is_ascii();
    let end = if is_word(first) { sql.find(|c| !is_word(c)).unwrap_or(sql.len()) } else { first.len_utf8() };
    Some(sql.split_at(end))
}

fn is_comment(token: &str) -> bool {
    token.starts_with("--") || token.starts_with("/*")
}

/// The items of the first list in parentheses, without comments, and what follows the list.
pub fn list(mut sql: &str) -> (Vec<String>, &str) {
    let mut items = Vec::new();
    let mut item = String::new();
    let mut depth = 0;
    while let Some((token, rest)) = token(sql) {
        sql = rest;
        if depth == 1 && (token == "," || token == ")") {
            items.push(item.trim().to_owned());
            item.clear();
            if token == ")" {
                break;
            }
        } else if depth > 0 {
            item += if is_comment(token) { " " } else { token };
        }
        depth += i32::from(token == "(") - i32::from(token == ")");
    }
    (items, sql)
}

/// What follows WHERE.
pub fn condition(mut sql: &str) -> Option<String> {
    loop {
        let (token, rest) = token(sql)?;
        if token.eq_ignore_ascii_case("where") {
            return Some(rest.trim().to_owned());
        }
        sql = rest;
    }
}

/// The tokens, without quotes. Any of them may be a column's name.
pub fn words(mut sql: &str) -> Vec<String> {
    let mut words = Vec::new();
    while let Some((token, rest)) = token(sql) {
        sql = rest;
        let inside = token.get(1..token.len() - 1).unwrap_or_default();
        words.push(match token.get(..1) {
            Some("[") => inside.to_owned(),
            Some(quote @ ("\"" | "`")) => inside.replace(&quote.repeat(2), quote),
            _ => token.to_owned(),
        });
    }
    words
}

/// The part of an expression or a view that reads the clock, if one does.
pub fn clock_reading(mut sql: &str) -> Option<String> {
    const DATE_FUNCTIONS: [&str; 7] = ["date", "time", "datetime", "julianday", "unixepoch", "strftime", "timediff"];
    while let Some((word, rest)) = token(sql) {
        sql = rest;
        let name = word.to_ascii_lowercase();
        if ["current_date", "current_time", "current_timestamp"].contains(&name.as_str()) {
            return Some(word.to_owned());
        }
        if DATE_FUNCTIONS.contains(&name.as_str()) && rest.trim_start().starts_with('(') {
            let (mut arguments, _) = list(rest);
            arguments.retain(|argument| !argument.is_empty());
            // With no time given, the time is the present one.
            let times = arguments.get(usize::from(name == "strftime")..).unwrap_or_default();
            let is_now =
                |word: &String| ["'now'", "'subsec'", "'subsecond'"].iter().any(|now| word.eq_ignore_ascii_case(now));
            let asked = if name == "timediff" { times } else { &times[..times.len().min(1)] };
            if asked.is_empty() || asked.iter().any(|time| words(time).iter().any(is_now)) {
                return Some(format!("{word}({})", arguments.join(", ")));
            }
        }
    }
    None
}

/// An index's term without its ASC or DESC.
pub fn without_direction(term: &str) -> &str {
    let last = words(term).pop().unwrap_or_default();
    if last.eq_ignore_ascii_case("asc") || last.eq_ignore_ascii_case("desc") {
        return term.strip_suffix(&last).unwrap_or(term);
    }
    term
}

#[cfg(test)]
mod tests {
    use super::{condition, list};

    #[test]
    fn a_partial_index_gives_its_condition_whatever_its_names_are() {
        let sql = r#"CREATE UNIQUE INDEX "a) where" ON [t(] (f(x, 1), 'where') /* where */ Where live AND (n > 0)"#;
        let (terms, rest) = list(sql);
        assert_eq!(terms, ["f(x, 1)", "'where'"]);
        assert_eq!(condition(rest).as_deref(), Some("live AND (n > 0)"));
        assert_eq!(condition(list("CREATE INDEX somewhere ON t (x)").1), None);
    }
}
