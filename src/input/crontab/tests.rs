use proptest::prelude::*;

use super::{Crontab, Owner, read, syntax};
use crate::model::Result;

fn read_text(text: &str) -> Result<Crontab> {
    read(
        text.as_bytes(),
        &Owner {
            name: "ann".to_owned(),
            home: "/home/ann".into(),
            find_program: |_, _, _| None,
            is_account: |_| false,
        },
    )
}

#[test]
fn a_percent_sign_starts_the_input_unless_it_is_escaped() {
    for (text, line, stdin) in [
        (r"date +\%F", "date +%F", ""),
        ("cat%a%b", "cat", "a\nb\n"),
        (r"cat%50\% \n%", "cat", "50% \\n\n"),
        (r"echo \\%x", r"echo \", "x\n"),
        ("cat%", "cat", ""),
    ] {
        assert_eq!(syntax::command(text.as_bytes()), (line.into(), stdin.into()), "{text}");
    }
}

#[test]
fn a_random_time_is_in_its_range_and_the_same_each_time() {
    for job in 0..50 {
        let text = format!("10~12 ~ * * * true {job}\n~/20 1 * * * true {job}");
        let jobs = read_text(&text).unwrap().jobs;
        assert_eq!(jobs, read_text(&text).unwrap().jobs);
        assert!(["10 ", "11 ", "12 "].iter().any(|minute| jobs[0].cron.starts_with(minute)), "{}", jobs[0].cron);
        assert!(jobs[1].cron.strip_suffix("-59/20 1 * * *").unwrap().parse::<u32>().unwrap() < 20);
    }
}

proptest! {
    #![proptest_config(crate::model::seeded(400))]

    /// Whatever passes the reader's own check of the fields must be an expression to a schedule too.
    #[test]
    fn valid_fields_make_a_schedule(
        fields in prop::collection::vec(r"(\*|[1-7]|[1-3]-[3-7])(/[1-9][0-9]?)?(,0?[1-7])?", 4),
        weekday in "([0-7]|(?i-u:sun|mon|friday)|\\*)(-([0-7]|sun|sat))?(/[1-9])?",
    ) {
        if let Err(error) = read_text(&format!("{} {weekday} true", fields.join(" "))) {
            prop_assert!(error.message().contains("is not a valid"), "{}", error.message());
        }
    }

    #[test]
    fn any_text_is_read_or_refused(text in r#"([-*0-9/,~@ =%\\"'\n]|daily|MAILTO|CRON_TZ|\* \* |\PC){0,30}"#) {
        prop_assert!(read_text(&text).err().is_none_or(|error| error.is_refusal()));
    }
}
