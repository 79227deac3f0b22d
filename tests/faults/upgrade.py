"""Upgrades a store of each released format, which that release wrote and whose workers are serving it."""

import copy
import dataclasses
import os
import shutil
import sqlite3
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from random import Random

import checker
import power
import sweep
from harness import PROJECT, TIMEOUT, Aborted, Finished, Result, Sandbox, Settings, Violation, wait_until
from history import History, Package, Queue, note
from network import PRIMARY, Namespace, Server
from scenarios import DRAIN

# By the format of their files. The second also has the first schema on PostgreSQL.
RELEASES = {1: "77ad07c1b6329f79c306940f882b1db480a1db87", 2: "ff37a33786dd11ac60adb5ec1d1c992616433cf2"}
BUILD_DIR = Path(os.environ.get("CARGO_TARGET_DIR", PROJECT / "target")).resolve() / "released"


def build_released(scratch: Path) -> None:
    for commit in RELEASES.values():
        if (BUILD_DIR / commit).exists():
            continue
        archive = subprocess.run(["git", "archive", commit], cwd=PROJECT, stdout=subprocess.PIPE)
        if archive.returncode != 0:
            raise Aborted(f"this part needs a clone whose history has commit {commit}")
        source = scratch / commit
        source.mkdir()
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=source, check=True)
        command = ["cargo", "build", "--quiet", "--locked", "--config", "profile.dev.debug=false"]
        if subprocess.run([*command, "--target-dir", scratch / "target"], cwd=source).returncode != 0:
            raise Aborted(f"commit {commit} does not build")
        BUILD_DIR.mkdir(parents=True, exist_ok=True)
        shutil.move(scratch / "target" / "debug" / "qlane", BUILD_DIR / commit)


class Upgrade(sweep.Scenario):
    """The command that upgrades the file adds a dependent, which a released worker would start out of turn."""

    queues = (Queue("exec", "exec"), Queue("stream", "stream"))
    format: int

    def prepare(self) -> None:
        self.released = copy.copy(self.sandbox)
        self.released.qlane = BUILD_DIR / RELEASES[self.format]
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
                worker.terminate()
            for worker in self.workers.values():
                # Its handlers get time to end, or they would write to the next run's journal. After an upgrade,
                # a worker of the first release then goes on trying to record their results.
                with suppress(subprocess.TimeoutExpired):
                    worker.wait(5)
                worker.kill()
                worker.wait()

    def is_upgraded(self) -> bool:
        with closing(sqlite3.connect(self.sandbox.db, timeout=TIMEOUT)) as file:
            return file.execute("PRAGMA user_version").fetchone() != (self.format,)

    def verify(self, done: Finished) -> Iterator[Violation]:
        exited = [name for name, worker in self.workers.items() if worker.poll() is not None]
        log = self.sandbox.dir / "workers.log"
        if not self.is_upgraded():
            if exited:
                yield Violation("exit", f"{exited} ended, though the store was not upgraded")
        elif self.format == 1:
            wait_until("the released workers are refused", lambda: "no such column" in log.read_text())
        else:
            wait_until("the released workers exit", lambda: all(one.poll() == 1 for one in self.workers.values()))
        for name, worker in self.workers.items():
            note(self.sandbox, "died", name)
            worker.kill()
            worker.wait()
        yield from super().verify(done)


def upgrade(settings: Settings) -> Result:
    build_released(settings.scratch)
    measured, violations = [], []
    for number in RELEASES:
        own = dataclasses.replace(settings, scratch=settings.scratch / str(number))
        busy = sweep.sweep(own, type("BusyUpgrade", (BusyUpgrade,), {"format": number}))
        idle = power.cut_everywhere(own, type("Upgrade", (Upgrade,), {"format": number}))
        measured.append(f"format {number}: under its workers, {busy.measured}; idle, {idle.measured}")
        violations += busy.violations + idle.violations
    return Result("; ".join(measured), violations)


class Schema(Sandbox):
    def __init__(self, settings: Settings, server: Server, name: str) -> None:
        super().__init__(settings.qlane, settings.scratch / name)
        self.server, self.name = server, name

    def command(self, *args: str) -> list[str]:
        url = f"postgres://admin@{PRIMARY}/postgres?schema={self.name}"
        return [*self.server.hub.enter, "env", f"TMPDIR={self.dir}", str(self.qlane), "--db", url, *args]


class ServerUpgrade(BusyUpgrade):
    format = 2
    sandbox: Schema

    def is_upgraded(self) -> bool:
        sql = self.sandbox.server.sql
        # The server may still be committing what a killed client had sent.
        sql(f"BEGIN; LOCK {self.sandbox.name}.store IN SHARE MODE; COMMIT")
        return (
            sql(
                f"SELECT count(*) FROM pg_attribute WHERE attrelid = '{self.sandbox.name}.messages'::regclass"
                " AND attname = 'checksum'"
            )
            == "1"
        )


def upgrade_server(settings: Settings) -> Result:
    """The first round is not killed, and shows how long the command takes."""
    build_released(settings.scratch)
    rounds, random, took, kept, violations = 4 if settings.quick else 40, Random(settings.seed), 0.0, 0, []
    with ExitStack() as cleanup:
        settings.scratch.chmod(0o711)
        server = Server(Namespace(cleanup), PRIMARY, settings.scratch / "server", cleanup)
        server.create()
        for number in range(rounds + 1):
            scenario = ServerUpgrade(Schema(settings, server, f"round{number}"))
            scenario.prepare()
            with scenario.surroundings():
                killer = ["timeout", "--signal=KILL", f"{random.uniform(0.001, took):.4f}"] if number else []
                command, began = [*killer, *scenario.sandbox.command(*scenario.args)], time.monotonic()
                done = subprocess.run(command, input=scenario.stdin, capture_output=True, text=True)
                took = took or time.monotonic() - began
                kept += not scenario.is_upgraded()
                violations += [*scenario.verify(done), *scenario.sandbox.check_file()]
    return Result(f"{rounds} kills under the released workers, of which {kept} left the schema as it was", violations)
