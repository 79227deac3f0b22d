//! Opens the archive of a workbook, within a limit on its size.

use std::io::{self, Cursor, Read, Write};

use calamine::{Reader, Xlsx};
use encoding_rs::{Encoding, UTF_8};
use zip::{CompressionMethod, ZipArchive, ZipReadOptions, ZipWriter, write::SimpleFileOptions};

use crate::{
    input::text::unreadable,
    model::{Error, Result, text},
};

/// The file and its shared strings are held in memory.
const MAX_UNPACKED: u64 = 256 << 20;

pub struct Workbook {
    pub xlsx: Xlsx<Cursor<Vec<u8>>>,
    /// Its writer has left it to a spreadsheet program to compute the formulas.
    pub asks_to_recalculate: bool,
}

pub fn not_a_workbook(cause: impl std::fmt::Display) -> Error {
    Error::usage(format!("it cannot be read as an .xlsx workbook: {}", text::shorten(&cause.to_string(), 200)))
        .hint("save it again as .xlsx without a password, or as CSV; --format names another format")
}

fn too_large() -> Error {
    Error::usage(format!("the workbook unpacks to more than {} MiB", MAX_UNPACKED >> 20)).hint("save the sheet as CSV")
}

/// `calamine` is given a copy of the archive, because it refuses two things that Excel opens: a part in UTF-16, and
/// an entry whose header differs from the archive's directory, if only in its time.
pub fn open(source: impl Read) -> Result<Workbook> {
    let mut bytes = Vec::new();
    if source.take(MAX_UNPACKED + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > MAX_UNPACKED {
        return Err(too_large());
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(not_a_workbook)?;
    if archive.decompressed_size().is_some_and(|stated| stated > MAX_UNPACKED.into()) {
        return Err(too_large());
    }
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    let mut asks_to_recalculate = false;
    let mut left = MAX_UNPACKED;
    for index in 0..archive.len() {
        let options = ZipReadOptions::new().enforce_header_consistency(false);
        let part = archive.by_index_with_options(index, options).map_err(not_a_workbook)?;
        let name = String::from_utf8_lossy(part.name_raw()).into_owned();
        let packed_size = part.compressed_size();
        let (size, text) = unpack(&name, part.take(left + 1)).map_err(not_a_workbook)?;
        // Entries can share their packed bytes, which the copy would hold once for each.
        left = left.checked_sub(size.max(packed_size)).ok_or_else(too_large)?;
        let Some(text) = text else {
            archive.by_index_raw(index).and_then(|part| copy.raw_copy_file(part)).map_err(not_a_workbook)?;
            continue;
        };
        asks_to_recalculate |= ["1", "true"].iter().any(|yes| text.contains(&format!("fullCalcOnLoad=\"{yes}\"")));
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        copy.start_file(name, stored).map_err(not_a_workbook)?;
        copy.write_all(text.as_bytes()).map_err(not_a_workbook)?;
    }
    drop(archive);
    let xlsx = Xlsx::new(copy.finish().map_err(not_a_workbook)?).map_err(not_a_workbook)?;
    Ok(Workbook { xlsx, asks_to_recalculate })
}

/// Returns a part's true size, since the stated one may be wrong, and its text if that is UTF-16 or has the settings.
fn unpack(name: &str, mut part: impl Read) -> io::Result<(u64, Option<String>)> {
    let mut bytes = Vec::new();
    part.by_ref().take(3).read_to_end(&mut bytes)?;
    let (encoding, mark_length) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
    let is_xml = name.ends_with(".xml") || name.ends_with(".rels");
    if !(name.ends_with("workbook.xml") || (is_xml && encoding != UTF_8)) {
        return Ok((bytes.len() as u64 + io::copy(&mut part, &mut io::sink())?, None));
    }
    part.read_to_end(&mut bytes)?;
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark_length..]);
    let text = text.ok_or_else(|| io::Error::other(format!("{name} is not {} text", encoding.name())))?;
    Ok((bytes.len() as u64, Some(text.into_owned())))
}
