"""Checks in strace's log that the WAL is synced before an id is printed."""

import re
import sqlite3
from contextlib import closing

from harness import Result, Sandbox, Settings, Violation
from sweep import trace

COMMANDS = [
    (["enqueue", "-q", "q", "one"], ""),
    (["enqueue", "-q", "q", "--from", "-"], "two\nthree\n"),
    (["enqueue", "-q", "q", "--from", "-", "--follow"], "four\n"),
    (["submit", "--", "true"], ""),
]
STEPS = {
    "write": r"pwrite64\(\d+<[^>]*-wal>",
    "sync": r"f(data)?sync\(\d+<[^>]*-wal>\) += 0",
    "print": r"write\(1<",
}


def steps_until_print(sandbox: Sandbox, args: list[str], stdin: str) -> list[str]:
    _, log = trace(sandbox, ["--trace=pwrite64,write,fsync,fdatasync"], args, stdin)
    steps = []
    for line in log.splitlines():
        steps += [step for step, pattern in STEPS.items() if re.search(pattern, line)]
        if "print" in steps:
            break
    return steps


def sync(settings: Settings) -> Result:
    sandbox = Sandbox(settings.qlane, settings.scratch)
    sandbox.run("queue", "add", "q", "--pull")
    traces = [(args, steps_until_print(sandbox, args, stdin)) for args, stdin in COMMANDS]
    # With another connection open, no checkpoint on closing can stand in for the commit's own sync.
    with closing(sqlite3.connect(sandbox.db)) as reader:
        reader.execute("SELECT * FROM v_queues").fetchall()
        traces += [(args, steps_until_print(sandbox, args, stdin)) for args, stdin in COMMANDS]
    violations = [
        Violation("sync", f"`qlane {' '.join(args)}` went {', '.join(steps[-4:])}")
        for args, steps in traces
        if steps[-3:] != ["write", "sync", "print"]
    ]
    in_order = len(traces) - len(violations)
    return Result(f"{in_order} of {len(traces)} traces go: last WAL write, fsync of the WAL, id on stdout", violations)
