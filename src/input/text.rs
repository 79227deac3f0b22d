//! Turns a file's bytes into UTF-8. Nothing is guessed: a byte order mark or the user names any other encoding.

use std::io::{self, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::model::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Named(&'static Encoding),
    /// Bytes pass as they are.
    Binary,
    /// Bytes pass as they are, unless a byte order mark names an encoding.
    Unmarked,
}

/// Names that Windows and Python use, with those that `encoding_rs` has for the same encodings.
const ALIASES: [(&str, &str); 9] = [
    ("cp874", "windows-874"),
    ("cp932", "shift_jis"),
    ("cp936", "gbk"),
    ("cp949", "euc-kr"),
    ("cp950", "big5"),
    ("latin-1", "latin1"),
    ("mac-roman", "macintosh"),
    ("macroman", "macintosh"),
    ("utf-8-sig", "utf-8"),
];

pub fn parse_charset(name: &str) -> Result<Charset, String> {
    if name.eq_ignore_ascii_case("binary") {
        return Ok(Charset::Binary);
    }
    let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(&name.replace('_', "-")));
    Encoding::for_label_no_replacement(alias.map_or(name, |(_, label)| label).as_bytes())
        .map(Charset::Named)
        .ok_or_else(|| format!("give a name such as {EXAMPLES}, or binary"))
}

const EXAMPLES: &str = "windows-1252, windows-1251, cp932, gbk, mac-roman or utf-16le";

/// The encoding that a file is read in, or `None` if its bytes pass as they are.
#[derive(Clone, Copy, Debug)]
pub struct ReadAs(Option<&'static Encoding>);

/// Files that are often mistaken for text, by their first bytes.
const NOT_TEXT: [(&[u8], &str, &str); 5] = [
    (b"PK\x03\x04", "a spreadsheet or ZIP file", "give --format xlsx for a workbook, or save it as CSV"),
    (b"\xd0\xcf\x11\xe0", "an old or encrypted Excel workbook", "save it as CSV, or as .xlsx without a password"),
    (b"\x1f\x8b", "compressed with gzip", "pipe it through zcat into `--from -`"),
    (b"\xff\xfe\0\0", "UTF-32", "save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32", "save it as UTF-8"),
];

pub fn unreadable(error: io::Error) -> Error {
    Error::system(format!("cannot read it: {error}"))
}

/// The source as UTF-8, without its byte order mark. Invalid bytes are left for [`ReadAs::check`] to find.
pub fn open<'a>(
    mut source: impl Read + 'a,
    charset: Option<Charset>,
) -> Result<(BufReader<Box<dyn Read + 'a>>, ReadAs)> {
    let mut start = read_start(&mut source)?;
    let mut encoding = match charset {
        None => Some(UTF_8),
        Some(Charset::Named(named)) => Some(named),
        Some(Charset::Binary | Charset::Unmarked) => None,
    };
    if charset != Some(Charset::Binary) {
        if let Some((_, what, remedy)) = NOT_TEXT.iter().find(|(magic, ..)| start.starts_with(magic)) {
            return Err(Error::usage(format!("it is {what}, not text that qlane reads")).hint(*remedy));
        }
        if let Some((marked, mark_length)) = Encoding::for_bom(&start) {
            start.drain(..mark_length);
            encoding = Some(marked);
        }
    }
    let bytes = Cursor::new(start).chain(source);
    let text: Box<dyn Read> = match encoding {
        Some(from) if from != UTF_8 => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(bytes)),
        _ => Box::new(bytes),
    };
    Ok((BufReader::with_capacity(1 << 18, text), ReadAs(encoding)))
}

/// Reads four bytes, but not past the end of the first line, which may be all that a live producer has written.
fn read_start(source: &mut impl Read) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    while start.len() < 4 && (start.contains(&0) || !start.ends_with(b"\n")) {
        if source.by_ref().take(1).read_to_end(&mut start).map_err(unreadable)? == 0 {
            break;
        }
    }
    Ok(start)
}

impl ReadAs {
    /// Refuses text whose bytes were not valid in this encoding. It starts on `first_line`.
    pub fn check(self, first_line: u64, text: &[u8]) -> Result<()> {
        let Some(encoding) = self.0 else { return Ok(()) };
        // Conversion puts U+FFFD for invalid bytes. UTF-16 without its mark can be valid UTF-8, but for its NULs.
        let is_valid = |bytes: &[u8]| {
            str::from_utf8(bytes)
                .is_ok_and(|text| !text.contains('\0') && (encoding == UTF_8 || !text.contains('\u{fffd}')))
        };
        if is_valid(text) {
            return Ok(());
        }
        let lines_before = text.split(|byte| *byte == b'\n').take_while(|line| is_valid(line)).count();
        Err(Error::usage(format!("this is not {} text", encoding.name()))
            .hint(format!("save the file as UTF-8, or give its --encoding, such as {EXAMPLES}"))
            .on_line(first_line + lines_before as u64))
    }
}
