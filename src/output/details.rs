//! Shows one thing to a person: a line for each field that has a value.

use serde_json::Value;

use super::{
    cell::{self, Fields},
    table::Table,
    terminal::{Stream, Tone},
};

pub fn render(fields: &Fields) -> String {
    let is_table = |value: &Value| value.as_array().is_some_and(|rows| rows.first().is_some_and(Value::is_object));
    let (tables, simple): (Vec<_>, Vec<_>) = fields.iter().partition(|(_, value)| is_table(value));
    let mut lines: Vec<_> = simple.iter().map(|(name, value)| (*name, cell::readable(name, value, 2000))).collect();
    // JSON has these switches always, where a person needs them only when they are on.
    lines.retain(|(name, text)| {
        !(text.is_empty() || text == "no" && ["commands", "pull", "output_cut"].contains(&name.as_str()))
    });
    let width = lines.iter().map(|(name, _)| cell::label(name).len()).max().unwrap_or(0);
    let line = |(name, text): &(&String, String)| {
        let label = Stream::Out.paint(Some(Tone::Quiet), &format!("{:width$}", cell::label(name)));
        format!("{label}  {}", Stream::Out.paint(cell::tone(name, text), text))
    };
    let mut text = lines.iter().map(line).collect::<Vec<_>>().join("\n");
    for (name, rows) in tables {
        let rows: Vec<_> = rows.as_array().into_iter().flatten().filter_map(Value::as_object).collect();
        let mut table = Table::new(&rows[0].keys().map(|name| format!("{name}?")).collect::<Vec<_>>());
        for row in rows {
            table.push(row);
        }
        text +=
            &format!("\n\n{}\n{}", Stream::Out.paint(Some(Tone::Quiet), &cell::label(name)), table.take().trim_end());
    }
    text
}
