"""A producer of messages that wait for others, are debounced, expire or defer themselves.

Each workflow has lanes of its own, so only a failure among a message's prerequisites can let `--always` go early.
"""

import itertools
import json
import time
from collections.abc import Callable
from random import Random

from harness import Finished
from history import Package

EXIT_PREREQUISITE_CANCELLED = 4
BEHAVIOUR_WEIGHTS = {"ok": 60, "fail": 10, "reject": 15, "defer": 10, "slow": 5}


class Workflows:
    def __init__(self, queues: list[str], packages: list[Package], run_client: Callable[..., Finished]) -> None:
        self.queues = queues
        self.packages = packages
        self.run_client = run_client
        self.serials = itertools.count()
        self.turns = itertools.cycle([self.chain, self.debounce, self.fan_in, self.expire])

    def add_next(self, random: Random) -> None:
        next(self.turns)(random)

    def new_package(self, random: Random, size: int = 1) -> Package:
        names = [f"w{next(self.serials)}" for _ in range(size)]
        behaviours = random.choices(list(BEHAVIOUR_WEIGHTS), list(BEHAVIOUR_WEIGHTS.values()), k=size)
        tokens = [f"{name}.{behaviour}" for name, behaviour in zip(names, behaviours, strict=True)]
        return Package(random.choice(self.queues), names, tokens)

    def enqueue(self, random: Random, package: Package, *options: str) -> list[int]:
        """Returns no ids if the command was killed or refused."""
        args, stdin = package.as_jsonl()
        self.packages.append(package)
        allowed_exit = EXIT_PREREQUISITE_CANCELLED if package.after and not package.always else 0
        done = self.run_client("producer", random, [*args, *options], stdin, allowed_exit)
        package.refused = done.returncode == EXIT_PREREQUISITE_CANCELLED
        package.read_ids(done.stdout)
        return package.ids

    def follow(self, random: Random, ids: list[int], always: bool = False, as_package: bool = False) -> list[int]:
        if not ids:
            return []
        package = self.new_package(random)
        package.after, package.always = ids, always
        # A package's number is the id of its first member.
        options = ["--after-package", str(ids[0])] if as_package else ["--after", ",".join(map(str, ids))]
        if always:
            options.append("--always")
        return self.enqueue(random, package, *options)

    def chain(self, random: Random) -> None:
        # The delay lets the rest be stored before the first has run.
        first = self.enqueue(random, self.new_package(random, 2), "--delay", "200ms")
        self.follow(random, self.follow(random, first), always=True)

    def fan_in(self, random: Random) -> None:
        size = 4
        members = self.enqueue(random, self.new_package(random, size), "--delay", "100ms")
        if len(members) == size:
            self.follow(random, members, always=random.random() < 0.3, as_package=True)

    def expire(self, random: Random) -> None:
        """The first message either cannot start in time, or races its expiry."""
        first = self.new_package(random)
        first.expires = True
        delay = random.choice(["1h", "280ms"])
        ids = self.enqueue(random, first, "--delay", delay, "--expires", "300ms")
        self.follow(random, ids)
        self.follow(random, ids, always=True)
        behind = self.new_package(random)
        behind.queue, behind.keys = first.queue, first.keys
        self.enqueue(random, behind)

    def debounce(self, random: Random) -> None:
        """Only the latest request that got an id counts as that id's package, so only its payload may run."""
        first = self.new_package(random)
        key = first.keys[0]
        latest: dict[int, Package] = {}
        for _ in range(3):
            request = Package(first.queue, [key], self.new_package(random).tokens)
            args = ["enqueue", "-q", first.queue, "--key", key, "--dedup", key, "--debounce", "100ms", *request.tokens]
            # After a kill nobody would know which payload is the right one.
            request.read_ids(self.run_client("producer", random, args, killable=False).stdout)
            for message in request.ids or self.look_for(random, request):
                latest[message] = request
            time.sleep(random.uniform(0, 0.12))
        self.packages.extend(latest.values())

    def look_for(self, random: Random, request: Package) -> list[int]:
        """The id of a request that met an outage, if it was stored all the same."""
        args = ["message", "list", "-q", request.queue, "--key", request.keys[0], "-o", "jsonl"]
        while (done := self.run_client("producer", random, args, killable=False)).returncode != 0:
            pass
        return [row["id"] for row in map(json.loads, done.stdout.splitlines()) if row["payload"] in request.tokens]
