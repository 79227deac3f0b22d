"""What producers were told, what handlers recorded, and what the file holds at the end."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from handler import record
from rig import Rig, script


@dataclass(frozen=True)
class Queue:
    """A queue's handler, and the settings that decide what it promises."""

    name: str
    kind: str
    threads: int = 2
    lane_batch: int = 1
    single: bool = False  # --batch 1
    target: str = ""  # the URL, directory or queue that it delivers to

    def add_to(self, rig: Rig) -> None:
        value = script("handler.py", self.kind) if self.kind in ("exec", "stream") else self.target
        options = [f"--{self.kind}", *([value] if value else []), "--max-threads", str(self.threads)]
        options += ["--retry", "interval", "--retry-interval", "20ms"]
        options += ["--lane-batch", str(self.lane_batch)] if self.lane_batch > 1 else []
        options += ["--batch", "1"] if self.single else []
        rig.run("queue", "add", self.name, *options)


@dataclass
class Package:
    """The messages of one `enqueue` or `submit`, and the ids that it printed."""

    queue: str
    keys: list[str]
    tokens: list[str]
    ids: list[int] = field(default_factory=list)
    refused: bool = False  # It was told that nothing was stored.

    def as_jsonl(self) -> tuple[list[str], str]:
        """The arguments and the input that enqueue it."""
        records = [json.dumps({"key": key, "payload": token}) for key, token in zip(self.keys, self.tokens)]
        return ["enqueue", "-q", self.queue, "--from", "-", "--format", "jsonl", "--envelope"], "\n".join(records)

    def told(self, output: str) -> "Package":
        # A line that a kill cut short is no id.
        self.ids = [int(line) for line in output.split("\n")[:-1]]
        return self


class Stored(NamedTuple):
    id: int
    queue: str
    key: str
    token: str
    state: str


class Event(NamedTuple):
    """A line of the journal.

    Handlers write `start`, then `ok`, `fail` or `reject`, and `busy` if the lane's lock was taken.
    The driver writes `died`, `lapsed` (a lease ran out) and `retry` (the operator's).
    """

    what: str
    holder: str  # the worker or the lease
    id: int = 0
    attempt: int = 0
    queue: str = ""
    key: str = ""
    token: str = ""

    @staticmethod
    def parse(line: str) -> "Event":
        what, holder, message, attempt, queue, key, token = (line.split(" ", 6) + [""] * 5)[:7]
        return Event(what, holder, int(message or 0), int(attempt or 0), queue, key, token)


@dataclass
class History:
    queues: dict[str, Queue]
    packages: list[Package]
    events: list[Event]
    stored: list[Stored]

    @staticmethod
    def collect(rig: Rig, queues: list[Queue], packages: list[Package]) -> "History":
        journal: Path = rig.dir / "journal"
        lines = journal.read_text().splitlines() if journal.exists() else []
        # A command's token is its last word.
        stored = [
            Stored(row["id"], row["queue"], row["key"], row["payload"].rpartition(" ")[2], row["state"])
            for row in rig.rows("message", "list")
        ]
        return History({queue.name: queue for queue in queues}, packages, list(map(Event.parse, lines)), sorted(stored))


def note(rig: Rig, what: str, holder: str, message: int = 0) -> None:
    record(str(rig.dir), what, holder, message)
