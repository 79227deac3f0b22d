"""The operations that the sweep breaks, and what must hold afterwards."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import checker
from history import History, Package, Queue, note
from rig import Violation
from sweep import Done, Scenario

DRAIN = ["run-workers", "--until-empty", "--quiet"]


class Enqueue(Scenario):
    """A package joins a lane and opens another. What it is told must be true."""

    lasting = True
    queue = Queue("q", "pull")

    def add(self, token: str) -> Package:
        return Package("q", ["a"], [token]).told(self.rig.run("enqueue", "-q", "q", "--key", "a", token))

    def prepare(self) -> None:
        self.queue.add_to(self.rig)
        self.before = self.add("before")
        self.package = Package("q", ["a", "b", "a"], ["one", "two", "three" * 1000])
        self.args, self.stdin = self.package.as_jsonl()

    def verify(self, done: Done) -> Iterator[Violation]:
        self.package.told(done.stdout).refused = done.returncode == 1 and "unknown whether" not in done.stderr
        if done.returncode == 0 and len(self.package.ids) != len(self.package.tokens):
            yield Violation("exit", f"it succeeded, but printed {done.stdout!r}")
        packages = [self.before, self.package, self.add("after")]
        yield from checker.check_intake(History.collect(self.rig, [self.queue], packages))


class Settle(Scenario):
    """A drain forwards messages, runs them and retries one. Only a kill may repeat any."""

    queues = [Queue("work", "stream", threads=1), Queue("relay", "to-queue", threads=1, target="work")]
    args = DRAIN

    def prepare(self) -> None:
        for queue in self.queues:
            queue.add_to(self.rig)
        self.package = Package("relay", ["a", "b", "a"], ["1.ok", "2.fail", "3.ok"])
        args, stdin = self.package.as_jsonl()
        self.package.told(self.rig.run(*args, stdin=stdin))

    def verify(self, done: Done) -> Iterator[Violation]:
        if done.returncode < 0:
            note(self.rig, "died", "traced")
        if done.returncode != 0:
            self.rig.run(*DRAIN, holder="next")
        yield from checker.check(History.collect(self.rig, self.queues, [self.package]))[0]


class Migration(Scenario):
    """The first command creates the file. Whatever it leaves, the next one must be able to use."""

    lasting = True
    args = ["queue", "add", "q", "--pull"]

    def prepare(self) -> None:
        """It starts from no file."""

    def verify(self, done: Done) -> Iterator[Violation]:
        if done.returncode != 0:
            self.rig.run(*self.args, "--if-not-exists")
        self.rig.run("enqueue", "-q", "q", "first")
        if (stored := [(row["id"], row["payload"]) for row in self.rig.rows("message", "list")]) != [(1, "first")]:
            yield Violation("lost", f"the new file holds {stored}")
        with closing(sqlite3.connect(self.rig.db)) as file:
            if (mode := file.execute("PRAGMA journal_mode").fetchone()[0]) != "wal":
                yield Violation("journal", f"the new file is in {mode} mode")


class Extract(Scenario):
    """A drain carries a create, an update and a delete from a source to a subscriber."""

    files = ("", "shop.db")
    args = DRAIN
    # Each order's operations, once `verify` has added the fourth.
    expected = {1: ["create", "update"], 2: ["create", "delete"], 3: ["create"], 4: ["create"]}

    def shop(self) -> "closing[sqlite3.Connection]":
        return closing(sqlite3.connect(self.rig.dir / "shop.db", timeout=30))

    def change(self, sql: str) -> None:
        with self.shop() as shop:
            shop.executescript(f"BEGIN; {sql}; COMMIT")

    def prepare(self) -> None:
        self.change(
            "CREATE TABLE orders (id INTEGER PRIMARY KEY, status TEXT);"
            "CREATE TABLE lines (id INTEGER PRIMARY KEY, order_id INT REFERENCES orders, qty INT)"
        )
        self.rig.run("queue", "add", "mirror", "--pull")
        self.rig.run("source", "add", "shop", str(self.rig.dir / "shop.db"))
        self.rig.run("object", "add", "order", "--source", "shop", "--table", "orders", "--child", "lines")
        self.rig.run("profile", "add", "whole", "--object", "order")
        self.rig.run("subscriber", "add", "copy", "--profile", "whole", "--to-queue", "mirror")
        self.change("INSERT INTO orders VALUES (1, 'new'), (2, 'new'); INSERT INTO lines VALUES (1, 1, 5)")
        self.rig.run(*DRAIN)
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

    def verify(self, done: Done) -> Iterator[Violation]:
        # A cursor that the fault left too far ahead would miss this.
        self.change("INSERT INTO orders VALUES (4, 'late')")
        self.rig.run(*DRAIN)
        rows = self.rig.rows("message", "list")
        for queue in ("subscriber.copy", "mirror"):
            changes = [json.loads(row["payload"]) for row in rows if row["queue"] == queue]
            seen = sorted(((c["key"]["id"], c["version"], c["op"]) for c in changes), key=lambda change: change[0])
            if seen != [(key, n, op) for key, ops in self.expected.items() for n, op in enumerate(ops, 1)]:
                yield Violation("versions", f"{queue} has {seen}")
            latest = {change["key"]["id"]: change["data"] for change in changes}
            if (mirror := {key: data for key, data in latest.items() if data is not None}) != self.source():
                yield Violation("mirror", f"{queue} adds up to {mirror}, not {self.source()}")
        with self.shop() as shop:
            if (verdict := shop.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
                yield Violation("source", verdict)
