//! A record never becomes code. Lines that name other programs are only printed, with `--dry-run`.

use super::each;
use crate::support::Sandbox;

#[test]
fn shell_syntax_in_a_record_is_only_text() {
    let s = Sandbox::new();
    let input = "$(touch made)\n`touch made`\n'; touch made; '\n\"; touch made #\n* {} {{\n";
    for command in ["printf '%s\\n'", r#"sh -c 'printf "%s\n" "$1"' _ {}"#] {
        assert_eq!(each(&s, 0, input, &format!("--keep-order -- {command}")).stdout, input);
    }
    assert!(!s.path("made").exists());
}

#[test]
fn a_placeholder_in_code_or_in_a_program_is_refused() {
    let s = Sandbox::new();
    for command in [
        "sh -c 'echo {}'",
        "docker exec web sh -c 'echo {}'",
        "sudo -u web {}",
        "timeout 5",
        "env A=1 {}",
        "env -u A -S 'echo {}'",
        "xargs ssh host ls {}",
        "ssh -o 'ProxyCommand=nc {} 22' host",
        "su - web -c 'echo {}'",
        "fish -C 'echo {}'",
        "perl -I lib -e 'print {}'",
        "perl -e 1 -e 'print {}'",
        "python3 -W ignore -c 'print({})'",
        "node -r fs -p -e {}",
        "node -pe {}",
        "php -d a=1 -r {}",
        "awk -F , /{}/ file",
    ] {
        each(&s, 2, "x\n", &format!("--dry-run -- {command}")).stderr_has("a record");
    }
}

#[test]
fn harmless_lines_are_not_refused() {
    let s = Sandbox::new();
    for command in [
        "grep sh -c {}",
        "grep -e perl -e {} file",
        "sudo grep watch {}",
        "sudo cp ssh a {}",
        "env A={} make",
        "timeout -s KILL 5 gzip",
        "flock lock grep -c {} file",
        "ssh -p 22 {} uptime",
        "ruby -rdate {}",
        "perl -pi -e s/a/b/ {}",
        "python3 -m tool -c {}",
        "python3 -c 'import sys' -c {}",
        "awk '{print $1}'",
        "awk -f script {}",
        "awk -v name={} '$1 == name' file",
    ] {
        each(&s, 0, "x\n", &format!("--dry-run -- {command}"));
    }
}

#[test]
fn a_record_cannot_be_an_option_that_brings_code() {
    let s = Sandbox::new();
    for (record, command) in [("-oProxyCommand=true", "ssh {} uptime"), ("-eprint", "perl -p -e 1 {}")] {
        each(&s, 2, format!("x\n{record}\n"), &format!("--dry-run -- {command}")).stderr_has("line 2");
    }
    each(&s, 0, "-eprint\n", "--dry-run -- perl -p -e 1 -- {}");
    each(&s, 0, "-c\n", "-- sh -c true _ {}");
}
