//! Refuses an expression whose value depends on more than the instance, since nothing would publish it again when
//! that changes.

use super::{
    db::{self, SourceServer, literal},
    tokens::{self, tokens},
};
use crate::{
    model::{Error, Result},
    pipeline::{
        expression::{EXAMPLE, Expression, Purpose},
        source::sql::joined,
    },
    store::client::Cause,
};

const CLOCK_WORDS: [&str; 5] = ["current_date", "current_time", "current_timestamp", "localtime", "localtimestamp"];
const CLOCK_FUNCTIONS: [&str; 5] =
    ["now", "clock_timestamp", "statement_timestamp", "transaction_timestamp", "timeofday"];
/// As a date or a time, each of these strings is read from the clock.
const CLOCK_STRINGS: [&str; 4] = ["now", "today", "yesterday", "tomorrow"];

/// `query_for` gives the query that evaluates some SQL in the expression's place.
pub fn check(db: &SourceServer, expression: &Expression, query_for: impl Fn(&str) -> String) -> Result<()> {
    let tokens = tokens(expression.sql).unwrap_or_default();
    let mut called: Vec<_> =
        tokens.windows(2).filter(|pair| pair[1] == "(").map(|pair| tokens::name(pair[0])).collect();
    let clock_function = called.iter().find(|name| CLOCK_FUNCTIONS.contains(&name.as_str())).cloned();
    called.retain(|name| !CLOCK_FUNCTIONS.contains(&name.as_str()));
    let outside =
        |what: String| Error::usage(format!("{}: it may read only the instance, not {what}", expression.what));
    let sql = query!("impure_functions").replacen("{names}", &joined(&called, ", ", |name| literal(name)), 1);
    if let Some(name) = db.json::<String>(&sql)?.pop() {
        return Err(outside(format!("whatever {name}() does")).hint("use built-in functions, or IMMUTABLE ones"));
    }
    let plan = |sql: &str| db.read_only(|| db.json::<Vec<Plan>>(&format!("EXPLAIN (FORMAT JSON) {}", query_for(sql))));
    if let Some(table) = plan(expression.sql)?.iter().flatten().find_map(Plan::table) {
        return Err(outside(format!("the table '{table}'")).hint(format!("--include it; {EXAMPLE}")));
    }
    if expression.purpose != Purpose::Filter {
        return Ok(());
    }
    let clock_word = tokens.iter().find(|token| CLOCK_WORDS.iter().any(|word| token.eq_ignore_ascii_case(word)));
    let age_now = has_age_from_today(&tokens).then(|| "age".to_owned());
    if let Some(by) = clock_function.or(age_now).or(clock_word.map(|word| (*word).to_owned())) {
        return Err(expression.reads_the_clock(&by));
    }
    for token in tokens.iter().filter(|token| token.starts_with('\'')) {
        let mut words = token.split(|c: char| !c.is_alphabetic());
        if words.any(|word| CLOCK_STRINGS.iter().any(|own| word.eq_ignore_ascii_case(own))) {
            // Only where it is read as a date or a time is any other word refused in its place as one.
            let other = plan(&expression.sql.replace(token, "'never'")).err();
            if other.is_some_and(|error| db::cause(&error) == Some(Cause::BadTime)) {
                return Err(expression.reads_the_clock(token));
            }
        }
    }
    Ok(())
}

/// With one argument, `age` counts up to the present date.
fn has_age_from_today(tokens: &[&str]) -> bool {
    let has_one_argument = |arguments: &[&str]| {
        let mut depth = 0;
        let ends_first = |token: &&&str| {
            depth += i32::from(**token == "(") - i32::from(**token == ")");
            depth == 0 || (depth == 1 && **token == ",")
        };
        arguments.first() == Some(&"(") && arguments.iter().find(ends_first) == Some(&")")
    };
    (0..tokens.len()).any(|at| tokens[at].eq_ignore_ascii_case("age") && has_one_argument(&tokens[at + 1..]))
}

/// A step of what EXPLAIN prints, or the whole.
#[derive(serde::Deserialize)]
struct Plan {
    #[serde(rename = "Relation Name")]
    relation: Option<String>,
    #[serde(rename = "Plan")]
    top: Option<Box<Self>>,
    #[serde(rename = "Plans", default)]
    steps: Vec<Self>,
}

impl Plan {
    fn table(&self) -> Option<&str> {
        self.relation.as_deref().or_else(|| self.top.as_deref().into_iter().chain(&self.steps).find_map(Self::table))
    }
}
