"""Runs one operation again and again under strace, with a fault at each of its writes and syncs in turn."""

import re
import shutil
import subprocess
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from random import Random
from subprocess import PIPE
from typing import NamedTuple

from harness import KILLED, TIMEOUT, Aborted, Finished, Result, Sandbox, Settings, Violation

CALLS = ("pwrite64", "ftruncate", "fsync", "fdatasync")
FAULTS = {"ENOSPC": "error=ENOSPC", "EIO": "error=EIO", "kill": "signal=KILL"}
# A worker pauses after a failed write, so more runs than cores fit side by side.
PARALLEL_RUNS = 4
QUICK_POINTS = 24


class Point(NamedTuple):
    """One fault to inject. `when` is strace's: `7` is the seventh call in each thread, `7+` that and all later ones."""

    call: str
    when: str
    fault: str
    only: str = ""  # If set, only calls on this database and its WAL or journal count.


@dataclass
class Trial:
    point: Point
    was_injected: bool = False  # A run may make too few calls to reach its point.
    violations: list[Violation] = field(default_factory=list)


class Scenario(ABC):
    """An operation, the files that it starts from, and what must be true after it."""

    faults: tuple[str, ...] = tuple(FAULTS)
    # Whether to also fail every call from the nth on. A worker would retry those for ever.
    persistent_faults = False
    # One sweep for each, as `Point.only`.
    files: tuple[str, ...] = ("",)
    args: Sequence[str]
    stdin = ""

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox

    @abstractmethod
    def prepare(self) -> None: ...

    def surroundings(self) -> AbstractContextManager[None]:
        """Other processes, which run from before the operation until it has been verified."""
        return nullcontext()

    @abstractmethod
    def verify(self, done: Finished) -> Iterator[Violation]: ...


def trace(sandbox: Sandbox, options: list[str], args: Sequence[str], stdin: str = "") -> tuple[Finished, str]:
    """Returns how the command ended, and strace's log. strace detaches from handlers as they start."""
    if not shutil.which("strace"):
        raise Aborted("this part needs strace")
    log = sandbox.dir / "strace.log"
    command = ["strace", "-f", "-b", "execve", "--quiet=all", "-y", "-o", str(log), *options, *sandbox.command(*args)]
    env = sandbox.environment("traced")
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True, cwd=sandbox.dir, env=env) as tracer:
        try:
            output, errors = tracer.communicate(stdin, timeout=TIMEOUT)
        except subprocess.TimeoutExpired:
            tracer.terminate()
            raise Aborted(f"`qlane {' '.join(args)}` hung under strace {' '.join(options)}") from None
    return subprocess.CompletedProcess(command, tracer.returncode, output, errors), log.read_text(errors="replace")


class Fixture:
    """A prepared scenario that can be put back as it was."""

    def __init__(self, settings: Settings, kind: type[Scenario], label: str) -> None:
        self.sandbox = Sandbox(settings.qlane, settings.scratch / f"fixture{label}")
        self.scenario = kind(self.sandbox)
        self.scenario.prepare()
        self.original = shutil.copytree(self.sandbox.dir, settings.scratch / f"original{label}")

    def reset(self) -> None:
        shutil.rmtree(self.sandbox.dir)
        shutil.copytree(self.original, self.sandbox.dir)

    def judge(self, done: Finished, name: str) -> list[Violation]:
        """If anything is wrong, the files are kept under this name, since the next run would overwrite them."""
        try:
            violations = [*self.scenario.verify(done), *self.sandbox.check_file()]
        except Aborted as error:
            violations = [Violation("error", str(error))]
        if violations:
            shutil.copytree(self.sandbox.dir, self.sandbox.dir.with_name(name), dirs_exist_ok=True)
        return violations

    def run(self, only: str, *inject: str) -> tuple[Finished, str]:
        options = [f"--trace={','.join(CALLS)}", *inject]
        if only:
            options += [f"--trace-path={self.sandbox.dir / only}{suffix}" for suffix in ("", "-wal", "-journal")]
        return trace(self.sandbox, options, self.scenario.args, self.scenario.stdin)

    def points(self) -> Iterator[Point]:
        """Every fault at every call that a run without faults makes."""
        for only in self.scenario.files:
            self.reset()
            with self.scenario.surroundings():
                done, log = self.run(only)
            if done.returncode != 0:
                raise Aborted(f"it fails without a fault: {done.stderr.strip()}")
            calls_by_thread = Counter(re.findall(r"^(\d+) +(\w+)\(", log, re.MULTILINE))
            for call in CALLS:
                most = max((count for (_, name), count in calls_by_thread.items() if name == call), default=0)
                for nth in range(1, most + 1):
                    yield from (Point(call, str(nth), fault, only) for fault in self.scenario.faults)
                    if self.scenario.persistent_faults:
                        yield from (Point(call, f"{nth}+", fault, only) for fault in ("ENOSPC", "EIO"))

    def try_point(self, point: Point) -> Trial:
        trial = Trial(point)
        self.reset()
        with self.scenario.surroundings():
            done, log = self.run(point.only, f"--inject={point.call}:{FAULTS[point.fault]}:when={point.when}")
            trial.violations += self.judge(done, "-".join(part for part in point if part))
        trial.was_injected = "(INJECTED)" in log or done.returncode == KILLED
        allowed_exits = (0, KILLED) if point.fault == "kill" else (0, 1)
        if done.returncode not in allowed_exits:
            trial.violations.append(Violation("exit", f"status {done.returncode}: {done.stderr.strip()}"))
        return trial


def sweep(settings: Settings, kind: type[Scenario]) -> Result:
    fixtures = [Fixture(settings, kind, str(number)) for number in range(PARALLEL_RUNS)]
    points = list(fixtures[0].points())
    if settings.quick:
        points = Random(settings.seed).sample(points, min(QUICK_POINTS, len(points)))

    def run_share(number: int) -> list[Trial]:
        return [fixtures[number].try_point(point) for point in points[number::PARALLEL_RUNS]]

    with ThreadPoolExecutor(PARALLEL_RUNS) as pool:
        trials = [trial for share in pool.map(run_share, range(PARALLEL_RUNS)) for trial in share]
    hits = Counter(trial.point.fault for trial in trials if trial.was_injected)
    violations = [Violation(rule, f"{trial.point}: {detail}") for trial in trials for rule, detail in trial.violations]
    if not hits:
        violations.append(Violation("idle", "strace injected nothing"))
    counts = ", ".join(f"{hits[fault]} {fault}" for fault in fixtures[0].scenario.faults)
    return Result(f"{hits.total()} faults injected ({counts})", violations)
