//! What is generated from the binary must not drift from it. `UPDATE=1 cargo test` writes it afresh.

use std::{collections::BTreeMap, fmt::Write, fs};

use crate::{
    help_pages::{self, HelpPage},
    manual,
    support::{Sandbox, project_file},
};

const ROUTE: [&str; 7] = ["--actor", "--data-area", "--class", "--action", "--field1", "--field2", "--process"];

fn is_current(path: &str, wanted: &str) {
    if std::env::var_os("UPDATE").is_some() {
        fs::write(project_file(path), wanted).unwrap();
    }
    assert!(
        fs::read_to_string(project_file(path)).unwrap() == wanted,
        "{path} is out of date; run UPDATE=1 cargo test"
    );
}

/// A command's own long options.
fn flags(help: &str) -> Vec<&str> {
    let global = ["--help", "--db", "--output", "--json", "--raw", "--yes", "--lock-timeout"];
    let options = help.lines().filter(|line| line.starts_with("  -") || line.starts_with("      --"));
    options
        .filter_map(|line| line.split_whitespace().find(|word| word.starts_with("--")))
        .filter(|flag| !global.contains(flag))
        .collect()
}

#[test]
fn every_command_has_examples_a_man_page_and_a_line_in_the_manual() {
    let s = Sandbox::new();
    let all = help_pages::below(&s, "");
    s.ok("man --dir man");
    let settings: Vec<_> = flags(&all.iter().find(|help| help.command == "queue add").unwrap().text)
        .into_iter()
        .filter(|flag| *flag != "--if-not-exists")
        .collect();
    assert!(settings.contains(&"--max-threads"));
    let (mut table, mut seen) = (String::new(), BTreeMap::new());
    for HelpPage { command, summary, text, is_noun } in &all {
        assert!(text.contains("\nExamples:\n"), "{command} has no examples");
        let (page, mut own) =
            (fs::read_to_string(s.path(&format!("man/qlane-{}.1", command.replace(' ', "-")))).unwrap(), flags(text));
        assert!(
            own.iter().all(|flag| page.contains(&flag.replace('-', "\\-"))),
            "the page of {command} lacks an option"
        );
        let families =
            [(&settings[..], "[queue settings](reference.md#queue-settings)"), (&ROUTE, "[route fields](routing.md)")];
        let families: Vec<_> =
            families.into_iter().filter(|(family, _)| family.iter().all(|flag| own.contains(flag))).collect();
        own.retain(|flag| families.iter().all(|(family, _)| !family.contains(flag)));
        let options =
            own.iter().map(|flag| format!("`{flag}`")).chain(families.iter().map(|(_, link)| link.to_string()));
        let options = match seen
            .insert((summary, flags(text).len()), command)
            .filter(|short| command.ends_with(&format!(" {short}")))
        {
            Some(short) => format!("as `{short}`"),
            None => options.collect::<Vec<_>>().join(" "),
        };
        if !is_noun {
            writeln!(table, "| `{command}` | {summary} | {options} |").unwrap();
        }
    }
    let reference = fs::read_to_string(project_file("docs/reference.md")).unwrap();
    assert_eq!(
        settings.iter().find(|flag| !reference.contains(&format!("`{flag}"))),
        None,
        "the reference lacks a queue setting"
    );
    let page = fs::read_to_string(project_file("docs/commands.md")).unwrap();
    let (written, _) = page.split_once("| Command | Does | Options |").unwrap();
    is_current("docs/commands.md", &format!("{written}| Command | Does | Options |\n|---|---|---|\n{table}"));
}

#[test]
fn the_readme_prints_what_it_shows() {
    manual::run_blocks(&Sandbox::on_file(), "README.md");
}
