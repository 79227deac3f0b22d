"""Holds a history against the promises. It trusts nothing that qlane says of its own attempts."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from history import Event, History, Queue, Stored
from rig import Violation

Lane = tuple[str, str]


def lanes_of(history: History) -> dict[Lane, list[Stored]]:
    lanes: dict[Lane, list[Stored]] = defaultdict(list)
    for message in history.stored:
        lanes[message.queue, message.key].append(message)
    return dict(lanes)


def check_intake(history: History) -> Iterator[Violation]:
    """Every printed id is stored, a package is stored whole or not at all, and nothing else is."""
    forwarded = {queue.target for queue in history.queues.values() if queue.kind == "to-queue"}
    unclaimed: dict[str, Stored] = {}
    for message in history.stored:
        if message.queue not in forwarded and unclaimed.setdefault(message.token, message) != message:
            yield Violation("invented", f"{message} is a second copy")
    for given, times in Counter(given for package in history.packages for given in package.ids).items():
        if times > 1:
            yield Violation("reused", f"id {given} was printed {times} times")
    for package in history.packages:
        found = [unclaimed.pop(token) for token in package.tokens if token in unclaimed]
        ids = [message.id for message in found]
        if ids[: len(package.ids)] != package.ids:
            yield Violation("lost", f"{package} is stored as {ids}")
        elif found and [(m.queue, m.key) for m in found] != [(package.queue, key) for key in package.keys]:
            yield Violation("torn", f"{package} is stored as {found}")
        elif ids != sorted(ids):
            yield Violation("order", f"{package} is stored as {ids}")
        elif found and package.refused:
            yield Violation("invented", f"{package} was refused, yet is stored as {ids}")
    for message in unclaimed.values():
        yield Violation("invented", f"nobody enqueued {message}")


def check_forwarding(history: History, queue: Queue) -> Iterator[Violation]:
    """Forwarding is one transaction, so not even a crash may repeat it."""
    lanes = lanes_of(history)
    for key in sorted({key for name, key in lanes if name in (queue.name, queue.target)}):
        sent = [message.token for message in lanes.get((queue.name, key), []) if message.state == "done"]
        if sent != [message.token for message in lanes.get((queue.target, key), [])]:
            yield Violation("forward", f"lane {key} of {queue.target} is not that of {queue.name}")


def check_directory(history: History, queue: Queue) -> Iterator[Violation]:
    """Each message is one whole file, written no earlier than the one before it in its lane."""
    files = {int(path.name.partition("-")[0]): path for path in Path(queue.target).glob("[0-9]*")}
    written: dict[str, int] = {}
    for message in history.stored:
        if message.queue != queue.name:
            continue
        path = files.pop(message.id, None)
        if path is None or path.read_text() != message.token:
            yield Violation("lost", f"{message} has no file with its payload")
            continue
        at = path.stat().st_mtime_ns
        if at < written.get(message.key, 0):
            yield Violation("order", f"{path.name} is older than the file before it in its lane")
        written[message.key] = at
    for path in files.values():
        yield Violation("invented", f"{path.name} is no message's file")


@dataclass
class Attempt:
    start: Event
    verdict: str = ""
    overtaken: bool = False  # Another attempt in its lane has started since.
    retried: bool = False


class Replay:
    """Walks the journal once, following each lane."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.messages = {message.id: message for message in history.stored}
        self.places = {m.id: place for lane in lanes_of(history).values() for place, m in enumerate(lane)}
        self.lapsed = {event.holder for event in history.events if event.what == "lapsed"}
        self.dead: set[str] = set()
        self.attempts: dict[tuple[str, int, int], Attempt] = {}
        self.of_message: dict[int, Attempt] = {}
        self.of_lane: dict[Lane, Attempt] = {}
        self.repeats: Counter[tuple[str, str, str]] = Counter()  # by dead holder, queue and key

    def check(self) -> Iterator[Violation]:
        for event in self.history.events:
            if event.what == "died":
                self.dead.add(event.holder)
            elif event.what == "retry" and event.id in self.of_message:
                self.of_message[event.id].retried = True
            elif event.what not in ("retry", "lapsed") and not self.is_out_of_reach(event.holder, event.queue):
                yield from self.follow(event)
        yield from self.check_ends()
        yield from self.check_repeats()

    def is_out_of_reach(self, holder: str, queue: str) -> bool:
        """An expired lease, or a request whose sender has died."""
        return holder in self.lapsed or (holder in self.dead and self.history.queues[queue].kind == "http")

    def follow(self, event: Event) -> Iterator[Violation]:
        message = self.messages.get(event.id)
        if message is None or (message.queue, message.key, message.token) != (event.queue, event.key, event.token):
            yield Violation("invented", f"{event} is not the stored {message}")
        elif event.what == "busy":
            # The server and the consumers outlive their attempts, so there only the journal counts.
            if self.history.queues[event.queue].kind not in ("http", "pull"):
                yield Violation("overlap", f"{event} found a live handler in its lane")
        elif event.what == "start":
            yield from self.check_place(event)
            yield from self.check_cause(event)
            attempt = self.attempts[event.holder, event.id, event.attempt] = Attempt(event)
            self.of_message[event.id] = self.of_lane[event.queue, event.key] = attempt
        else:
            attempt = self.attempts[event.holder, event.id, event.attempt]
            attempt.verdict = event.what
            if attempt.overtaken:
                yield Violation("overlap", f"{event} ended after the next in its lane had started")

    def check_place(self, event: Event) -> Iterator[Violation]:
        """A lane moves on by one after a success, and goes back only within a lane batch."""
        last = self.of_lane.get((event.queue, event.key))
        step = self.places[event.id] - (self.places[last.start.id] if last else -1)
        if last:
            last.overtaken = True
        if last and step > 0 and last.verdict in ("fail", "reject"):
            yield Violation("hold", f"{event} passed {last.start.id}, which had failed")
        elif last and step > 0 and not last.verdict:
            yield Violation("order", f"{event} passed {last.start.id}, which had not finished")
        elif not -self.history.queues[event.queue].lane_batch < step <= 1:
            yield Violation("order", f"{event} is {step:+} places from the last start in its lane")

    def check_cause(self, event: Event) -> Iterator[Violation]:
        """A message runs again only after a failure, an operator's retry or its holder's death."""
        before = self.of_message.get(event.id)
        if before is None or before.verdict == "fail" or (before.verdict == "reject" and before.retried):
            return
        if before.start.holder in self.dead:
            self.repeats[before.start.holder, event.queue, event.key] += 1
        elif before.verdict == "reject":
            yield Violation("hold", f"{event} was held, and nobody retried it")
        else:
            yield Violation("repeat", f"{event} ran before under {before.start.holder}, which is alive")

    def check_ends(self) -> Iterator[Violation]:
        for message in self.history.stored:
            last = self.of_message.get(message.id)
            is_recorded = self.history.queues[message.queue].kind not in ("to-dir", "to-queue")
            if message.state != "done":
                yield Violation("stuck", f"{message} never finished")
            elif is_recorded and not (last and last.verdict == "ok"):
                yield Violation("lost", f"{message} is done, but its last attempt is {last}")

    def check_repeats(self) -> Iterator[Violation]:
        totals: Counter[tuple[str, str]] = Counter()
        for (holder, name, key), count in self.repeats.items():
            totals[holder, name] += count
            if count > self.history.queues[name].lane_batch:
                yield Violation("repeat", f"the death of {holder} repeated {count} in lane {key} of {name}")
        for (holder, name), count in totals.items():
            queue = self.history.queues[name]
            if queue.single and count > queue.threads:
                yield Violation("repeat", f"the death of {holder} repeated {count} on {name}'s {queue.threads} threads")


def check(history: History) -> tuple[list[Violation], int]:
    """Returns what is wrong with a finished run, and how many deliveries its crashes repeated."""
    replay = Replay(history)
    violations = [*check_intake(history), *replay.check()]
    for queue in history.queues.values():
        if queue.kind == "to-queue":
            violations += check_forwarding(history, queue)
        elif queue.kind == "to-dir":
            violations += check_directory(history, queue)
    return violations, replay.repeats.total()
