//! Text with `{placeholders}`, where `{{` and `}}` are braces, and the placeholders of a notice's mail.

use super::{Error, Result, choice::choice, nearest, text};

choice!(Placeholder {
    Event = "event",
    Queue = "queue",
    Key = "key",
    MessageId = "message_id",
    Schedule = "schedule",
    Command = "command",
    Error = "error",
    Output = "output",
    Count = "count",
    Time = "time",
    Host = "host",
    Database = "database",
    Summary = "summary",
    Details = "details",
    Commands = "commands",
});

pub const DEFAULT_SUBJECT: &str = "qlane: {queue}: {summary}";
pub const DEFAULT_BODY: &str = "Queue {queue}: {summary}.\n\n{details}\n\nWhat to run next, on {host}:\n\n{commands}\n";

pub fn render(template: &str, value: impl Fn(Placeholder) -> String) -> Result<String> {
    let known = || Placeholder::ALL.iter().map(|placeholder| placeholder.word());
    fill(template, |name| name.parse().map(&value).map_err(|_| unknown(name, known())))
}

/// Values are inserted once, and never read as a template themselves.
pub fn fill(template: &str, value: impl Fn(&str) -> Result<String>) -> Result<String> {
    let (mut rendered, mut rest) = (String::new(), template);
    while let Some(index) = rest.find(['{', '}']) {
        let (before, from_brace) = rest.split_at(index);
        rendered.push_str(before);
        if from_brace.starts_with("{{") || from_brace.starts_with("}}") {
            rendered.push_str(&from_brace[..1]);
            rest = &from_brace[2..];
            continue;
        }
        let inside = from_brace.strip_prefix('{').and_then(|open| open.split_once('}'));
        let (name, after) = inside.ok_or_else(|| {
            Error::usage("the template has a brace without its partner").hint("write a brace itself as {{ or }}")
        })?;
        rendered.push_str(&value(name)?);
        rest = after;
    }
    Ok(rendered + rest)
}

pub fn check(template: &str) -> Result<()> {
    render(template, |_| String::new()).map(drop)
}

pub fn unknown(name: &str, known: impl Iterator<Item = &'static str>) -> Error {
    let words: Vec<_> = known.collect();
    let hint = nearest(name, &words)
        .map_or(format!("there are {}", words.join(", ")), |near| format!("did you mean {{{near}}}?"));
    Error::usage(format!("there is no placeholder {{{}}}", text::shorten(name, 40))).hint(hint)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::select};

    use super::*;

    proptest! {
        #![proptest_config(crate::model::seeded(500))]

        #[test]
        fn text_and_placeholders_come_out_as_they_went_in(
            parts in prop::collection::vec(("[{}aé \n]{0,5}", select(Placeholder::ALL)), 0..5),
        ) {
            let value = |placeholder: Placeholder| format!("<{{{placeholder}}}>");
            let (mut template, mut expected) = (String::new(), String::new());
            for (text, placeholder) in parts {
                template += &format!("{}{{{placeholder}}}", text.replace('{', "{{").replace('}', "}}"));
                expected += &(text + &value(placeholder));
            }
            prop_assert_eq!(render(&template, value).unwrap(), expected);
        }

        #[test]
        fn any_template_is_rendered_or_refused(template in "([{}]|key|\\PC){0,12}") {
            prop_assert!(check(&template).err().is_none_or(|error| error.is_refusal()));
        }
    }

    #[test]
    fn values_are_not_expanded_again() {
        assert_eq!(render("{{{key}}} é{ Queue }", |_| "{count}".to_owned()).unwrap(), "{{count}} é{count}");
        for template in ["{", "}", "{key", "{nope}", "{}"] {
            assert!(check(template).is_err(), "{template}");
        }
    }
}
