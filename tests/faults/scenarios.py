"""The operations that the sweep breaks, and what must hold afterwards."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import checker
from harness import TIMEOUT, Finished, Violation
from history import History, Package, Queue, note
from sweep import Scenario

DRAIN = ("run-workers", "--until-empty", "--quiet")


class Enqueue(Scenario):
    """A package adds to one lane and starts another. What the command reports must match what is stored."""

    persistent_faults = True
    queue = Queue("q", "pull")

    def add(self, token: str) -> Package:
        package = Package("q", ["a"], [token])
        package.read_ids(self.sandbox.run("enqueue", "-q", "q", "--key", "a", token))
        return package

    def prepare(self) -> None:
        self.queue.add_to(self.sandbox)
        self.before = self.add("before")
        self.package = Package("q", ["a", "b", "a"], ["one", "two", "three" * 1000])
        self.args, self.stdin = self.package.as_jsonl()

    def verify(self, done: Finished) -> Iterator[Violation]:
        self.package.read_ids(done.stdout)
        self.package.refused = done.returncode == 1 and "unknown whether" not in done.stderr
        if done.returncode == 0 and len(self.package.ids) != len(self.package.tokens):
            yield Violation("exit", f"it succeeded, but printed {done.stdout!r}")
        packages = [self.before, self.package, self.add("after")]
        yield from checker.check_intake(History.collect(self.sandbox, [self.queue], packages))


class Settle(Scenario):
    """A drain forwards messages, runs them and retries one. Only a kill may repeat any."""

    queues = (Queue("work", "stream", threads=1), Queue("relay", "to-queue", threads=1, target="work"))
    args = DRAIN

    def prepare(self) -> None:
        for queue in self.queues:
            queue.add_to(self.sandbox)
        self.package = Package("relay", ["a", "b", "a"], ["1.ok", "2.fail", "3.ok"])
        args, stdin = self.package.as_jsonl()
        self.package.read_ids(self.sandbox.run(*args, stdin=stdin))

    def verify(self, done: Finished) -> Iterator[Violation]:
        if done.returncode < 0:
            note(self.sandbox, "died", "traced")
        if done.returncode != 0:
            self.sandbox.run(*DRAIN, holder="next")
        violations, _repeats = checker.check(History.collect(self.sandbox, self.queues, [self.package]))
        yield from violations


class Migration(Scenario):
    """The first command creates the file. Whatever it leaves, the next one must be able to use."""

    persistent_faults = True
    args = ("queue", "add", "q", "--pull")

    def prepare(self) -> None:
        """It starts from no file."""

    def verify(self, done: Finished) -> Iterator[Violation]:
        if done.returncode != 0:
            self.sandbox.run(*self.args, "--if-not-exists")
        self.sandbox.run("enqueue", "-q", "q", "first")
        stored = [(row["id"], row["payload"]) for row in self.sandbox.rows("message", "list")]
        if stored != [(1, "first")]:
            yield Violation("lost", f"the new file holds {stored}")
        with closing(sqlite3.connect(self.sandbox.db)) as file:
            (mode,) = file.execute("PRAGMA journal_mode").fetchone()
            if mode != "wal":
                yield Violation("journal", f"the new file is in {mode} mode")


class Extract(Scenario):
    """A drain carries a create, an update and a delete from a source to a subscriber."""

    files = ("", "shop.db")
    args = DRAIN
    # Order, version and operation, once `verify` has added the fourth order.
    expected = (
        (1, 1, "create"),
        (1, 2, "update"),
        (2, 1, "create"),
        (2, 2, "delete"),
        (3, 1, "create"),
        (4, 1, "create"),
    )

    def shop(self) -> "closing[sqlite3.Connection]":
        return closing(sqlite3.connect(self.sandbox.dir / "shop.db", timeout=TIMEOUT))

    def change(self, sql: str) -> None:
        with self.shop() as shop:
            shop.executescript(f"BEGIN; {sql}; COMMIT")

    def prepare(self) -> None:
        self.change(
            "CREATE TABLE orders (id INTEGER PRIMARY KEY, status TEXT);"
            "CREATE TABLE lines (id INTEGER PRIMARY KEY, order_id INT REFERENCES orders, qty INT)"
        )
        self.sandbox.run("queue", "add", "mirror", "--pull")
        self.sandbox.run("source", "add", "shop", str(self.sandbox.dir / "shop.db"), "--capture", "triggers")
        self.sandbox.run("object", "add", "order", "--source", "shop", "--table", "orders", "--child", "lines")
        self.sandbox.run("profile", "add", "whole", "--object", "order")
        self.sandbox.run("subscriber", "add", "copy", "--profile", "whole", "--to-queue", "mirror")
        self.change("INSERT INTO orders VALUES (1, 'new'), (2, 'new'); INSERT INTO lines VALUES (1, 1, 5)")
        self.sandbox.run(*DRAIN)
        self.change(
            "UPDATE lines SET qty = 6; DELETE FROM orders WHERE id = 2;"
            "INSERT INTO orders VALUES (3, 'paid'); INSERT INTO lines VALUES (2, 3, 1), (3, 3, 2)"
        )

    def source(self) -> dict[int, Any]:
        with self.shop() as shop:
            shop.row_factory = sqlite3.Row
            orders = {row["id"]: dict(row, lines=[]) for row in shop.execute("SELECT * FROM orders")}
            for line in shop.execute("SELECT * FROM lines ORDER BY id"):
                orders[line["order_id"]]["lines"].append(dict(line))
        return orders

    def verify(self, done: Finished) -> Iterator[Violation]:
        # A cursor that the fault left too far ahead would miss this.
        self.change("INSERT INTO orders VALUES (4, 'late')")
        self.sandbox.run(*DRAIN)
        rows = self.sandbox.rows("message", "list")
        for queue in ("subscriber.copy", "mirror"):
            changes = [json.loads(row["payload"]) for row in rows if row["queue"] == queue]
            seen = [(change["key"]["id"], change["version"], change["op"]) for change in changes]
            # The sort is stable, so the changes to one order stay as they arrived.
            seen.sort(key=lambda change: change[0])
            if tuple(seen) != self.expected:
                yield Violation("versions", f"{queue} has {seen}")
            latest = {change["key"]["id"]: change["data"] for change in changes}
            mirror = {key: data for key, data in latest.items() if data is not None}
            if mirror != self.source():
                yield Violation("mirror", f"{queue} adds up to {mirror}, not {self.source()}")
        with self.shop() as shop:
            (integrity,) = shop.execute("PRAGMA integrity_check").fetchone()
            if integrity != "ok":
                yield Violation("source", integrity)
