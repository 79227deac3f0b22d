"""Checks that messages wait for their prerequisites, and are cancelled only by a rule."""

from collections.abc import Iterator

from harness import Violation
from history import Event, History, Package


class Dependencies:
    """Is shown the journal's events in order."""

    def __init__(self, history: History) -> None:
        by_token = {token: package for package in history.packages for token in package.tokens}
        unknown = Package("", [], [])
        self.packages = {message.id: by_token.get(message.token, unknown) for message in history.stored}
        self.cancelled = {message.id for message in history.stored if message.state == "cancelled"}
        # Crashes can fail a message too. Only the operator's retry shows that.
        retried = {event.id for event in history.events if event.what == "retry"}
        self.failed = retried - {event.id for event in history.events if event.what == "reject"}
        self.succeeded: set[int] = set()
        self.relied_on: set[int] = set()  # A dependent has started, so these must be done for good.

    def follow(self, event: Event) -> Iterator[Violation]:
        if event.what == "ok":
            self.succeeded.add(event.id)
        elif event.what == "reject":
            self.failed.add(event.id)
        elif event.what == "start":
            if event.id in self.relied_on:
                yield Violation("after", f"{event} ran again after a dependent had started")
            package = self.packages[event.id]
            for prerequisite in package.after:
                if package.always and self.may_have_stopped(prerequisite):
                    continue
                self.relied_on.add(prerequisite)
                if prerequisite not in self.succeeded:
                    yield Violation("after", f"{event} started before {prerequisite} was done")

    def may_have_stopped(self, message: int) -> bool:
        """Whether it is cancelled, or it or something that it waits for has failed so far."""
        if message in self.cancelled or message in self.failed:
            return True
        return message in self.packages and any(map(self.may_have_stopped, self.packages[message].after))

    def check_cancellations(self) -> Iterator[Violation]:
        for message in sorted(self.cancelled):
            package = self.packages[message]
            lost_prerequisite = not package.always and not self.cancelled.isdisjoint(package.after)
            if not package.expires and not lost_prerequisite:
                yield Violation("lost", f"message {message} was cancelled for no reason")
