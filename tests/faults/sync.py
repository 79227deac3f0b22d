"""Reads in strace's log that the WAL is synced before an id is printed."""

import re
import sqlite3
from contextlib import closing

from rig import Plan, Result, Rig, Violation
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


def steps_until_print(rig: Rig, args: list[str], stdin: str) -> list[str]:
    _, log = trace(rig, ["--trace=pwrite64,write,fsync,fdatasync"], args, stdin)
    steps = [step for line in log.splitlines() for step, pattern in STEPS.items() if re.search(pattern, line)]
    return steps[: steps.index("print") + 1] if "print" in steps else steps


def sync(plan: Plan) -> Result:
    rig = Rig(plan.qlane, plan.scratch)
    rig.run("queue", "add", "q", "--pull")
    traces = [(args, steps_until_print(rig, args, stdin)) for args, stdin in COMMANDS]
    # With another connection open, no checkpoint on closing can stand in for the commit's own sync.
    with closing(sqlite3.connect(rig.db)) as reader:
        reader.execute("SELECT * FROM v_queues").fetchall()
        traces += [(args, steps_until_print(rig, args, stdin)) for args, stdin in COMMANDS]
    violations = [
        Violation("sync", f"`qlane {' '.join(args)}` went {', '.join(steps[-4:])}")
        for args, steps in traces
        if steps[-3:] != ["write", "sync", "print"]
    ]
    sound = len(traces) - len(violations)
    return Result(f"{sound} of {len(traces)} traces go: last WAL write, fsync of the WAL, id on stdout", violations)
