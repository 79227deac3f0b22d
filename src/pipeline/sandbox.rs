//! Evaluates the expressions over a SQLite source, on a private in-memory database that holds one instance and
//! nothing else.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use rusqlite::{
    Connection, ErrorCode,
    config::DbConfig,
    hooks::{AuthAction, AuthContext, Authorization},
    limits::Limit,
    params_from_iter,
};

use crate::{
    model::{ColumnFormat, Error, Result, nearest, text},
    pipeline::{
        expression::{EXAMPLE, Evaluated, Evaluator, Expression, Purpose, Value},
        math,
        source::{
            ident, joined,
            sqlite::{clock_reading, sqlite_message},
        },
        values::{Cell, Heading, Snapshot},
    },
};

/// The root's table, under a name that leaves its own free for a child that is the same table.
const ROOT: &str = "_qlane_root";
/// How many of SQLite's instructions count as one step.
const STEP: i32 = 1000;
/// An expression is interrupted after this many steps, which take about a quarter of a second.
const MAX_STEPS: u32 = 20_000;

/// The in-memory database. It is opened at the first expression, so that work without any pays nothing.
#[derive(Default)]
pub struct Sandbox(Option<Tables>);

struct Tables {
    connection: Connection,
    headings: Arc<[Heading]>,
    /// For each table, the statements that empty it and that add a row.
    loads: Vec<(String, String)>,
    steps: Arc<AtomicU32>,
}

impl Evaluator for Sandbox {
    fn batch_size(&self) -> usize {
        1
    }

    fn check(&self, headings: &Arc<[Heading]>, expression: &Expression) -> Result<()> {
        let Expression { what, sql, purpose } = expression;
        let tables = Tables::new(headings).map_err(|error| explain(what, &error, headings))?;
        // Each shape alone can be satisfied by text that closes the parenthesis and goes on.
        for statement in [tables.select(sql), tables.select(&format!("CASE WHEN 1 THEN {sql}\nEND"))] {
            let prepared = tables.connection.prepare(&statement).map_err(|error| explain(what, &error, headings))?;
            if prepared.column_count() != 1 || prepared.parameter_count() > 0 {
                return Err(expression.is_not_one());
            }
        }
        match clock_reading(sql) {
            Some(by) if *purpose == Purpose::Filter => Err(expression.reads_the_clock(&by)),
            _ => Ok(()),
        }
    }

    fn evaluate(&mut self, expressions: &[Expression], instances: &[&Snapshot]) -> Result<Vec<Evaluated>> {
        Ok(instances.iter().map(|instance| self.evaluate_one(expressions, instance)).collect())
    }
}

impl Sandbox {
    fn evaluate_one(&mut self, expressions: &[Expression], instance: &Snapshot) -> Evaluated {
        let Snapshot { headings, .. } = instance;
        let Some(first) = expressions.first() else { return Ok(Some(Vec::new())) };
        // After an error the tables are made afresh, since an interrupt may have undone them.
        let kept = self.0.take().filter(|tables| tables.headings == *headings);
        let loaded =
            kept.map_or_else(|| Tables::new(headings), Ok).and_then(|tables| tables.load(instance).map(|()| tables));
        let tables = loaded.map_err(|error| explain(&first.what, &error, headings))?;
        let mut values = Some(Vec::new());
        for Expression { what, sql, purpose } in expressions {
            let Some(fields) = &mut values else { break };
            let value = |sql: &str| tables.value(sql).map_err(|error| explain(what, &error, headings));
            match purpose {
                Purpose::Filter if value(&format!("({sql}\n) IS TRUE"))? == Cell::Integer(1) => {}
                Purpose::Filter => values = None,
                Purpose::Field => fields.push(Value { cell: value(sql)?, format: None }),
                // SQLite's json() refuses what is not JSON, and turns JSONB and JSON5 into the standard text.
                Purpose::JsonField => {
                    fields.push(Value { cell: value(&format!("json(({sql}\n))"))?, format: Some(ColumnFormat::Json) });
                }
            }
        }
        self.0 = Some(tables);
        Ok(values)
    }
}

impl Tables {
    fn new(headings: &Arc<[Heading]>) -> rusqlite::Result<Self> {
        let mut connection = Connection::open_in_memory()?;
        math::register(&connection)?;
        // Otherwise a mistyped "column" would be taken as text.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DML, false)?;
        connection.set_prepared_statement_cache_capacity(256);
        connection.execute_batch("PRAGMA journal_mode = OFF; PRAGMA temp_store = MEMORY; BEGIN")?;
        let mut loads = Vec::new();
        let mut readable = ["json_each", "json_tree", "jsonb_each", "jsonb_tree"].map(str::to_owned).to_vec();
        for (index, Heading { columns, .. }) in headings.iter().enumerate() {
            let name = if index == 0 { ROOT.to_owned() } else { Heading::name_in_expressions(headings, index) };
            readable.push(name.clone());
            let name = ident(&name);
            let declared = joined(columns, ", ", |(name, affinity)| format!("{} {affinity:?}", ident(name)));
            connection.execute(&format!("CREATE TABLE {name} ({declared})"), [])?;
            loads.push((
                format!("DELETE FROM {name}"),
                format!("INSERT INTO {name} VALUES ({})", vec!["?"; columns.len()].join(",")),
            ));
        }
        connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, 2 * text::MAX_PAYLOAD as i32)?;
        connection.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
        connection.authorizer(Some(move |asked: AuthContext| match asked.action {
            // An expression sits inside a SELECT, so the writes are the loads above.
            AuthAction::Select | AuthAction::Recursive | AuthAction::Insert { .. } | AuthAction::Delete { .. } => {
                Authorization::Allow
            }
            AuthAction::Function { function_name } if function_name != "load_extension" => Authorization::Allow,
            AuthAction::Read { table_name, .. } if readable.iter().any(|own| own.eq_ignore_ascii_case(table_name)) => {
                Authorization::Allow
            }
            // This is how counting the rows of a WITH clause is announced.
            AuthAction::Read { table_name, column_name: "" } if !is_built_in(table_name) => Authorization::Allow,
            _ => Authorization::Deny,
        }))?;
        let steps = Arc::<AtomicU32>::default();
        let counted = Arc::clone(&steps);
        connection.progress_handler(STEP, Some(move || counted.fetch_add(1, Ordering::Relaxed) > MAX_STEPS))?;
        Ok(Self { connection, headings: Arc::clone(headings), loads, steps })
    }

    fn select(&self, sql: &str) -> String {
        let root = self.headings.first().map_or(ROOT, |root| &root.table);
        let select = format!("SELECT (\n{sql}\n) FROM {ROOT} AS {}", ident(root));
        match self.headings.first().and_then(|root| root.renamed_from.as_ref()) {
            // Expressions that were written before the root was renamed go on working.
            Some(first_name) => format!("SELECT ({select}) FROM {ROOT} AS {}", ident(first_name)),
            None => select,
        }
    }

    fn value(&self, sql: &str) -> rusqlite::Result<Cell> {
        self.steps.store(0, Ordering::Relaxed);
        self.connection.prepare_cached(&self.select(sql))?.query_row([], |row| row.get_ref(0).map(Cell::from))
    }

    fn load(&self, snapshot: &Snapshot) -> rusqlite::Result<()> {
        for ((empty, add), rows) in self.loads.iter().zip(&snapshot.rows) {
            self.steps.store(0, Ordering::Relaxed);
            self.connection.prepare_cached(empty)?.execute([])?;
            let mut add = self.connection.prepare_cached(add)?;
            for row in rows {
                self.steps.store(0, Ordering::Relaxed);
                add.execute(params_from_iter(row))?;
            }
        }
        Ok(())
    }
}

fn is_built_in(table: &str) -> bool {
    let table = table.to_ascii_lowercase();
    table.starts_with("sqlite_") || table.starts_with("pragma_") || table == "dbstat"
}

fn explain(what: &str, error: &rusqlite::Error, headings: &[Heading]) -> Error {
    let cause = match error.sqlite_error_code() {
        Some(ErrorCode::OperationInterrupted) => "it takes too many steps".to_owned(),
        Some(ErrorCode::AuthorizationForStatementDenied) => "it may read only the instance".to_owned(),
        _ => text::shorten(&sqlite_message(error), 300).into_owned(),
    };
    let names = || headings.iter().flat_map(|heading| heading.names().chain([heading.table.as_str()]));
    let missing = cause
        .strip_prefix("no such ")
        .and_then(|rest| rest.split_once(": "))
        .map(|(_, name)| name.split(" - ").next().unwrap_or(name));
    let error = Error::usage(format!("{what}: {cause}"));
    match missing.map(|name| (name.trim_matches('"'), nearest(name.trim_matches('"'), names()))) {
        Some((name, Some(near))) if near != name => error.hint(format!("did you mean '{near}'?")),
        Some(_) => error.hint(EXAMPLE),
        None => error,
    }
}
