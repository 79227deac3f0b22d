//! Has the source's server evaluate expressions, so that they mean what they would in a query of its own.
//!
//! The instances are sent along as they were read, many to a query. No table is read, and nothing can be written.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    catalog::Catalog,
    db::{self, SourceServer, literal},
    purity, tokens,
    types::Kind,
};
use crate::{
    model::{ColumnFormat, Error, Join, Layout, Result, text},
    pipeline::{
        expression::{EXAMPLE, Evaluated, Evaluator, Expression, Purpose, Value},
        source::sql::{ident, joined},
        values::{Cell, Heading, Snapshot},
    },
    store::client::Cause,
};

/// An expression may take this many milliseconds, and this many more for each instance.
const TIME_LIMIT: (usize, usize) = (2000, 10);

pub struct ServerEvaluator<'a> {
    pub db: &'a SourceServer,
    pub layout: &'a Layout,
}

/// The columns of each heading, as the server is to be given them.
struct Tables {
    headings: Arc<[Heading]>,
    /// Each column's kind, and its type as SQL.
    columns: Vec<Vec<(Kind, String)>>,
}

#[derive(Deserialize)]
struct ResultType {
    name: String,
    element: Option<String>,
}

impl Tables {
    /// An instance may have been read before a migration, or before a change to its object. A column that cannot be
    /// found any more is then text.
    fn new(catalog: &Catalog, layout: &Layout, headings: &Arc<[Heading]>) -> Self {
        let mut nodes = Vec::<Option<usize>>::new();
        let mut columns = Vec::new();
        for (index, heading) in headings.iter().enumerate() {
            let is_it =
                |join: &Join| nodes.get(heading.under) == Some(&Some(join.under)) && join.name() == heading.table;
            let node =
                if index == 0 { Some(0) } else { layout.joins().find(|(_, join)| is_it(join)).map(|(node, _)| node) };
            let table = node.and_then(|node| catalog.table(layout.table_of(node)).ok());
            let typed = |name| {
                let column = table.and_then(|table| table.column(name).ok());
                column.map_or((Kind::TEXT, "text".to_owned()), |column| {
                    (column.published_kind(), column.type_sql.clone())
                })
            };
            columns.push(heading.names().map(typed).collect());
            nodes.push(node);
        }
        Self { headings: Arc::clone(headings), columns }
    }

    /// A query for the rows of one heading of the instance at hand.
    fn rows(&self, index: usize) -> String {
        let columns = self.headings[index].names().zip(&self.columns[index]).enumerate();
        let columns =
            joined(columns, ", ", |(at, (name, (_, type_sql)))| format!("(r->>{at})::{type_sql} AS {}", ident(name)));
        format!("SELECT {columns} FROM jsonb_array_elements(_qlane._qlane_rows->{index}) r")
    }

    /// A query with a row for each instance: whether it passes, and then each field.
    fn query(&self, expressions: &[Expression], instances: &[&Snapshot]) -> String {
        let root = &self.headings[0];
        let filter = expressions.iter().find(|expression| expression.purpose == Purpose::Filter);
        let passes = filter.map_or("true".to_owned(), |filter| format!("(\n{}\n) IS TRUE", filter.sql));
        let fields = expressions.iter().filter(|expression| expression.purpose != Purpose::Filter).enumerate();
        let fields =
            joined(fields, "", |(at, field)| format!(", CASE WHEN {passes} THEN (\n{}\n) END AS c{at}", field.sql));
        let children = joined(1..self.headings.len(), ", ", |index| {
            format!("{} AS ({})", ident(&Heading::name_in_expressions(&self.headings, index)), self.rows(index))
        });
        let with = if children.is_empty() { String::new() } else { format!("WITH {children} ") };
        // Expressions that were written before the root was renamed go on working.
        let first_name = ident(root.renamed_from.as_deref().unwrap_or("_qlane_root"));
        let (all, root_row, name) = (literal(&self.json(instances)), self.rows(0), ident(&root.table));
        format!(
            "SELECT _qlane_values.* \
             FROM jsonb_array_elements({all}::jsonb) WITH ORDINALITY _qlane (_qlane_rows, _qlane_number), \
             LATERAL ({root_row}) {first_name}, \
             LATERAL ({with}SELECT {passes} AS passes{fields} FROM (SELECT {first_name}.*) {name}) _qlane_values \
             ORDER BY _qlane_number"
        )
    }

    /// Each instance's rows, with each value as the text that its type reads.
    fn json(&self, instances: &[&Snapshot]) -> String {
        let texts = |row: &Vec<Cell>, columns: &[(Kind, String)]| {
            Vec::from_iter(row.iter().zip(columns).map(|(cell, (kind, _))| kind.text(cell)))
        };
        let tables = |instance: &&Snapshot| {
            let tables = instance.rows.iter().zip(&self.columns);
            Vec::from_iter(tables.map(|(rows, columns)| Vec::from_iter(rows.iter().map(|row| texts(row, columns)))))
        };
        serde_json::to_string(&Vec::from_iter(instances.iter().map(tables))).unwrap_or_default()
    }
}

/// Whether the server refused a script, as opposed to being out of reach.
fn is_refused(error: &Error) -> bool {
    db::cause(error).is_some_and(|cause| !matches!(cause, Cause::Lost | Cause::Locked))
}

fn explain(expression: &Expression, error: Error) -> Error {
    if !is_refused(&error) {
        return error;
    }
    let refusal = Error::usage(format!("{}: {}", expression.what, text::shorten(&error.root_cause().to_string(), 300)));
    if db::cause(&error) == Some(Cause::Missing) {
        return refusal
            .hint(format!("write PostgreSQL's SQL, where a name with capitals needs double quotes; {EXAMPLE}"));
    }
    refusal
}

fn value(expression: &Expression, kind: Kind, text: Option<&str>) -> Result<Value> {
    let cell = kind.cell(text);
    match &cell {
        Cell::Text(text) if expression.purpose == Purpose::JsonField => {
            let json = serde_json::from_str::<&RawValue>(text);
            let json = json.map_err(|error| Error::usage(format!("{}: it is not JSON: {error}", expression.what)))?;
            Ok(Value { cell: Kind::JSON.cell(Some(json.get())), format: Some(ColumnFormat::Json) })
        }
        _ => Ok(Value { cell, format: kind.format() }),
    }
}

impl ServerEvaluator<'_> {
    fn tables(&self, headings: &Arc<[Heading]>) -> Result<Tables> {
        Ok(Tables::new(&self.db.catalog(&Vec::from_iter(self.layout.tables()))?, self.layout, headings))
    }

    /// The kind of an expression's values. It is refused if the server cannot run it.
    fn kind_of(&self, tables: &Tables, expression: &Expression) -> Result<Kind> {
        if !tokens::is_self_contained(expression.sql) {
            return Err(expression.is_not_one());
        }
        let column = if expression.purpose == Purpose::Filter { "passes" } else { "c0" };
        let value = format!("(SELECT {column} FROM ({}) one)", tables.query(std::slice::from_ref(expression), &[]));
        let sql = query!("result_type").replacen("{value}", &value, 1);
        let found =
            self.db.read_only(|| self.db.json::<ResultType>(&sql)).map_err(|error| explain(expression, error))?;
        Ok(found.first().map_or(Kind::TEXT, |found| Kind::of(&found.name, found.element.as_deref())))
    }

    fn run(&self, tables: &Tables, plan: &[(&Expression, Kind)], instances: &[&Snapshot]) -> Result<Vec<Evaluated>> {
        let expressions: Vec<_> = plan.iter().map(|(expression, _)| (*expression).clone()).collect();
        let limit = TIME_LIMIT.0 + TIME_LIMIT.1 * instances.len();
        let sql = format!("SET LOCAL statement_timeout = {limit}; {}", tables.query(&expressions, instances));
        self.db.read_only(|| {
            let mut all = Vec::new();
            self.db.each(&sql, &mut |row| {
                let fields = plan.iter().filter(|(expression, _)| expression.purpose != Purpose::Filter).zip(1..);
                let values = fields.map(|((expression, kind), column)| value(expression, *kind, row.get(column)));
                all.push((row.get(0) == Some("t")).then(|| values.collect()).transpose());
                Ok(())
            })?;
            Ok(all)
        })
    }

    /// An error fails a whole query, so a batch that meets one is halved until the instance at fault is alone.
    fn isolate(
        &self,
        tables: &Tables,
        plan: &[(&Expression, Kind)],
        instances: &[&Snapshot],
    ) -> Result<Vec<Evaluated>> {
        let error = match self.run(tables, plan, instances) {
            Err(error) if is_refused(&error) => error,
            evaluated => return evaluated,
        };
        if instances.len() > 1 {
            let (first, second) = instances.split_at(instances.len() / 2);
            let mut all = self.isolate(tables, plan, first)?;
            all.append(&mut self.isolate(tables, plan, second)?);
            return Ok(all);
        }
        let fails = |count: &usize| *count == plan.len() || self.run(tables, &plan[..*count], instances).is_err();
        let culprit = (1..=plan.len()).find(fails).map(|count| plan[count - 1].0);
        Ok(Vec::from_iter(culprit.map(|expression| Err(explain(expression, error)))))
    }
}

impl Evaluator for ServerEvaluator<'_> {
    fn batch_size(&self) -> usize {
        1000
    }

    fn check(&self, headings: &Arc<[Heading]>, expression: &Expression) -> Result<()> {
        let tables = self.tables(headings)?;
        if !tokens::is_self_contained(expression.sql) {
            return Err(expression.is_not_one());
        }
        let query_for = |sql: &str| tables.query(&[Expression { sql, ..expression.clone() }], &[]);
        purity::check(self.db, expression, query_for).map_err(|error| explain(expression, error))?;
        self.kind_of(&tables, expression).map(drop)
    }

    fn evaluate(&mut self, expressions: &[Expression], instances: &[&Snapshot]) -> Result<Vec<Evaluated>> {
        let Some(first) = instances.first() else { return Ok(Vec::new()) };
        let tables = self.tables(&first.headings)?;
        let plan = expressions.iter().map(|expression| Ok((expression, self.kind_of(&tables, expression)?)));
        match plan.collect::<Result<Vec<_>>>() {
            Ok(plan) => self.isolate(&tables, &plan, instances),
            Err(refusal) if refusal.is_refusal() => {
                Ok(instances.iter().map(|_| Err(Error::usage(refusal.to_string()))).collect())
            }
            Err(trouble) => Err(trouble),
        }
    }
}
