"""The clients of a busy file: producers, consumers of the pull queue, and an operator."""

import itertools
import json
import signal
import subprocess
import threading
import time
from collections.abc import Callable
from random import Random

from handler import handle
from history import Package, Queue, note
from rig import Broken, Rig, Violation, script

KEYS = [f"k{number}" for number in range(5)]
FATES = {"ok": 90, "fail": 6, "reject": 2.5, "slow": 1.5}
BACKLOG = 30  # Producers pass by a queue with this many unfinished.
SETTLE = {"ok": ["ack"], "fail": ["fail"], "reject": ["fail", "--no-retry"]}


class Traffic:
    def __init__(self, rig: Rig, queues: list[Queue], seed: int) -> None:
        forwarded = {queue.target for queue in queues}
        self.rig = rig
        self.inlets = [queue for queue in queues if queue.name not in forwarded]
        self.packages: list[Package] = []
        self.violations: list[Violation] = []
        self.unfinished = {queue.name: 0 for queue in queues}
        self.serials = itertools.count()
        self.producing = True
        self.over = threading.Event()
        # The driver releases one of these for each client that it wants killed.
        self.warrants = {role: threading.Semaphore(0) for role in ("producer", "consumer")}
        self.killed: list[str] = []
        self.lifetime = 0.02
        self.producers = [self.start(self.produce, Random(f"{seed} producer {n}")) for n in range(2)]
        self.others = [self.start(self.consume, Random(f"{seed} consumer {n}")) for n in range(2)]
        self.others.append(self.start(self.operate, Random(f"{seed} operator")))

    def start(self, step: Callable[[Random], bool], random: Random) -> threading.Thread:
        def repeat() -> None:
            try:
                while not self.over.is_set() and step(random):
                    pass
            except Exception as error:
                self.violations.append(Violation("client", f"{step.__name__}: {error!r}"))

        thread = threading.Thread(target=repeat, daemon=True)
        thread.start()
        return thread

    def call(self, role: str, random: Random, args: list[str], stdin: str = "", also: int = 0) -> tuple[int, str]:
        """Runs a command, and kills it at a random point of its life if a kill is wanted."""
        pipe, rig = subprocess.PIPE, self.rig
        doomed = self.warrants[role].acquire(blocking=False)
        client = subprocess.Popen(rig.command(*args), stdin=pipe, stdout=pipe, stderr=pipe, text=True, cwd=rig.dir)
        began = time.monotonic()
        timer = threading.Timer(random.uniform(0, self.lifetime), client.kill)
        if doomed:
            timer.start()
        output, errors = client.communicate(stdin)
        timer.cancel()
        if doomed and client.returncode == -signal.SIGKILL:
            self.killed.append(role)
            return client.returncode, output
        if doomed:
            self.warrants[role].release()
        if client.returncode not in (0, also):
            raise Broken(f"`qlane {' '.join(args)}` exited {client.returncode}: {errors.strip()}")
        self.lifetime += (time.monotonic() - began - self.lifetime) / 10
        return client.returncode, output

    def produce(self, random: Random) -> bool:
        time.sleep(random.uniform(0, 0.06))
        queue = random.choice(self.inlets)
        if self.unfinished[queue.name] >= BACKLOG:
            return self.producing
        size = random.choice([1, 1, 4, 20 if queue.kind == "stream" else 8])
        fates = random.choices(list(FATES), list(FATES.values()), k=size)
        keys = [random.choice(KEYS)] * size if queue.kind == "commands" else random.choices(KEYS, k=size)
        package = Package(queue.name, keys, [f"{next(self.serials)}.{fate}" for fate in fates])
        args, stdin = package.as_jsonl()
        if queue.kind == "commands":
            args = ["submit", "-q", queue.name, "--key", keys[0], "--from", "-"]
            stdin = "\n".join(script("handler.py", "command", token) for token in package.tokens)
        elif size == 1:
            # Neither a priority nor a delay may change a lane's order.
            twist = random.choice([["--priority", "critical"], ["--priority", "high"], ["--delay", "200ms"], []])
            args, stdin = ["enqueue", "-q", queue.name, "--key", keys[0], *twist, package.tokens[0]], ""
        self.packages.append(package)
        package.told(self.call("producer", random, args, stdin)[1])
        self.unfinished[queue.name] += size
        return self.producing

    def consume(self, random: Random) -> bool:
        status, output = self.call("consumer", random, ["message", "take", "-q", "pull", "--lease", "3s"], also=6)
        if status != 0:
            time.sleep(0.1)
            return True
        taken = json.loads(output)
        receipt, directory = taken["receipt"], str(self.rig.dir)
        verdict = handle(directory, receipt, "pull", taken["key"], taken["id"], taken["attempts"], taken["payload"])
        status, _ = self.call("consumer", random, ["message", *SETTLE[verdict], receipt], also=4)
        if status != 0:
            note(self.rig, "lapsed" if status == 4 else "died", receipt)
        return True

    def operate(self, random: Random) -> bool:
        """Retries what has failed, late enough for a hold to be put to the test."""
        time.sleep(random.uniform(0.1, 0.4))
        if self.survey():
            failed = self.rig.run("message", "list", "--state", "failed", "-o", "ids").split()
            for message in failed:
                note(self.rig, "retry", "operator", int(message))
            self.rig.run("retry", *failed)
        if random.random() < 0.05:
            self.violations += self.rig.check_file()
        return True

    def survey(self) -> bool:
        """Counts each queue's unfinished messages, and returns whether any has failed."""
        rows = self.rig.rows("queue", "list")
        self.unfinished.update({row["name"]: row["pending"] + row["running"] + row["failed"] for row in rows})
        return any(row["failed"] for row in rows)

    def finish(self, patience: float) -> None:
        """Stops producing and killing, and waits until nothing is left or nothing moves."""
        self.producing = False
        self.warrants = {role: threading.Semaphore(0) for role in self.warrants}
        for thread in self.producers:
            thread.join()
        least, deadline = None, time.monotonic() + patience
        while least != 0 and time.monotonic() < deadline:
            time.sleep(0.2)
            self.survey()
            left = sum(self.unfinished.values())
            if least is None or left < least:
                least, deadline = left, time.monotonic() + patience
        self.over.set()
        for thread in self.others:
            thread.join()
