//! Finds elements of an XML payload by name, in one pass.
//!
//! Only predefined and numeric references are resolved. A DTD is skipped, so a payload can neither
//! grow nor name a file to read.

use std::borrow::Cow;

use encoding_rs::Encoding;
use quick_xml::{
    Reader,
    escape::resolve_xml_entity,
    events::{BytesRef, BytesStart, Event},
};

use super::text::{loose, shorten};

const MAX_DEPTH: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Text(String),
    /// It holds other elements.
    Elements,
    /// It refers to this entity, which only a DTD could define.
    Entity(String),
}

struct Element {
    /// With its namespace prefix.
    name: String,
    local_name: String,
    loose_name: String,
    content: Content,
}

impl Element {
    fn new(tag: &BytesStart) -> Self {
        let local_name = tag.local_name().into_inner().to_owned();
        let loose_name = loose(&local_name);
        Self { name: tag.name().0.to_owned(), local_name, loose_name, content: Content::Text(String::new()) }
    }

    fn push_text(&mut self, more: &str) {
        if let Content::Text(text) = &mut self.content {
            text.push_str(more);
        }
    }

    fn push_reference(&mut self, reference: &BytesRef) -> Result<(), String> {
        if let Some(character) = reference.resolve_char_ref().map_err(describe)? {
            self.push_text(character.encode_utf8(&mut [0; 4]));
        } else if let Some(text) = resolve_xml_entity(reference) {
            self.push_text(text);
        } else {
            self.content = Content::Entity(shorten(reference, 40).to_string());
        }
        Ok(())
    }
}

/// How well an element answers to a path. An empty one comes last, since some documents list their
/// fields' types as empty elements above the data.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Rank {
    Empty,
    NotText,
    LooseName,
    ExactName,
}

struct Search<'a> {
    path: &'a str,
    loose_path: String,
    best: Option<(Rank, Content)>,
}

impl Search<'_> {
    /// Considers the innermost of the `open` elements, which has just ended.
    fn consider(&mut self, open: &[Element]) {
        let Some(element) = open.last() else { return };
        let is_exact = ends_with(open, self.path, |element| &element.local_name)
            || ends_with(open, self.path, |element| &element.name);
        if !is_exact && !ends_with(open, &self.loose_path, |element| &element.loose_name) {
            return;
        }
        let content = match &element.content {
            Content::Text(text) => Content::Text(text.trim_ascii().to_owned()),
            other => other.clone(),
        };
        let rank = match &content {
            Content::Text(text) if text.is_empty() => Rank::Empty,
            Content::Elements => Rank::NotText,
            _ if is_exact => Rank::ExactName,
            _ => Rank::LooseName,
        };
        if self.best.as_ref().is_none_or(|(best, _)| rank > *best) {
            self.best = Some((rank, content));
        }
    }
}

/// Whether the names of the innermost open elements, joined by dots, are `path`.
fn ends_with(open: &[Element], mut path: &str, name_of: fn(&Element) -> &String) -> bool {
    for element in open.iter().rev() {
        let Some(rest) = path.strip_suffix(name_of(element).as_str()) else { return false };
        match rest.strip_suffix('.') {
            Some(outer) => path = outer,
            None => return rest.is_empty(),
        }
    }
    false
}

/// The payload as text, if it starts as XML does. UTF-8 is tried before the declared encoding,
/// because programs that recode a document seldom correct its declaration.
pub fn decode(payload: &[u8]) -> Option<Result<Cow<'_, str>, String>> {
    let (marked, start) = Encoding::for_bom(payload).unwrap_or((encoding_rs::UTF_8, 0));
    let bytes = &payload[start..];
    let (text, is_damaged) = marked.decode_without_bom_handling(bytes);
    if !text.trim_ascii_start().starts_with('<') {
        return None;
    }
    if !is_damaged {
        return Some(Ok(text));
    }
    let declared = match Reader::from_str(&text).read_event() {
        Ok(Event::Decl(declaration)) => {
            declaration.encoding().and_then(|label| Encoding::for_label(label.ok()?.as_bytes()))
        }
        _ => None,
    };
    let text = declared.and_then(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes));
    Some(text.ok_or_else(|| "it is neither in UTF-8 nor in an encoding that it declares".to_owned()))
}

/// For each path, the content of the first element that answers to it best. The error says how the document is malformed.
pub fn find(document: &str, paths: &[String]) -> Result<Vec<Option<Content>>, String> {
    let mut searches: Vec<_> = paths.iter().map(|path| Search { path, loose_path: loose(path), best: None }).collect();
    let mut reader = Reader::from_str(document);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    loop {
        match (reader.read_event().map_err(describe)?, open.last_mut()) {
            (Event::Start(tag), parent) => {
                if let Some(parent) = parent {
                    parent.content = Content::Elements;
                }
                if open.len() == MAX_DEPTH {
                    return Err(format!("elements nest more than {MAX_DEPTH} deep"));
                }
                open.push(Element::new(&tag));
            }
            (Event::End(_), _) => {
                searches.iter_mut().for_each(|search| search.consider(&open));
                open.pop();
            }
            (Event::Text(text), Some(element)) => element.push_text(&text.xml10_content()),
            (Event::CData(text), Some(element)) => element.push_text(&text.xml10_content()),
            (Event::GeneralRef(reference), Some(element)) => element.push_reference(&reference)?,
            (Event::Eof, Some(element)) => return Err(format!("<{}> is never closed", shorten(&element.name, 40))),
            (Event::Eof, None) => break,
            _ => {}
        }
    }
    Ok(searches.into_iter().map(|search| search.best.map(|(_, content)| content)).collect())
}

/// The parser's errors quote the document, at any length.
fn describe(error: quick_xml::Error) -> String {
    shorten(&error.to_string(), 120).to_string()
}
