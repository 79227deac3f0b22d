//! The schema as either end of a copy between stores.

use std::{collections::HashMap, sync::LazyLock};

use super::{
    errors,
    request::{Param, Request, column},
    transaction::PostgresTransaction,
    verify,
};
use crate::{
    model::{Error, Result},
    store::transfer::{Kind, Row, TABLES, Table, Tables, Value},
};

/// Each takes one array for each column.
static INSERTS: LazyLock<HashMap<&str, String>> = LazyLock::new(|| {
    let insert = |table: &Table| {
        let arrays: Vec<_> = (1..=table.columns.len()).map(|number| format!("${number}")).collect();
        format!("{} SELECT * FROM unnest({})", table.insert(), arrays.join(", "))
    };
    TABLES.iter().map(|table| (table.name, insert(table))).collect()
});

fn read_row(table: &Table, row: &tokio_postgres::Row) -> Result<Row, tokio_postgres::Error> {
    let read = |(index, (_, kind)): (usize, &(&str, Kind))| {
        let value = match kind {
            Kind::Number => row.try_get::<_, Option<i64>>(index)?.map(Value::Number),
            Kind::Flag => row.try_get::<_, Option<bool>>(index)?.map(|flag| Value::Number(flag.into())),
            Kind::Text => row.try_get::<_, Option<String>>(index)?.map(|text| Value::Bytes(text.into_bytes())),
            Kind::Note | Kind::Bytes => row.try_get::<_, Option<Vec<u8>>>(index)?.map(Value::Bytes),
        };
        Ok(value.unwrap_or(Value::Null))
    };
    table.columns.iter().enumerate().map(read).collect()
}

fn number(value: &Value) -> Option<i64> {
    if let Value::Number(number) = value { Some(*number) } else { None }
}

fn bytes(value: &Value) -> Option<&[u8]> {
    if let Value::Bytes(bytes) = value { Some(bytes) } else { None }
}

fn text(value: &Value) -> Option<&str> {
    str::from_utf8(bytes(value)?).ok().filter(|text| !text.contains('\0'))
}

fn array(table: &Table, index: usize, rows: &[Row]) -> Result<Param> {
    let (name, kind) = table.columns[index];
    let values = || rows.iter().map(|row| &row[index]);
    Ok(match kind {
        Kind::Number => column(values(), number),
        Kind::Flag => column(values(), |value| number(value).map(|number| number != 0)),
        Kind::Note | Kind::Bytes => column(values(), bytes),
        Kind::Text if values().all(|value| bytes(value).is_none() || text(value).is_some()) => column(values(), text),
        Kind::Text => {
            let problem = format!("{}.{name} in the backup holds bytes that PostgreSQL takes for no text", table.name);
            return Err(Error::system(problem).hint(
                "nothing was changed; let a worker empty the file's inbox, or remove that row, and restore again",
            ));
        }
    })
}

impl PostgresTransaction<'_> {
    /// Unlike TRUNCATE, this leaves readers their snapshots and does not hold up writers to the `inbox`.
    pub fn remove_everything(&self) -> Result<()> {
        let tables = TABLES.iter().map(|table| table.name).chain(["queues", "summaries", "stages", "leases"]);
        let script: String = tables.map(|table| format!("DELETE FROM {table};")).collect();
        self.database.connection.borrow_mut().run_script(&script)
    }
}

impl Tables for PostgresTransaction<'_> {
    fn each_row(&self, table: &Table, visit: &mut dyn FnMut(Row) -> Result<()>) -> Result<()> {
        self.database.connection.borrow_mut().stream(&table.select(), |row| {
            visit(read_row(table, &row).map_err(|error| errors::damaged(&self.database.server, error))?)
        })
    }

    fn add_rows(&self, table: &Table, rows: &[Row]) -> Result<()> {
        let params = (0..table.columns.len()).map(|index| array(table, index, rows)).collect::<Result<_>>()?;
        self.rows(Request { sql: &INSERTS[table.name], params }).map(drop)
    }

    fn complete(&self, uid: &str) -> Result<()> {
        self.push(request!("UPDATE store SET uid = $1", uid));
        verify::recount(self, true).map(drop)
    }
}
