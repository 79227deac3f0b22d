//! The SQL that captures one table's changes.
//!
//! Nothing can make the trigger fail the application's write. If it cannot read its columns it logs an event without a
//! key, and if it cannot write to the log it counts a loss. Either calls for a comparison.

use super::{
    db::literal,
    scalar::Scalar,
    table::{Category, Column, Form, Table},
    types::Kind,
};
use crate::{
    model::{Error, Result},
    pipeline::{
        source::{
            captured::CapturedTable,
            sql::{ident, joined},
        },
        values,
    },
};

/// With these a key has the text that qlane's own sessions read, whatever the application's settings.
const TEXT_SETTINGS: &str = "\n  SET DateStyle = 'ISO, YMD' SET TimeZone = 'UTC' SET IntervalStyle = 'postgres' \
                             SET extra_float_digits = 3 SET bytea_output = 'hex'";

/// A trigger, and the function of the same name that it calls.
pub struct Trigger<'a> {
    pub name: String,
    pub table: &'a Table,
    pub body: String,
    settings: &'static str,
}

/// It fits in the 63 bytes of a name, and needs no quotes.
pub fn name(captured: &CapturedTable) -> String {
    let plain = |name: &str| {
        name.to_ascii_lowercase()
            .chars()
            .filter(|c| c.is_ascii_alphanumeric() || *c == '_')
            .take(20)
            .collect::<String>()
    };
    let hash = values::digest(format!("{}/{}/{}", captured.label, captured.is_child, captured.table).as_bytes());
    format!("qlane_{}_{}_{}", plain(&captured.object), plain(&captured.table), &hash[..12])
}

/// A trigger goes with its function, and so without the table's owner.
pub fn removal(name: &str) -> String {
    format!("DROP FUNCTION IF EXISTS qlane_capture.{}() CASCADE", ident(name))
}

/// Whether a column's text is the same in every session. Settings cost time at each call.
fn has_fixed_text(column: &Column) -> bool {
    matches!(column.kind(), Kind::Single(Scalar::Integer | Scalar::Decimal | Scalar::Bool))
        || matches!(column.category, Category::String | Category::Enum)
        || column.type_name == "uuid"
}

impl<'a> Trigger<'a> {
    pub fn new(captured: &CapturedTable, table: &'a Table) -> Result<Self> {
        let columns = table.columns_named(&captured.columns)?;
        let problem = match table.form {
            Form::Table => columns.iter().find(|column| column.is_virtual).map(|column| {
                format!("is joined or keyed by the virtual column '{}', which no trigger can read", column.name)
            }),
            Form::View => Some("is a view or a foreign table, whose changes no trigger can see".to_owned()),
            Form::Foreign => Some("has rows in a foreign table, whose changes no trigger can see".to_owned()),
            Form::Inherited => {
                Some("has tables that inherit from it, whose changes its triggers do not see".to_owned())
            }
        };
        if let Some(problem) = problem {
            return Err(Error::usage(format!("'{}' {problem}", captured.table))
                .hint("name a table, or give the source `--capture scan`"));
        }
        let settings = if columns.iter().all(|column| has_fixed_text(column)) { "" } else { TEXT_SETTINGS };
        Ok(Self { name: name(captured), table, body: body(captured, &columns), settings })
    }

    pub fn creation(&self) -> Vec<String> {
        let Self { name, body, settings, .. } = self;
        let mut quote = "$qlane$".to_owned();
        while body.contains(&quote) {
            quote.insert(1, '_');
        }
        let mut statements = vec![
            format!(
                "CREATE OR REPLACE FUNCTION qlane_capture.{name}() RETURNS trigger\n  \
                 LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp{settings}\n  AS {quote}{body}{quote}"
            ),
            // Whoever adds a partition needs this. Without a right on the schema, nobody can name the function.
            format!("GRANT EXECUTE ON FUNCTION qlane_capture.{name}() TO PUBLIC"),
            format!(
                "CREATE OR REPLACE TRIGGER {name} AFTER INSERT OR UPDATE OR DELETE ON {}\n  \
                 FOR EACH ROW EXECUTE FUNCTION qlane_capture.{name}()",
                self.table.name.sql()
            ),
        ];
        if self.table.is_owned {
            statements.push(self.firing_for_replicas());
        }
        statements
    }

    /// Only the table's owner may run this.
    pub fn firing_for_replicas(&self) -> String {
        format!("ALTER TABLE {} ENABLE ALWAYS TRIGGER {}", self.table.name.sql(), self.name)
    }
}

/// `concat` calls only the type's own output function, where a cast could run anyone's code with qlane's rights.
///
/// A block that catches errors uses up a transaction id if it writes, so only a transaction's first event is written in
/// one. The log's lock is held from then on, and so only that transaction itself can still take the log away.
fn body(captured: &CapturedTable, columns: &[&Column]) -> String {
    let key = |row: &str| {
        joined(columns, ", ", |column| {
            format!("CASE WHEN {row}.{0} IS NOT NULL THEN concat({row}.{0}) END", ident(&column.name))
        })
    };
    let (old, new) = (key("OLD"), key("NEW"));
    // A session keeps a function's plans until the function is replaced, so another type must call for that.
    let types = joined(columns, ", ", |column| column.type_name.replace(char::is_control, " "));
    let log = |key: &str| {
        let (label, table) = (literal(&captured.label), literal(&captured.table));
        format!(
            "INSERT INTO qlane_capture.events (object, tbl, child, key)\n      VALUES ({label}, {table}, {}, {key});",
            captured.is_child
        )
    };
    let log_both = format!(
        "IF TG_OP = 'DELETE' OR old_key <> new_key THEN {} END IF;\n    IF TG_OP <> 'DELETE' THEN {} END IF;",
        log("old_key"),
        log("new_key")
    );
    format!(
        "
DECLARE
  -- For a key of the types {types}.
  old_key text[];
  new_key text[];
  is_known_to_work boolean := false;
BEGIN
  BEGIN
    IF TG_OP <> 'INSERT' THEN old_key := ARRAY[{old}]; END IF;
    IF TG_OP <> 'DELETE' THEN new_key := ARRAY[{new}]; END IF;
    is_known_to_work := current_setting('qlane.has_logged', true) = 'on'
      AND has_table_privilege(to_regclass('qlane_capture.events'), 'INSERT');
  EXCEPTION WHEN OTHERS THEN
    old_key := NULL;
  END;
  IF is_known_to_work THEN
    {log_both}
    RETURN NULL;
  END IF;
  BEGIN
    {log_both}
    PERFORM set_config('qlane.has_logged', 'on', true);
  EXCEPTION WHEN OTHERS THEN
    BEGIN
      PERFORM nextval(to_regclass('qlane_capture.losses'));
    EXCEPTION WHEN OTHERS THEN
      NULL;
    END;
  END;
  RETURN NULL;
END
"
    )
}
