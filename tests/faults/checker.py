"""Checks a history against the promises. It takes attempts from the handlers' journal, never from qlane."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dependencies import Dependencies
from harness import Violation
from history import Event, History, Queue, Stored

Lane = tuple[str, str]  # queue and key
HANDLER_EVENTS = ("busy", "start", "ok", "fail", "reject", "defer")
# A server goes on with a request whose sender has died.
SERVED_KINDS = ("http", "email")


def lanes_of(history: History) -> dict[Lane, list[Stored]]:
    lanes: dict[Lane, list[Stored]] = defaultdict(list)
    for message in history.stored:
        # Only messages that never started are cancelled here, and their lanes go on without them.
        if message.state != "cancelled":
            lanes[message.queue, message.key].append(message)
    return dict(lanes)


def check_intake(history: History) -> Iterator[Violation]:
    """Every printed id is stored, a package is stored whole or not at all, and nothing else is."""
    forwarded = {queue.target for queue in history.queues.values() if queue.kind == "to-queue"}
    unmatched: dict[str, Stored] = {}
    for message in history.stored:
        if message.queue in forwarded:
            continue
        if message.token in unmatched:
            yield Violation("invented", f"{message} is a second copy")
        else:
            unmatched[message.token] = message
    printed = Counter(message_id for package in history.packages for message_id in package.ids)
    for message_id, times in printed.items():
        if times > 1:
            yield Violation("reused", f"id {message_id} was printed {times} times")
    for package in history.packages:
        found = [unmatched.pop(token) for token in package.tokens if token in unmatched]
        ids = [message.id for message in found]
        if ids[: len(package.ids)] != package.ids:
            yield Violation("lost", f"{package} is stored as {ids}")
        elif found and [(m.queue, m.key) for m in found] != [(package.queue, key) for key in package.keys]:
            yield Violation("torn", f"{package} is stored as {found}")
        elif ids != sorted(ids):
            yield Violation("order", f"{package} is stored as {ids}")
        elif found and package.refused:
            yield Violation("invented", f"{package} was refused, yet is stored as {ids}")
    for message in unmatched.values():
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
    outcome: str = ""
    overtaken: bool = False  # Another attempt in its lane has started since.
    retried: bool = False
    deaths_before: int = 0  # how many workers had died or been cut off when it started


class Replay:
    """Walks the journal once, following each lane."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.messages = {message.id: message for message in history.stored}
        self.positions: dict[int, int] = {}  # of each message in its lane
        for lane in lanes_of(history).values():
            self.positions.update({message.id: position for position, message in enumerate(lane)})
        # A lease's end is journalled late, perhaps after the next attempt has started, so these are read first.
        self.abandoned = {event.holder for event in history.events if event.what == "abandoned"}
        self.expired = {event.holder for event in history.events if event.what == "expired"}
        self.dependencies = Dependencies(history)
        self.dead: set[str] = set()
        self.losses: Counter[str] = Counter()  # Each death or outage may repeat what a worker was running.
        self.attempts: dict[tuple[str, int, int], Attempt] = {}  # by holder, id and attempt number
        self.latest_of_message: dict[int, Attempt] = {}
        self.latest_of_lane: dict[Lane, Attempt] = {}
        self.repeats: Counter[tuple[str, str, str]] = Counter()  # by dead holder, queue and key

    def check(self) -> Iterator[Violation]:
        for event in self.history.events:
            if event.what == "died":
                self.dead.add(event.holder)
                self.losses[event.holder] += 1
            elif event.what == "cut-off":
                self.losses[event.holder] += 1
            elif event.what == "retry":
                if attempt := self.latest_of_message.get(event.id):
                    attempt.retried = True
            elif event.what in HANDLER_EVENTS and not self.is_exempt(event.holder, event.queue):
                yield from self.follow(event)
        yield from self.check_final_states()
        yield from self.dependencies.check_cancellations()
        yield from self.check_repeats()

    def is_exempt(self, holder: str, queue: str) -> bool:
        """qlane cannot stop the holder of an expired lease, or a request whose sender has died."""
        return holder in self.expired or (holder in self.dead and self.history.queues[queue].kind in SERVED_KINDS)

    def follow(self, event: Event) -> Iterator[Violation]:
        message = self.messages.get(event.id)
        if message is None or (message.queue, message.key, message.token) != (event.queue, event.key, event.token):
            yield Violation("invented", f"{event} is not the stored {message}")
        elif message.state == "cancelled":
            yield Violation("cancelled", f"{event} belongs to a message that was cancelled as unstarted")
        elif event.what == "busy":
            # An exempt attempt may still hold the lane's lock, so there it proves no overlap.
            if self.history.queues[event.queue].kind not in (*SERVED_KINDS, "pull"):
                yield Violation("overlap", f"{event} found a live handler in its lane")
        elif event.what == "start":
            yield from self.check_order(event)
            yield from self.check_rerun(event)
            yield from self.dependencies.follow(event)
            attempt = Attempt(event, deaths_before=self.losses.total())
            self.attempts[event.holder, event.id, event.attempt] = attempt
            self.latest_of_message[event.id] = attempt
            self.latest_of_lane[event.queue, event.key] = attempt
        else:
            attempt = self.attempts[event.holder, event.id, event.attempt]
            attempt.outcome = event.what
            yield from self.dependencies.follow(event)
            if attempt.overtaken:
                yield Violation("overlap", f"{event} ended after the next in its lane had started")

    def check_order(self, event: Event) -> Iterator[Violation]:
        """A lane moves on by one after a success, and goes back only within a lane batch."""
        last = self.latest_of_lane.get((event.queue, event.key))
        last_position = self.positions[last.start.id] if last else -1
        step = self.positions[event.id] - last_position
        lane_batch = self.history.queues[event.queue].lane_batch
        if last:
            last.overtaken = True
        if last and step > 0 and last.outcome in ("fail", "reject"):
            yield Violation("hold", f"{event} passed {last.start.id}, which had failed")
        elif last and step > 0 and last.outcome != "ok":
            yield Violation("order", f"{event} passed {last.start.id}, which had not finished")
        elif step > 1 or step <= -lane_batch:
            yield Violation("order", f"{event} is {step:+} positions from the last start in its lane")

    def check_rerun(self, event: Event) -> Iterator[Violation]:
        """A message runs again only after a failure, a deferral, an operator's retry or the loss of its holder."""
        before = self.latest_of_message.get(event.id)
        if before is None or before.outcome == "fail" or (before.outcome == "reject" and before.retried):
            return
        if before.outcome == "defer":
            # A crash can spend an attempt that the journal does not show.
            if event.attempt != before.start.attempt and not self.may_have_crashed(before):
                yield Violation("defer", f"{event} follows a deferral, which spent an attempt")
        elif before.start.holder in self.losses or before.start.holder in self.abandoned:
            self.repeats[before.start.holder, event.queue, event.key] += 1
        elif before.outcome == "reject":
            yield Violation("hold", f"{event} was held, and nobody retried it")
        else:
            yield Violation("repeat", f"{event} ran before under {before.start.holder}, which is alive")

    def may_have_crashed(self, attempt: Attempt) -> bool:
        return attempt.start.holder in self.losses or self.losses.total() > attempt.deaths_before

    def check_final_states(self) -> Iterator[Violation]:
        for message in self.history.stored:
            last = self.latest_of_message.get(message.id)
            is_recorded = self.history.queues[message.queue].kind not in ("to-dir", "to-queue")
            if message.state == "cancelled":
                continue
            if message.state != "done":
                yield Violation("stuck", f"{message} never finished")
            elif is_recorded and not (last and last.outcome == "ok"):
                yield Violation("lost", f"{message} is done, but its last attempt is {last}")

    def check_repeats(self) -> Iterator[Violation]:
        totals: Counter[tuple[str, str]] = Counter()
        for (holder, name, key), count in self.repeats.items():
            totals[holder, name] += count
            if count > self.history.queues[name].lane_batch * max(self.losses[holder], 1):
                yield Violation("repeat", f"the death of {holder} repeated {count} in lane {key} of {name}")
        for (holder, name), count in totals.items():
            queue = self.history.queues[name]
            if queue.batch_of_one and count > queue.threads * max(self.losses[holder], 1):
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
