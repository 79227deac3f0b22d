"""Runs one operation again and again under strace, with a fault at each of its writes and syncs in turn."""

import re
import shutil
import subprocess
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import NamedTuple

from rig import Broken, Plan, Result, Rig, Violation

Done = subprocess.CompletedProcess[str]

CALLS = ("pwrite64", "ftruncate", "fsync", "fdatasync")
FAULTS = {"ENOSPC": "error=ENOSPC", "EIO": "error=EIO", "kill": "signal=KILL"}
# A worker pauses after a failed write, so more runs than cores fit side by side.
SIDE_BY_SIDE = 4
QUICK_POINTS = 24


class Point(NamedTuple):
    """`when` is strace's: `7` is the seventh call in each thread, `7+` that and all later ones."""

    call: str
    when: str
    fault: str
    only: str = ""  # Count and hit only the calls on this file and its log.


class Scenario(ABC):
    """An operation, the files that it starts from, and what must be true after it."""

    # Whether to try faults that never end, too. A worker would wait those out.
    lasting = False
    files: tuple[str, ...] = ("",)
    args: list[str]
    stdin = ""

    def __init__(self, rig: Rig) -> None:
        self.rig = rig

    @abstractmethod
    def prepare(self) -> None: ...

    @abstractmethod
    def verify(self, done: Done) -> Iterator[Violation]: ...


def trace(rig: Rig, options: list[str], args: list[str], stdin: str = "") -> tuple[Done, str]:
    """Returns how the command ended, and strace's log. Handlers are let go as they start."""
    if not shutil.which("strace"):
        raise Broken("this part needs strace")
    log = rig.dir / "strace.log"
    command = ["strace", "-f", "-b", "execve", "--quiet=all", "-y", "-o", str(log), *options, *rig.command(*args)]
    env = rig.environment("traced")
    with subprocess.Popen(command, stdin=-1, stdout=-1, stderr=-1, text=True, cwd=rig.dir, env=env) as tracer:
        try:
            output, errors = tracer.communicate(stdin, timeout=60)
        except subprocess.TimeoutExpired:
            tracer.terminate()
            raise Broken(f"`qlane {' '.join(args)}` hung under strace {' '.join(options)}") from None
    return subprocess.CompletedProcess(command, tracer.returncode, output, errors), log.read_text(errors="replace")


class Bench:
    """A prepared scenario that can be put back as it was."""

    def __init__(self, plan: Plan, kind: type[Scenario], number: int) -> None:
        self.rig = Rig(plan.qlane, plan.scratch / f"bench{number}")
        self.scenario = kind(self.rig)
        self.scenario.prepare()
        self.original = shutil.copytree(self.rig.dir, plan.scratch / f"original{number}")

    def run(self, only: str, *inject: str) -> tuple[Done, str]:
        shutil.rmtree(self.rig.dir)
        shutil.copytree(self.original, self.rig.dir)
        paths = [f"--trace-path={self.rig.dir / only}{end}" for end in ("", "-wal", "-journal") if only]
        options = [f"--trace={','.join(CALLS)}", *paths, *inject]
        return trace(self.rig, options, self.scenario.args, self.scenario.stdin)

    def points(self) -> Iterator[Point]:
        """Counts the calls of a run without faults."""
        for only in self.scenario.files:
            done, log = self.run(only)
            if done.returncode != 0:
                raise Broken(f"it fails without a fault: {done.stderr.strip()}")
            made = Counter(re.findall(r"^(\d+) +(\w+)\(", log, re.MULTILINE))
            for call in CALLS:
                most = max((count for (_, name), count in made.items() if name == call), default=0)
                for nth in range(1, most + 1):
                    yield from (Point(call, str(nth), fault, only) for fault in FAULTS)
                    if self.scenario.lasting:
                        yield from (Point(call, f"{nth}+", fault, only) for fault in ("ENOSPC", "EIO"))

    def try_point(self, point: Point) -> tuple[str, list[Violation]]:
        """Returns the fault, or nothing if this run made too few calls to meet it."""
        try:
            done, log = self.run(point.only, f"--inject={point.call}:{FAULTS[point.fault]}:when={point.when}")
            violations = list(self.scenario.verify(done)) + self.rig.check_file()
        except Broken as error:
            violations = [Violation("error", str(error))]
            done, log = subprocess.CompletedProcess([], 0, "", ""), ""
        if done.returncode not in ((0, -9) if point.fault == "kill" else (0, 1)):
            violations.append(Violation("exit", f"status {done.returncode}: {done.stderr.strip()}"))
        if violations:
            shutil.copytree(self.rig.dir, self.rig.dir.with_name("-".join(filter(None, point))))
        was_hit = "(INJECTED)" in log or done.returncode == -9
        return point.fault if was_hit else "", [Violation(rule, f"{point}: {detail}") for rule, detail in violations]


def sweep(plan: Plan, kind: type[Scenario]) -> Result:
    benches = [Bench(plan, kind, number) for number in range(SIDE_BY_SIDE)]
    points = list(benches[0].points())
    if plan.quick:
        points = Random(plan.seed).sample(points, min(QUICK_POINTS, len(points)))

    def share(number: int) -> list[tuple[str, list[Violation]]]:
        return [benches[number].try_point(point) for point in points[number::SIDE_BY_SIDE]]

    with ThreadPoolExecutor(SIDE_BY_SIDE) as pool:
        outcomes = [outcome for outcomes in pool.map(share, range(SIDE_BY_SIDE)) for outcome in outcomes]
    hits = Counter(fault for fault, _ in outcomes if fault)
    violations = [violation for _, found in outcomes for violation in found]
    if not hits:
        violations.append(Violation("idle", "strace injected nothing"))
    tally = ", ".join(f"{hits[fault]} {fault}" for fault in FAULTS)
    return Result(f"{hits.total()} of {len(points)} runs met their fault ({tally})", violations)
