//! A random object with its tables, random changes to those, and what its instances should then be.

use std::collections::BTreeMap;

use fastrand::Rng;
use rusqlite::Connection;
use serde_json::{Map, Value, json};

use super::AppDb;

/// Ids and references stay below this, so that rows often meet.
const IDS: i64 = 12;

/// The tables `t0`, `t1` and so on. The first is the root, and each other comes after its parent.
pub struct Graph(Vec<Table>);

struct Table {
    link: Link,
    is_indexed: bool,
    hides_secret: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    File,
    Server,
}

#[derive(Clone, Copy, PartialEq)]
enum Link {
    Root,
    /// Its column `up` points at this table.
    ChildOf(usize),
    /// This table's column `to_tN` points at it.
    LookupOf(usize),
}

impl Graph {
    pub fn random(random: &mut Rng) -> Self {
        let mut tables = Vec::new();
        for number in 0..random.usize(3..7) {
            let link = match number {
                0 => Link::Root,
                _ if random.bool() => Link::ChildOf(random.usize(..number)),
                _ => Link::LookupOf(random.usize(..number)),
            };
            tables.push(Table { link, is_indexed: random.bool(), hides_secret: random.bool() });
        }
        Self(tables)
    }

    /// The columns of a table that point at other tables.
    fn references(&self, table: usize) -> Vec<String> {
        let mut columns = Vec::new();
        if matches!(self.0[table].link, Link::ChildOf(_)) {
            columns.push("up".to_owned());
        }
        for (number, other) in self.0.iter().enumerate() {
            if other.link == Link::LookupOf(table) {
                columns.push(format!("to_t{number}"));
            }
        }
        columns
    }

    fn indexes(&self, table: usize) -> String {
        let mut sql = format!("CREATE UNIQUE INDEX t{table}_code ON t{table} (code);");
        if self.0[table].is_indexed {
            for column in self.references(table) {
                sql += &format!("CREATE INDEX t{table}_{column} ON t{table} ({column});");
            }
        }
        sql
    }

    pub fn schema(&self) -> String {
        let mut sql = String::new();
        for table in 0..self.0.len() {
            let references: String = self.references(table).iter().map(|name| format!(", {name} INTEGER")).collect();
            let columns = "id INTEGER PRIMARY KEY, code INTEGER, amount INTEGER, secret INTEGER, spare INTEGER";
            sql += &format!("CREATE TABLE t{table} ({columns}{references});");
            sql += &self.indexes(table);
        }
        sql
    }

    /// The options of `object add` that describe it.
    pub fn options(&self) -> String {
        let mut options = "--table t0".to_owned();
        // For each table, what the steps and the names below it start with.
        let mut prefixes = Vec::<(String, String)>::new();
        for (number, table) in self.0.iter().enumerate() {
            let step = match table.link {
                Link::Root => None,
                Link::ChildOf(parent) => Some((parent, format!("t{number}:up"))),
                Link::LookupOf(parent) => Some((parent, format!("t{number}@to_t{number}"))),
            };
            if let Some((parent, step)) = step {
                let (steps, names) = &prefixes[parent];
                options += &format!(" --include {steps}{step}");
                prefixes.push((format!("{steps}{step}/"), format!("{names}t{number}/")));
            } else {
                prefixes.push(Default::default());
            }
            if table.hides_secret {
                options += &format!(" --exclude {}secret", prefixes[number].1);
            }
        }
        options
    }

    /// On a server it may break a unique index, and so fail.
    pub fn random_change(&self, dialect: Dialect, random: &mut Rng) -> String {
        let table = random.usize(..self.0.len());
        let references = self.references(table);
        let (id, other) = (random.i64(1..IDS), random.i64(1..IDS));
        let (code, amount) = (random.i64(0..IDS * 3), random.u16(..));
        let verb = if dialect == Dialect::File { "UPDATE OR REPLACE" } else { "UPDATE" };
        let update = |set: String| format!("{verb} t{table} SET {set} WHERE id = {id}");
        match random.u8(..10) {
            0 => format!("DELETE FROM t{table} WHERE id = {id}"),
            1 => update(format!("id = {other}")),
            2 => update(format!("code = {code}")),
            3 => update(format!("secret = {amount}")),
            4 => update(format!("amount = {amount}")),
            5 if !references.is_empty() => {
                update(format!("{} = nullif({other}, 1)", references[random.usize(..references.len())]))
            }
            _ => {
                let names: String = references.iter().map(|name| format!(", {name}")).collect();
                let values: String = references.iter().map(|_| format!(", {}", random.i64(1..IDS))).collect();
                let row = format!("INTO t{table} (id, code, amount{names}) VALUES ({id}, {code}, {amount}{values})");
                match dialect {
                    Dialect::File => format!("REPLACE {row}"),
                    Dialect::Server => format!("INSERT {row} ON CONFLICT (id) DO UPDATE SET amount = {amount}"),
                }
            }
        }
    }

    /// The same for a server, where some also change rows without firing a trigger.
    pub fn random_server_migration(&self, random: &mut Rng, number: usize) -> String {
        let table = random.usize(..self.0.len());
        let name = format!("t{table}");
        match random.u8(..4) {
            0 => format!("ALTER TABLE {name} ADD added{number} INTEGER DEFAULT {number}"),
            1 => format!("ALTER TABLE {name} ALTER amount TYPE bigint USING amount + 1"),
            2 => format!("TRUNCATE {name}"),
            _ => format!(
                "CREATE TABLE rebuilt (LIKE {name}, PRIMARY KEY (id)); INSERT INTO rebuilt SELECT * FROM {name};
                UPDATE rebuilt SET amount = amount + 1; DROP TABLE {name}; ALTER TABLE rebuilt RENAME TO {name}; {}",
                self.indexes(table)
            ),
        }
    }

    /// A change of schema in one transaction. `number` keeps the names that it makes apart.
    pub fn random_migration(&self, db: &Connection, random: &mut Rng, number: usize) -> String {
        let table = random.usize(..self.0.len());
        let name = format!("t{table}");
        let text = |sql: &str| db.query_row(sql, [&name], |row| row.get::<_, String>(0)).unwrap();
        let statements = match random.u8(..3) {
            0 => format!("ALTER TABLE {name} ADD added{number} DEFAULT {number}"),
            1 => {
                let spare = text("SELECT name FROM pragma_table_info(?) WHERE name LIKE 'spare%'");
                format!("ALTER TABLE {name} RENAME {spare} TO spare{number}")
            }
            _ => {
                let columns = text("SELECT substr(sql, instr(sql, '(')) FROM sqlite_schema WHERE name = ?");
                // Otherwise SQLite refuses the rename while a trigger on another table names the dropped one.
                format!(
                    "PRAGMA legacy_alter_table = ON; CREATE TABLE rebuilt {columns};
                    INSERT INTO rebuilt SELECT * FROM {name}; UPDATE rebuilt SET amount = amount + 1;
                    DROP TABLE {name}; ALTER TABLE rebuilt RENAME TO {name}; PRAGMA legacy_alter_table = OFF; {}",
                    self.indexes(table)
                )
            }
        };
        format!("BEGIN IMMEDIATE; {statements}; COMMIT")
    }

    /// Every instance by its id, as a profile without fields publishes it.
    pub fn instances(&self, db: &impl AppDb) -> BTreeMap<i64, Value> {
        let tables: Vec<_> = (0..self.0.len()).map(|table| db.rows(&format!("t{table}"))).collect();
        tables[0].iter().map(|row| (row["id"].as_i64().unwrap(), self.nested(&tables, 0, row))).collect()
    }

    /// A row of `table`, with all that is included under it.
    fn nested(&self, tables: &[Vec<Map<String, Value>>], table: usize, row: &Map<String, Value>) -> Value {
        let mut fields = row.clone();
        if self.0[table].hides_secret {
            fields.remove("secret");
        }
        for (number, other) in self.0.iter().enumerate() {
            let name = format!("t{number}");
            let matching = |column: &str, value: &Value| -> Vec<_> {
                let rows = tables[number].iter().filter(|other| other[column] == *value);
                rows.map(|other| self.nested(tables, number, other)).collect()
            };
            if other.link == Link::ChildOf(table) {
                fields.insert(name, json!(matching("up", &row["id"])));
            } else if other.link == Link::LookupOf(table) {
                let lookup = matching("id", &row[&format!("to_{name}")]).pop();
                fields.insert(name, json!(lookup));
            }
        }
        Value::Object(fields)
    }
}
