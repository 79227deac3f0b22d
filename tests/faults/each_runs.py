"""Runs `qlane each` on the busy file, kills it at random, and resumes it until every record is done."""

import itertools
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Iterator
from random import Random

from handler import record
from harness import KILLED, TIMEOUT, Aborted, Sandbox, Violation, script_words
from history import EACH_QUEUE, Event

RECORDS = 8
MOST_KILLS = 3  # of one series


def check_series(events: list[Event], records: list[str]) -> Iterator[Violation]:
    """Besides the handlers' events there is a `done` for each record that the file showed as done after a run."""
    done: set[str] = set()
    succeeded = {event.token for event in events if event.what == "ok"}
    starts = Counter((event.holder, event.token) for event in events if event.what == "start")
    for event in events:
        if event.what == "done":
            done.add(event.token)
        elif event.what == "busy":
            yield Violation("overlap", f"{event} found its record still running")
        elif event.what == "start" and event.token in done:
            yield Violation("repeat", f"{event} had been done before")
    yield from (Violation("repeat", f"{run} ran {token} twice") for (run, token), count in starts.items() if count > 1)
    yield from (Violation("lost", f"{token} never ran to its end") for token in records if token not in succeeded)
    yield from (Violation("stuck", f"{token} is not done") for token in records if token not in done)


class EachRuns:
    """One series after another, on a thread, until the `with` block ends."""

    def __init__(self, sandbox: Sandbox, seed: int) -> None:
        self.sandbox = sandbox
        self.random = Random(f"{seed} each")
        self.serials = itertools.count()
        self.records = 0
        self.kills = 0
        self.seconds_per_run = 0.5
        self.violations: list[Violation] = []
        self.stopping = threading.Event()
        self.thread = threading.Thread(target=self.repeat, daemon=True)

    def __enter__(self) -> "EachRuns":
        self.thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stopping.set()
        self.thread.join()

    def repeat(self) -> None:
        try:
            # With no records, this only creates the queue.
            self.run_once([], self.sandbox.environment(), should_kill=False)
            while not self.stopping.is_set():
                self.run_series()
        except Exception as error:
            self.violations.append(Violation("client", f"each: {error!r}"))

    def run_series(self) -> None:
        behaviours = self.random.choices(["ok", "slow"], [9, 1], k=RECORDS)
        records = [f"e{next(self.serials)}.{behaviour}" for behaviour in behaviours]
        journal = self.sandbox.dir / "each" / records[0] / "journal"
        journal.parent.mkdir(parents=True)
        kills = self.random.randint(1, MOST_KILLS)
        for run in range(kills + 1):
            env = self.sandbox.environment(f"run{run}") | {"FAULTS_DIR": str(journal.parent)}
            self.run_once(records, env, should_kill=run < kills)
            for row in self.sandbox.rows("message", "list", "-q", EACH_QUEUE, "--state", "done"):
                if row["payload"] in records:
                    record(str(journal.parent), "done", "file", row["id"], 0, EACH_QUEUE, "-", row["payload"])
        self.violations += check_series([Event.parse(line) for line in journal.read_text().splitlines()], records)
        self.records += len(records)

    def run_once(self, records: list[str], env: dict[str, str], should_kill: bool) -> None:
        command = self.sandbox.command("each", "-q", EACH_QUEUE, "-j", "2", "--resume", "--")
        limit = self.random.uniform(0, self.seconds_per_run) if should_kill else TIMEOUT
        began = time.monotonic()
        with subprocess.Popen(
            [*command, *script_words("handler.py", "record")],
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            cwd=self.sandbox.dir,
            env=env,
        ) as each:
            try:
                _, errors = each.communicate("\n".join(records), timeout=limit)
            except subprocess.TimeoutExpired:
                each.kill()
                _, errors = each.communicate()
        if should_kill and each.returncode == KILLED:
            self.kills += 1
        elif each.returncode != 0:
            raise Aborted(f"`qlane each` exited {each.returncode}: {errors.strip()}")
        else:
            self.seconds_per_run = 0.8 * self.seconds_per_run + 0.2 * (time.monotonic() - began)
