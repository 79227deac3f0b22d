"""Cuts the power while an idle worker syncs its claim of a new message, which the handler may not have waited for."""

import subprocess
import sys
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from disk import Disk, read_files
from harness import TIMEOUT, Result, Sandbox, Settings, Violation, wait_until
from power import build_recorder, restart

HANDLER = 'echo "$QLANE_ID $QLANE_ATTEMPT $(cat)" >>runs'
INSERT = """
import sqlite3
file = sqlite3.connect("queue.db", 60, isolation_level=None)
file.execute("INSERT INTO inbox (queue, payload) VALUES ('q', 'first')")
"""


class Case(NamedTuple):
    starts_unsynced: bool = False
    queue_options: tuple[str, ...] = ()
    enqueue_options: tuple[str, ...] = ()
    through_inbox: bool = False  # The worker itself then draws the id.


CASES = {
    "plain": Case(starts_unsynced=True),
    "keyed": Case(starts_unsynced=True, enqueue_options=("--key", "k")),
    "dedup": Case(enqueue_options=("--dedup", "d")),
    "expiring": Case(enqueue_options=("--expires", "1h")),
    "rate": Case(queue_options=("--rate", "100/s")),
    "key-rate": Case(queue_options=("--key-rate", "100/s"), enqueue_options=("--key", "k")),
    "inbox": Case(through_inbox=True),
}


def cut(sandbox: Sandbox, case: Case, recorder: str, survival: float, random: Random) -> None:
    sandbox.run("queue", "add", "q", "--exec", HANDLER, *case.queue_options)
    before, armed = read_files(sandbox.dir), sandbox.dir / "armed"
    recorded = sandbox.environment() | {"LD_PRELOAD": recorder, "FAULTS_CUT": "0"}
    doomed = recorded | {"FAULTS_CUT": "1", "FAULTS_ARMED": str(armed)}
    worker = subprocess.Popen(sandbox.command("run-workers", "--quiet"), cwd=sandbox.dir, env=doomed)
    try:
        wait_until("the worker has started", lambda: bool(sandbox.rows("worker", "list")))
        sandbox.run("queue", "wait", "q")
        armed.touch()
        command = sandbox.command("enqueue", "-q", "q", *case.enqueue_options, "first")
        if case.through_inbox:
            command = [sys.executable, "-c", INSERT]
        subprocess.run(command, cwd=sandbox.dir, env=recorded, check=True, stdout=subprocess.DEVNULL)
        worker.wait(TIMEOUT)
    finally:
        worker.kill()
    restart(sandbox, Disk(before, sandbox.dir / "disk.log").after_cut(survival, random))


def judge(sandbox: Sandbox, case: Case) -> Iterator[Violation]:
    early = sandbox.lines("runs")
    if early and not case.starts_unsynced:
        yield Violation("sync", f"{early} started before its claim was on disk")
    sandbox.run("enqueue", "-q", "q", "second")
    sandbox.run("run-workers", "--until-empty", "--quiet")
    later = sorted(sandbox.lines("runs")[len(early) :])
    # It is attempt 2 if the claim survived.
    if later not in (["1 1 first", "2 1 second"], ["1 2 first", "2 1 second"]):
        yield Violation("lost", f"after {early}, the restart ran {later}")
    yield from sandbox.check_file()


def claims(settings: Settings) -> Result:
    recorder, random = str(build_recorder(settings.scratch)), Random(settings.seed)
    survivals = (0.0,) if settings.quick else (0.0, 0.0, 0.5, 0.9, 0.99, 1.0)
    violations, unsynced = [], 0
    for name, case in CASES.items():
        for number, survival in enumerate(survivals):
            sandbox = Sandbox(settings.qlane, settings.scratch / f"{name}-{number}")
            cut(sandbox, case, recorder, survival, random)
            unsynced += len(sandbox.lines("runs"))
            violations += [Violation(rule, f"{name}: {detail}") for rule, detail in judge(sandbox, case)]
    if not unsynced:
        violations.append(Violation("idle", "no handler started before the sync"))
    return Result(f"{len(CASES) * len(survivals)} cuts, {unsynced} of them after the handler had started", violations)
