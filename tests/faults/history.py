"""The ids that producers got, what handlers recorded, and what the file holds at the end."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from handler import record
from harness import Sandbox, script

# each_runs.py has a journal and a check of its own.
EACH_QUEUE = "each"


@dataclass(frozen=True)
class Queue:
    """A queue's handler, and the settings that decide what it promises."""

    name: str
    kind: str
    threads: int = 2
    lane_batch: int = 1
    batch_of_one: bool = False
    target: str = ""  # the URL, address, directory or queue that it delivers to
    for_workflows: bool = False  # Only workflows.py adds to it.

    def add_to(self, sandbox: Sandbox) -> None:
        options = [f"--{self.kind}"]
        if self.kind in ("exec", "stream"):
            options.append(script("handler.py", self.kind))
        elif self.target:
            options.append(self.target)
        if self.kind == "commands":
            # Handlers learn from the worker's variables whose they are.
            options += ["--environment", "worker"]
        options += ["--max-threads", str(self.threads), "--retry", "interval", "--retry-interval", "20ms"]
        if self.lane_batch > 1:
            options += ["--lane-batch", str(self.lane_batch)]
        if self.batch_of_one:
            options += ["--batch", "1"]
        sandbox.run("queue", "add", self.name, *options)


@dataclass
class Package:
    """The messages of one `enqueue` or `submit`, and the ids that it printed."""

    queue: str
    keys: list[str]
    tokens: list[str]  # the payloads, each unique in its run
    ids: list[int] = field(default_factory=list)
    refused: bool = False  # The command reported that it stored nothing.
    after: list[int] = field(default_factory=list)  # the ids that it waits for, named or as a package
    always: bool = False
    expires: bool = False

    def as_jsonl(self) -> tuple[list[str], str]:
        """The arguments and the input that enqueue it."""
        args = ["enqueue", "-q", self.queue, "--from", "-", "--format", "jsonl", "--envelope"]
        records = [{"key": key, "payload": token} for key, token in zip(self.keys, self.tokens, strict=True)]
        return args, "\n".join(map(json.dumps, records))

    def read_ids(self, output: str) -> None:
        # A kill can cut the last line short, so only a line with its newline counts.
        self.ids = [int(line) for line in output.splitlines(keepends=True) if line.endswith("\n")]


class Stored(NamedTuple):
    id: int
    queue: str
    key: str
    token: str
    state: str


class Event(NamedTuple):
    """A line of the journal.

    Handlers write `start`, then `ok`, `fail`, `reject` or `defer`, and `busy` if the lane's lock was taken.
    The harness writes `died` (it kills a worker), `cut-off` (a worker loses the server for a while),
    `abandoned` (a consumer's `ack` or `fail` was killed or cut off), `expired` (a lease ran out) and
    `retry` (the operator's).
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
        fields = line.split(" ", 6)
        if len(fields) == 3:  # written by `note`
            what, holder, message = fields
            return Event(what, holder, int(message))
        what, holder, message, attempt, queue, key, token = fields
        return Event(what, holder, int(message), int(attempt), queue, key, token)


@dataclass
class History:
    queues: dict[str, Queue]
    packages: list[Package]
    events: list[Event]
    stored: list[Stored]

    @staticmethod
    def collect(sandbox: Sandbox, queues: Sequence[Queue], packages: list[Package]) -> "History":
        lines = sandbox.lines("journal")
        # A command's token is its last word.
        stored = [
            Stored(row["id"], row["queue"], row["key"], row["payload"].rpartition(" ")[2], row["state"])
            for row in sandbox.rows("message", "list")
            if row["queue"] != EACH_QUEUE
        ]
        return History({queue.name: queue for queue in queues}, packages, list(map(Event.parse, lines)), sorted(stored))


def note(sandbox: Sandbox, what: str, holder: str, message: int = 0) -> None:
    """Adds an event of the harness's own to the journal."""
    record(str(sandbox.dir), what, holder, message)
