"""Builds qlane with one line wrong, and expects the history checker to find violations."""

import os
import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from pathlib import Path

import chaos
from harness import PROJECT, Aborted, Result, Settings, Violation

# Every message becomes the head of its lane.
FILE, RIGHT, WRONG = "src/intake/append.rs", "slot.band = Band::Waiting;", "let _ = Band::Waiting;"
RULES = ("order", "overlap", "hold")


def build(copy: Path) -> Path:
    shutil.copytree(PROJECT, copy, ignore=shutil.ignore_patterns("target", ".git"))
    code = (copy / FILE).read_text()
    if code.count(RIGHT) != 1:
        raise Aborted(f"{FILE} no longer has `{RIGHT}` exactly once; choose a new mutation in tests/faults/mutant.py")
    (copy / FILE).write_text(code.replace(RIGHT, WRONG))
    # Its own directory keeps the dependencies for next time, and the mutated binary away from the real one.
    target = PROJECT / "target" / "mutant"
    env = os.environ | {"CARGO_TARGET_DIR": str(target), "CARGO_INCREMENTAL": "0"}
    if subprocess.run(["cargo", "build", "--quiet", "--locked"], cwd=copy, env=env).returncode != 0:
        raise Aborted("the mutated source does not build")
    return target / "debug" / "qlane"


def mutant(settings: Settings) -> Result:
    mutated = replace(settings, qlane=build(settings.scratch / "source"), scratch=settings.scratch / "run")
    # Kills would wait for producers, which stop once the broken queues are full.
    result = chaos.run_workload(mutated, chaos.random_freezes(10), stall_limit=3)
    found = Counter(violation.rule for violation in result.violations)
    counts = ", ".join(f"{found[rule]} {rule}" for rule in RULES)
    measured = f"with every message a head, the checker found {counts} violations"
    if any(found[rule] for rule in RULES):
        return Result(measured, [])
    return Result(measured, [Violation("undetected", "the mutated build passed")])
