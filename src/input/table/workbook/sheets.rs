//! Chooses the sheet of a workbook that is read.

use calamine::{Reader, SheetType, SheetVisible};

use super::{
    archive::Workbook,
    rows::{self, Survey},
};
use crate::{
    input::table::SAMPLE_LINES,
    model::{Error, Result, text},
};

/// What the first rows of a sheet hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Nothing,
    OneColumn,
    Table,
}

fn content(workbook: &mut Workbook, sheet: &str) -> Result<Content> {
    let mut found = Content::Nothing;
    for row in rows::read(workbook, sheet, &Survey::default())?.take(SAMPLE_LINES) {
        match row?.values().count() {
            0 => {}
            1 => found = Content::OneColumn,
            _ => return Ok(Content::Table),
        }
    }
    Ok(found)
}

fn listed(names: &[String]) -> String {
    text::escape(&text::shorten(&names.join(", "), 200)).into_owned()
}

/// Returns the sheet's name, and a note if the user could have meant another.
pub fn choose(workbook: &mut Workbook, wanted: Option<&str>) -> Result<(String, Option<String>)> {
    let worksheets = || workbook.xlsx.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let all: Vec<_> = worksheets().map(|sheet| sheet.name.clone()).collect();
    let visible: Vec<_> =
        worksheets().filter(|sheet| sheet.visible == SheetVisible::Visible).map(|sheet| sheet.name.clone()).collect();
    let missing = |problem: String| {
        let hint = format!("--sheet can name {}", listed(&all));
        Error::usage(problem).hint(if all.is_empty() { "put the table on a sheet of cells" } else { &hint })
    };
    if let Some(wanted) = wanted {
        let found = all.iter().find(|name| name.to_lowercase() == wanted.to_lowercase());
        return Ok((found.ok_or_else(|| missing(format!("it has no worksheet '{wanted}'")))?.clone(), None));
    }
    let (first, others) = visible.split_first().ok_or_else(|| missing("it has no visible worksheet".to_owned()))?;
    if others.is_empty() {
        return Ok((first.clone(), None));
    }
    // A cover or a page of instructions often comes before the table.
    let own = content(workbook, first)?;
    let name = text::escape(first);
    for other in others {
        if own < Content::Table && own < content(workbook, other)? {
            let held = if own == Content::Nothing { "is empty" } else { "has one column" };
            return Err(Error::usage(format!(
                "its first sheet, '{name}', {held}, and '{}' has a table",
                text::escape(other)
            ))
            .hint(format!("say which with --sheet: {}", listed(&visible))));
        }
    }
    Ok((first.clone(), Some(format!("read the first of {} sheets, '{name}'; --sheet names another", visible.len()))))
}
