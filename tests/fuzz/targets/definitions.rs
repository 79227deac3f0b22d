//! The TOML that `apply` reads, with a queue's settings and `config`, a crontab, and a source's CREATE statements.

#![no_main]

use qlane_fuzz::{
    accepted,
    input::{crontab, sections},
    model::{ConfigEntry, Settings},
    sql_text,
};

fn read_toml(bytes: &[u8]) {
    let keys: Vec<String> = Settings::names().collect();
    for section in accepted(sections::read(bytes)).unwrap_or_default() {
        for (key, value, _) in &section.fields {
            accepted(ConfigEntry::checked(key, &sections::plain(value)));
        }
        let Some(change) = accepted(section.to::<Settings>(&keys)) else { continue };
        if let Some(settings) = accepted(Settings::default().changed(&change, &[])) {
            let stored = serde_json::to_string(&settings).unwrap();
            assert_eq!(serde_json::from_str::<Settings>(&stored).unwrap(), settings, "it is stored as {stored}");
        }
    }
}

fn read_sql(sql: &str) {
    let (terms, rest) = sql_text::list(sql);
    assert!(sql.ends_with(rest));
    sql_text::condition(rest);
    for term in &terms {
        assert!(term.starts_with(sql_text::without_direction(term)));
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    read_toml(data);
    let owner =
        crontab::Owner { name: "ann".into(), home: "/".into(), find_program: |_, _, _| None, is_account: |_| false };
    accepted(crontab::read(data, &owner));
    read_sql(&String::from_utf8_lossy(data));
});
