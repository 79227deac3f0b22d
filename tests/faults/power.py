"""Runs one operation again and again, and cuts the power at each of its syncs in turn, and after its end."""

import os
import shutil
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import scenarios
from disk import Disk, read_files
from harness import HERE, TIMEOUT, Aborted, Finished, Result, Sandbox, Settings, Violation
from history import note
from sweep import Fixture, Scenario

SCENARIOS = (scenarios.Enqueue, scenarios.Settle, scenarios.Migration, scenarios.Extract)
# The chance that a sector which was not synced survives. The first two are the quick form.
SURVIVALS = (0.0, 0.9, 1.0, 0.5, 0.5, 0.9, 0.99, 0.99)
NEVER = 0


class Cut(NamedTuple):
    sync: int  # The power fails as this one begins, counted from 1. If there are fewer, it fails after the command.
    survival: float


def build_recorder(scratch: Path) -> Path:
    library = scratch / "recorder.so"
    command = ["cc", "-shared", "-fPIC", "-Wall", "-Werror", "-o", str(library), str(HERE / "recorder.c"), "-ldl"]
    if subprocess.run(command).returncode != 0:
        raise Aborted("recorder.c does not build")
    return library


def restart(sandbox: Sandbox, files: dict[str, bytes]) -> None:
    """The workers' side files go too, since they are never synced."""
    for path in sandbox.dir.glob("*.db*"):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
    for name, content in files.items():
        (sandbox.dir / name).write_bytes(content)
    (sandbox.dir / "disk.log").unlink()


class Machine:
    """Runs a scenario on a simulated disk."""

    def __init__(self, settings: Settings, kind: type[Scenario]) -> None:
        self.fixture = Fixture(settings, kind, f"-{kind.__name__}")
        self.sandbox = self.fixture.sandbox
        self.recorder = build_recorder(settings.scratch)

    def run_until(self, sync: int) -> tuple[Finished, Disk]:
        self.fixture.reset()
        sandbox, scenario = self.sandbox, self.fixture.scenario
        before = read_files(sandbox.dir)
        env = sandbox.environment("traced") | {"LD_PRELOAD": str(self.recorder), "FAULTS_CUT": str(sync)}
        # No handler outlives a power cut. They all inherit this pipe, so it ends when the last of them has.
        watched, inherited = os.pipe()
        with open(watched, "rb") as handlers:
            with open(inherited, "wb"):
                done = subprocess.run(
                    sandbox.command(*scenario.args),
                    input=scenario.stdin,
                    capture_output=True,
                    text=True,
                    cwd=sandbox.dir,
                    env=env,
                    timeout=TIMEOUT,
                    pass_fds=[inherited],
                )
            handlers.read()
        log = sandbox.dir / "disk.log"
        if not log.exists():
            raise Aborted("a static binary loads no library; test one from `cargo build`")
        disk = Disk(before, log)
        if disk.after_cut(1.0, Random()) != read_files(sandbox.dir):
            raise Aborted("the files were changed by a call that recorder.c does not see")
        return done, disk

    def count_syncs(self) -> int:
        done, disk = self.run_until(NEVER)
        if done.returncode != 0:
            raise Aborted(f"it fails without a cut: {done.stderr.strip()}")
        return disk.syncs

    def try_cut(self, cut: Cut, random: Random) -> Iterator[Violation]:
        done, disk = self.run_until(cut.sync)
        restart(self.sandbox, disk.after_cut(cut.survival, random))
        note(self.sandbox, "died", "traced")
        name = f"{type(self.fixture.scenario).__name__}-{cut.sync}-{cut.survival}"
        for rule, detail in self.fixture.judge(done, name):
            yield Violation(rule, f"{name}: {detail}")


def cut_everywhere(settings: Settings, kind: type[Scenario]) -> Result:
    machine = Machine(settings, kind)
    syncs = machine.count_syncs()
    survivals = SURVIVALS[:2] if settings.quick else SURVIVALS
    cuts = [Cut(sync, survival) for sync in range(1, syncs + 2) for survival in survivals]
    random = Random(settings.seed)
    violations = [violation for cut in cuts for violation in machine.try_cut(cut, random)]
    return Result(f"{len(cuts)} cuts at {syncs} syncs", violations)


def power(settings: Settings) -> Result:
    results = {kind.__name__.lower(): cut_everywhere(settings, kind) for kind in SCENARIOS}
    measured = "; ".join(f"{name}: {result.measured}" for name, result in results.items())
    return Result(measured, [violation for result in results.values() for violation in result.violations])


class UnsyncedEnqueue(scenarios.Enqueue):
    def prepare(self) -> None:
        super().prepare()
        self.sandbox.run("config", "set", "durability", "normal")


def unsynced(settings: Settings) -> Result:
    """`durability normal` gives promise 1 up, so the same cuts must now lose messages, and do nothing worse."""
    result = cut_everywhere(settings, UnsyncedEnqueue)
    lost = Counter(violation.rule for violation in result.violations)["lost"]
    # The ids of lost messages are given out again.
    violations = [violation for violation in result.violations if violation.rule not in ("lost", "reused")]
    if not lost:
        violations.append(Violation("undetected", "no cut lost a message"))
    return Result(
        f"with `durability normal`, {lost} of {result.measured} lost messages whose ids were printed", violations
    )
