"""What every part shares: its settings, its result, and a queue file in a scratch directory."""

import json
import os
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]


class Violation(NamedTuple):
    rule: str
    detail: str


class Result(NamedTuple):
    measured: str
    violations: list[Violation]


class Broken(Exception):
    """A command that had to succeed did not, so the run cannot go on."""


@dataclass(frozen=True)
class Plan:
    qlane: Path
    quick: bool
    seed: int
    scratch: Path


def script(name: str, *args: str) -> str:
    """The shell command that runs one of this directory's handlers."""
    return shlex.join([sys.executable, "-IS", str(HERE / name), *args])


class Rig:
    """One queue file, and the binary that works on it."""

    def __init__(self, qlane: Path, directory: Path) -> None:
        directory.mkdir(parents=True, exist_ok=True)
        self.qlane = qlane
        self.dir = directory
        self.db = directory / "queue.db"

    def command(self, *args: str) -> list[str]:
        return [str(self.qlane), "--db", str(self.db), *args]

    def environment(self, holder: str = "") -> dict[str, str]:
        """Handlers inherit this, and so know where to record and whose they are."""
        # A proxy would take the loopback requests elsewhere.
        kept = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        return kept | {"FAULTS_DIR": str(self.dir), "FAULTS_HOLDER": holder}

    def attempt(self, *args: str, stdin: str = "", holder: str = "") -> subprocess.CompletedProcess[str]:
        try:
            return subprocess.run(
                self.command(*args),
                input=stdin,
                capture_output=True,
                text=True,
                cwd=self.dir,
                env=self.environment(holder),
                timeout=120,
            )
        except subprocess.TimeoutExpired:
            raise Broken(f"`qlane {shlex.join(args)}` hung") from None

    def run(self, *args: str, stdin: str = "", holder: str = "") -> str:
        done = self.attempt(*args, stdin=stdin, holder=holder)
        if done.returncode != 0:
            raise Broken(f"`qlane {shlex.join(args)}` exited {done.returncode}: {done.stderr.strip()[-500:]}")
        return done.stdout

    def rows(self, *args: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.run(*args, "-o", "jsonl").splitlines()]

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
        done = self.attempt("db", "check")
        said = " ".join((done.stdout + done.stderr).split())
        return [Violation("db check", said)] if done.returncode != 0 else []


def stop_worker(worker: subprocess.Popen[bytes]) -> list[Violation]:
    """A worker that is asked to stop must exit 0."""
    worker.terminate()
    try:
        status = worker.wait(20)
    except subprocess.TimeoutExpired:
        worker.kill()
        status = worker.wait()
    return [Violation("exit", f"worker {worker.pid} ended with status {status} after TERM")] if status else []
