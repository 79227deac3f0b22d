//! The file as either end of a copy between stores.

use rusqlite::types::{Assign, ToSql};

use super::{columns, transaction::SqliteTransaction};
use crate::{
    model::Result,
    store::transfer::{Kind, Row, Table, Tables, Value},
};

/// The SELECT and the INSERT for a table. Those whose columns are not as the copy has them have their own.
fn statements(table: &Table) -> (String, String) {
    let own = match table.name {
        "slots" => query!("tables/slots"),
        "lanes" => query!("tables/lanes"),
        _ => "",
    };
    match own.split_once(';') {
        Some((select, insert)) => (select.to_owned(), insert.to_owned()),
        None => (table.select(), format!("{} VALUES ({})", table.insert(), vec!["?"; table.columns.len()].join(", "))),
    }
}

fn read_row(table: &Table, row: &rusqlite::Row) -> rusqlite::Result<Row> {
    let read = |(index, (_, kind)): (usize, &(&str, Kind))| {
        let value = match kind {
            Kind::Number | Kind::Flag => row.get::<_, Option<i64>>(index)?.map(Value::Number),
            Kind::Text | Kind::Note | Kind::Bytes => columns::as_bytes(row.get_ref(index)?).map(Value::Bytes),
        };
        Ok(value.unwrap_or(Value::Null))
    };
    table.columns.iter().enumerate().map(read).collect()
}

struct Cell<'a>(&'a Value, Kind);

impl ToSql for Cell<'_> {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        match self {
            Self(Value::Null, _) => rusqlite::types::Null.to_sql(to),
            Self(Value::Number(number), _) => number.to_sql(to),
            Self(Value::Bytes(bytes), Kind::Bytes) => bytes.to_sql(to),
            Self(Value::Bytes(text), _) => String::from_utf8_lossy(text).as_ref().to_sql(to),
        }
    }
}

impl Tables for SqliteTransaction<'_> {
    fn each_row(&self, table: &Table, visit: &mut dyn FnMut(Row) -> Result<()>) -> Result<()> {
        // An error of the visitor's is not about this file, so it must not be explained as one.
        let mut visited = Ok(());
        self.with_sql(|sql| {
            sql.each(&statements(table).0, [], |row| {
                visited = visit(read_row(table, row)?);
                Ok(visited.is_ok())
            })
        })?;
        visited
    }

    fn add_rows(&self, table: &Table, rows: &[Row]) -> Result<()> {
        self.with_sql(|sql| {
            let mut insert = sql.prepare(&statements(table).1)?;
            for row in rows {
                for (index, (value, (_, kind))) in row.iter().zip(table.columns).enumerate() {
                    insert.raw_bind_parameter(index + 1, Cell(value, *kind))?;
                }
                insert.raw_execute()?;
            }
            Ok(())
        })
    }

    fn complete(&self, uid: &str) -> Result<()> {
        self.with_sql(|sql| {
            sql.run("UPDATE file SET uid = ?", [uid])?;
            let mut postings = self.postings.borrow_mut();
            sql.each("SELECT queue, key, id FROM messages WHERE key IS NOT NULL ORDER BY id", [], |row| {
                postings.add(row.get(0)?, &row.get::<_, String>(1)?, row.get(2)?)?;
                Ok(true)
            })
        })
    }
}
