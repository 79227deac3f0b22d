//! GNU parallel as the oracle: given the same names and options, both must run the same commands.

use crate::{
    manual::has_program,
    support::{Sandbox, expect},
};

const NAME_PARTS: [&str; 12] = ["a", "b c", "é", ".", ".x", ".tar.gz", "/", "d.d/", "'", "$v", "*", "{}"];
const SUFFIXES: [&str; 5] = ["", ".", "/", "//", "/."];
/// Prints its arguments, so that quoting makes no difference.
const SHOW: [&str; 4] = ["sh", "-c", r#"printf '<%s>' "$@"; echo"#, "_"];

fn name(random: &mut fastrand::Rng) -> String {
    let middle: String = (0..random.usize(..5)).map(|_| NAME_PARTS[random.usize(..NAME_PARTS.len())]).collect();
    format!("{}n{middle}e", ["", "/", "./", "../"][random.usize(..4)])
}

fn names(random: &mut fastrand::Rng) -> Vec<String> {
    (0..random.usize(1..4)).map(|_| name(random)).collect()
}

#[test]
fn both_run_the_same_commands() {
    let s = Sandbox::new();
    if !has_program(&s, "parallel") {
        return;
    }
    let random = &mut fastrand::Rng::with_seed(1);
    for case in 0..24 {
        let groups: Vec<_> = (0..case % 3).map(|_| names(random)).collect();
        let has_several = groups.is_empty() && case % 2 == 1;
        let word = |random: &mut fastrand::Rng| {
            let group = if groups.len() > 1 && random.bool() { random.usize(1..=2).to_string() } else { String::new() };
            format!(
                "{}{{{group}{}}}{}",
                ["", "x="][random.usize(..2)],
                SUFFIXES[random.usize(..5)],
                ["", ".y"][random.usize(..2)]
            )
        };
        let mut words: Vec<_> = (0..random.usize(..3)).map(|_| word(random)).collect();
        if !words.is_empty() {
            words.push("{#}".to_owned());
        }
        words.extend(groups.iter().flat_map(|group| [":::".to_owned()].into_iter().chain(group.iter().cloned())));
        let input = [names(random), names(random)].concat().join("\n") + "\n";
        let mut options = vec!["-j1", "--keep-order"];
        options.extend(has_several.then_some("-n2").or(random.bool().then_some("--tag")));

        let ours = expect(0, s.command("each").args(&options).arg("--").args(SHOW).args(&words), input.as_bytes());
        // `-X` is how it repeats a word, and `-q` keeps the shell from reading the command.
        let mut parallel = s.program("parallel");
        parallel.args(["--will-cite", "-q"]).args(has_several.then_some("-X")).args(&options).args(SHOW).args(&words);
        let theirs = expect(0, &mut parallel, input.as_bytes());
        assert_eq!(ours.stdout, theirs.stdout, "{options:?} {words:?} on {input:?}");
    }
}
