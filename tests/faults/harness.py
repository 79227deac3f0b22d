"""What every part shares: its settings, its result, and a queue file in a scratch directory."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
# Seconds. Only a hang should reach this, even on a slow and busy machine.
TIMEOUT = 120
EXIT_TRY_AGAIN = 75
KILLED = -signal.SIGKILL

Finished = subprocess.CompletedProcess[str]


class Violation(NamedTuple):
    rule: str
    detail: str


class Result(NamedTuple):
    measured: str
    violations: list[Violation]


class Aborted(Exception):
    """A step that had to succeed did not, so the part cannot go on."""


@dataclass(frozen=True)
class Settings:
    qlane: Path
    quick: bool
    seed: int
    scratch: Path


def wait_until(what: str, condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        if time.monotonic() > deadline:
            raise Aborted(f"gave up waiting until {what}")
        time.sleep(0.02)


def script_words(name: str, *args: str) -> list[str]:
    """The command that runs one of this directory's handlers."""
    return [sys.executable, "-IS", str(HERE / name), *args]


def script(name: str, *args: str) -> str:
    return shlex.join(script_words(name, *args))


class Sandbox:
    """One queue file, and the binary that works on it."""

    def __init__(self, qlane: Path, directory: Path) -> None:
        directory.mkdir(parents=True, exist_ok=True)
        self.qlane = qlane
        self.dir = directory
        self.db = directory / "queue.db"

    def command(self, *args: str) -> list[str]:
        return [str(self.qlane), "--db", str(self.db), *args]

    def environment(self, holder: str = "") -> dict[str, str]:
        """Tells handlers where the journal and qlane are, and the name of the worker that holds their messages."""
        # A proxy would take the loopback requests elsewhere.
        kept = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        return kept | {"FAULTS_DIR": str(self.dir), "FAULTS_HOLDER": holder, "FAULTS_QLANE": str(self.qlane)}

    def try_run(self, *args: str, stdin: str = "", holder: str = "") -> Finished:
        try:
            return subprocess.run(
                self.command(*args),
                input=stdin,
                capture_output=True,
                text=True,
                cwd=self.dir,
                env=self.environment(holder),
                timeout=TIMEOUT,
            )
        except subprocess.TimeoutExpired:
            raise Aborted(f"`qlane {shlex.join(args)}` hung") from None

    def met_outage(self, done: Finished) -> bool:
        """Whether a command failed as it may while the store is out of reach, which a file never is."""
        return False

    def outlast_outage(self, *args: str, stdin: str = "", holder: str = "") -> Finished:
        deadline = time.monotonic() + TIMEOUT
        while self.met_outage(done := self.try_run(*args, stdin=stdin, holder=holder)) and time.monotonic() < deadline:
            time.sleep(0.2)
        return done

    def run(self, *args: str, stdin: str = "", holder: str = "") -> str:
        done = self.outlast_outage(*args, stdin=stdin, holder=holder)
        if done.returncode != 0:
            raise Aborted(f"`qlane {shlex.join(args)}` exited {done.returncode}: {done.stderr.strip()[-500:]}")
        return done.stdout

    def rows(self, *args: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.run(*args, "-o", "jsonl").splitlines()]

    def lines(self, name: str) -> list[str]:
        """Those of a file that handlers write, which need not exist yet."""
        path = self.dir / name
        return path.read_text().splitlines() if path.exists() else []

    def start_worker(self, holder: str, *args: str) -> subprocess.Popen[bytes]:
        with (self.dir / "workers.log").open("ab") as log:
            return subprocess.Popen(
                self.command("run-workers", "--quiet", *args),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.dir,
                env=self.environment(holder),
            )

    def check_file(self) -> list[Violation]:
        done = self.outlast_outage("db", "check")
        if done.returncode == 0:
            return []
        return [Violation("db check", " ".join((done.stdout + done.stderr).split()))]


def stop_worker(worker: subprocess.Popen[bytes]) -> list[Violation]:
    """A worker that is asked to stop must exit 0."""
    worker.terminate()
    try:
        status = worker.wait(TIMEOUT)
    except subprocess.TimeoutExpired:
        worker.kill()
        status = worker.wait()
    if status == 0:
        return []
    return [Violation("exit", f"worker {worker.pid} ended with status {status} after TERM")]
