//! A random object with its tables, random changes to those, and what its instances should then be.

use std::collections::BTreeMap;

use fastrand::Rng;
use rusqlite::{Connection, types::ValueRef};
use serde_json::{Map, Value, json};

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
            sql += &format!("CREATE TABLE t{table} (id INTEGER PRIMARY KEY, code, amount, secret, spare{references});");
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

    pub fn random_change(&self, random: &mut Rng) -> String {
        let table = random.usize(..self.0.len());
        let references = self.references(table);
        let (id, other) = (random.i64(1..IDS), random.i64(1..IDS));
        let (code, amount) = (random.i64(0..IDS * 3), random.u16(..));
        let update = |set: String| format!("UPDATE OR REPLACE t{table} SET {set} WHERE id = {id}");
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
                format!("REPLACE INTO t{table} (id, code, amount{names}) VALUES ({id}, {code}, {amount}{values})")
            }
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
    pub fn instances(&self, db: &Connection) -> BTreeMap<i64, Value> {
        self.rows(db, 0, "true").into_iter().map(|row| (row["id"].as_i64().unwrap(), row)).collect()
    }

    fn rows(&self, db: &Connection, table: usize, condition: &str) -> Vec<Value> {
        let mut query = db.prepare(&format!("SELECT * FROM t{table} WHERE {condition} ORDER BY id")).unwrap();
        let names: Vec<_> = query.column_names().into_iter().map(str::to_owned).collect();
        let mut rows = query.query([]).unwrap();
        let mut found = Vec::new();
        while let Some(row) = rows.next().unwrap() {
            let mut fields = Map::new();
            for (index, name) in names.iter().enumerate() {
                let value = if let ValueRef::Integer(n) = row.get_ref_unwrap(index) { json!(n) } else { Value::Null };
                fields.insert(name.clone(), value);
            }
            if self.0[table].hides_secret {
                fields.remove("secret");
            }
            for (number, other) in self.0.iter().enumerate() {
                let name = format!("t{number}");
                if other.link == Link::ChildOf(table) {
                    let children = self.rows(db, number, &format!("up = {}", fields["id"]));
                    fields.insert(name, json!(children));
                } else if other.link == Link::LookupOf(table) {
                    let lookup = self.rows(db, number, &format!("id = {}", fields[&format!("to_{name}")])).pop();
                    fields.insert(name, json!(lookup));
                }
            }
            found.push(Value::Object(fields));
        }
        found
    }
}
