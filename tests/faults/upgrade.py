"""Upgrades a format-1 file that the first release wrote, and that its workers are serving."""

import os
import shutil
import sqlite3
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import checker
import power
import sweep
from harness import PROJECT, TIMEOUT, Aborted, Finished, Result, Sandbox, Settings, Violation, stop_worker, wait_until
from history import History, Package, Queue, note
from scenarios import DRAIN

RELEASED_COMMIT = "77ad07c1b6329f79c306940f882b1db480a1db87"
BUILD_DIR = Path(os.environ.get("CARGO_TARGET_DIR", PROJECT / "target")).resolve() / "released"
RELEASED = BUILD_DIR / "qlane"


def build_released(scratch: Path) -> None:
    if RELEASED.exists():
        return
    archive = subprocess.run(["git", "archive", RELEASED_COMMIT], cwd=PROJECT, stdout=subprocess.PIPE)
    if archive.returncode != 0:
        raise Aborted(f"this part needs a clone whose history has commit {RELEASED_COMMIT}")
    source = scratch / "released"
    source.mkdir()
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=source, check=True)
    command = ["cargo", "build", "--quiet", "--locked", "--target-dir", "target"]
    if subprocess.run(command, cwd=source).returncode != 0:
        raise Aborted("the released commit does not build")
    BUILD_DIR.mkdir(parents=True, exist_ok=True)
    shutil.move(source / "target" / "debug" / "qlane", RELEASED)


class Upgrade(sweep.Scenario):
    """The command that upgrades the file adds a dependent, which a released worker would start out of turn."""

    queues = (Queue("exec", "exec"), Queue("stream", "stream"))

    def prepare(self) -> None:
        self.released = Sandbox(RELEASED, self.sandbox.dir)
        self.packages = []
        for queue in self.queues:
            queue.add_to(self.released)
            behaviours = ["ok", "slow", "fail", "ok", "slow", "ok"]
            tokens = [f"{queue.name}{number}.{behaviour}" for number, behaviour in enumerate(behaviours)]
            package = Package(queue.name, ["a", "b"] * 3, tokens)
            args, stdin = package.as_jsonl()
            package.read_ids(self.released.run(*args, stdin=stdin))
            self.packages.append(package)
        last = self.packages[0].ids[-1]
        self.dependent = Package("stream", ["c"], ["dependent.ok"], after=[last])
        args, self.stdin = self.dependent.as_jsonl()
        self.args = [*args, "--after", str(last)]

    def verify(self, done: Finished) -> Iterator[Violation]:
        self.dependent.read_ids(done.stdout)
        self.sandbox.run(*DRAIN, holder="next")
        violations, _ = checker.check(History.collect(self.sandbox, self.queues, [*self.packages, self.dependent]))
        yield from violations


class BusyUpgrade(Upgrade):
    """Released workers go on if the upgrade was killed, and can do nothing more once it is done."""

    faults = ("kill",)

    @contextmanager
    def surroundings(self) -> Iterator[None]:
        self.workers = {name: self.released.start_worker(name, "--threads", "2") for name in ("old1", "old2")}
        try:
            journal = self.sandbox.dir / "journal"
            wait_until("the released workers have started", lambda: len(self.released.rows("worker", "list")) == 2)
            wait_until("they are busy", journal.exists)
            yield
        finally:
            for worker in self.workers.values():
                # A kill would leave handlers behind, to write to the next run's journal.
                stop_worker(worker)

    def verify(self, done: Finished) -> Iterator[Violation]:
        exited = [name for name, worker in self.workers.items() if worker.poll() is not None]
        with closing(sqlite3.connect(self.sandbox.db, timeout=TIMEOUT)) as file:
            (version,) = file.execute("PRAGMA user_version").fetchone()
        if exited and version == 1:
            yield Violation("exit", f"{exited} ended, though the file was not upgraded")
        log = self.sandbox.dir / "workers.log"
        if version != 1:
            wait_until("the released workers are refused", lambda: "no such column" in log.read_text())
        for name, worker in self.workers.items():
            note(self.sandbox, "died", name)
            worker.kill()
            worker.wait()
        yield from super().verify(done)


def upgrade(settings: Settings) -> Result:
    build_released(settings.scratch)
    busy, idle = sweep.sweep(settings, BusyUpgrade), power.cut_everywhere(settings, Upgrade)
    return Result(f"under released workers, {busy.measured}; idle, {idle.measured}", busy.violations + idle.violations)
