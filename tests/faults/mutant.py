"""Builds qlane with one line wrong, and expects the history checker to object."""

import os
import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from pathlib import Path

import chaos
from rig import PROJECT, Broken, Plan, Result, Violation

# Every message becomes the head of its lane.
FILE, RIGHT, WRONG = "src/store/append.rs", "lane.is_some_and(|lane| lane.head == id)", "lane.is_some()"
RULES = ("order", "overlap", "hold")


def build(copy: Path) -> Path:
    shutil.copytree(PROJECT, copy, ignore=shutil.ignore_patterns("target", ".git"))
    code = (copy / FILE).read_text()
    if code.count(RIGHT) != 1:
        raise Broken(f"{FILE} no longer has `{RIGHT}` exactly once; choose a new mutation in tests/faults/broken.py")
    (copy / FILE).write_text(code.replace(RIGHT, WRONG))
    # Its own directory keeps the dependencies for next time, and the broken binary away from the real one.
    target = PROJECT / "target" / "broken"
    env = os.environ | {"CARGO_TARGET_DIR": str(target), "CARGO_INCREMENTAL": "0"}
    if subprocess.run(["cargo", "build", "--quiet", "--locked"], cwd=copy, env=env).returncode != 0:
        raise Broken("the mutated source does not build")
    return target / "debug" / "qlane"


def broken(plan: Plan) -> Result:
    mutant = replace(plan, qlane=build(plan.scratch / "source"), scratch=plan.scratch / "run")
    found = Counter(violation.rule for violation in chaos.endure(mutant, chaos.killing(40), patience=3).violations)
    measured = "with every message a head, the checker found " + ", ".join(f"{found[rule]} {rule}" for rule in RULES)
    caught = any(found[rule] for rule in RULES)
    return Result(f"{measured} violations", [] if caught else [Violation("blind", "the broken build passed")])
