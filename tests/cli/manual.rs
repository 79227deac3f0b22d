//! Runs the examples of a manual page, so that the page cannot drift from the product.
//!
//! The page's `sh` blocks are one script, run by `sh -eu`. An `output` block lists lines that the
//! `sh` block before it must print, in that order. Blocks with any other label are only for reading.

use std::{fmt::Write, fs};

use crate::support::{Finished, Sandbox, expect, project_file};

/// Printed after each block, to tell their outputs apart.
const BLOCK_END: &str = "-- end of block --";

struct Block {
    line: usize,
    script: String,
    output: Vec<String>,
}

/// Runs the whole page.
#[track_caller]
pub fn run_blocks(sandbox: &Sandbox, page: &str) -> Finished {
    run(sandbox, page, None)
}

/// Runs the blocks from one `##` heading to the next.
#[track_caller]
pub fn run_section(sandbox: &Sandbox, page: &str, heading: &str) -> Finished {
    run(sandbox, page, Some(heading))
}

/// Whether a program that an example needs is installed. If not, says that the test is skipped.
pub fn has_program(sandbox: &Sandbox, program: &str) -> bool {
    let found = sandbox.program("sh").args(["-c", "command -v \"$0\"", program]).output().unwrap().status.success();
    if !found {
        crate::cluster::skip(program);
    }
    found
}

/// Other systems' `script` takes other options.
pub fn has_linux_script(sandbox: &Sandbox) -> bool {
    if !cfg!(target_os = "linux") {
        crate::cluster::skip("Linux");
        return false;
    }
    has_program(sandbox, "script")
}

#[track_caller]
fn run(sandbox: &Sandbox, page: &str, heading: Option<&str>) -> Finished {
    let blocks = blocks(&fs::read_to_string(project_file(page)).unwrap(), heading);
    assert!(!blocks.is_empty(), "{page} has no sh block under {heading:?}");
    let mut script = "exec 2>&1\n".to_owned();
    for block in &blocks {
        writeln!(script, "{}echo '{BLOCK_END}'", block.script).unwrap();
    }
    let finished = expect(0, sandbox.program("sh").args(["-euc", &script]).env("TMPDIR", sandbox.path("")), b"");
    for (block, printed) in blocks.iter().zip(finished.stdout.split(BLOCK_END)) {
        let mut lines = printed.lines().map(collapse_spaces);
        for wanted in &block.output {
            assert!(lines.any(|line| line == *wanted), "{page}:{} did not print '{wanted}':\n{printed}", block.line);
        }
    }
    finished
}

fn blocks(page: &str, wanted: Option<&str>) -> Vec<Block> {
    let (mut blocks, mut heading, mut lines) = (Vec::<Block>::new(), None, page.lines().zip(1..));
    while let Some((text, line)) = lines.next() {
        heading = text.strip_prefix("## ").or(heading);
        let Some(label) = text.strip_prefix("```") else { continue };
        let body: Vec<_> = lines.by_ref().map(|(text, _)| text).take_while(|text| *text != "```").collect();
        match label {
            _ if wanted.is_some() && heading != wanted => {}
            "sh" => blocks.push(Block { line, script: body.join("\n") + "\n", output: Vec::new() }),
            "output" => {
                let block = blocks.last_mut().expect("an sh block before the output");
                block.output.extend(body.into_iter().map(collapse_spaces).filter(|line| !line.is_empty()));
            }
            _ => {}
        }
    }
    blocks
}

/// The widths of a table's columns are no part of what an example promises.
fn collapse_spaces(line: &str) -> String {
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}
