"""Several workers serve every kind of handler, while processes are killed or frozen at random."""

import itertools
import signal
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Callable
from random import Random

import checker
from history import History, Queue, note
from receiver import Receiver
from rig import Plan, Result, Rig, Violation, stop_worker
from traffic import Traffic

WORKERS = 3


class Fleet:
    """The live workers, by their names in the journal."""

    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.workers: dict[str, subprocess.Popen[bytes]] = {}
        self.serials = itertools.count(1)
        self.lock = threading.Lock()
        self.violations: list[Violation] = []

    def pids(self) -> dict[str, int]:
        with self.lock:
            return {name: worker.pid for name, worker in self.workers.items()}

    def fill(self) -> None:
        with self.lock:
            while len(self.workers) < WORKERS:
                name = f"worker{next(self.serials)}"
                self.workers[name] = self.rig.start_worker(name, "--threads", "6")

    def kill(self, name: str) -> None:
        note(self.rig, "died", name)
        worker = self.workers[name]
        worker.kill()
        if worker.wait() != -signal.SIGKILL:
            self.violations.append(Violation("exit", f"{name} ended by itself with status {worker.returncode}"))
        with self.lock:
            del self.workers[name]

    def stop(self) -> None:
        for worker in self.workers.values():
            worker.send_signal(signal.SIGCONT)
            self.violations += stop_worker(worker)


Fault = Callable[[Fleet, Traffic, Random], str]


def killing(count: int) -> Fault:
    """Seven in ten kills hit a worker. Only a signal that found its process alive is counted."""

    def inflict(fleet: Fleet, traffic: Traffic, random: Random) -> str:
        victims = ["producer"] * (count // 4) + ["consumer"] * (count // 20)
        clients = len(victims)
        victims += ["worker"] * (count - clients)
        random.shuffle(victims)
        for victim in victims:
            time.sleep(random.expovariate(1 / 0.18))
            if victim != "worker":
                traffic.warrants[victim].release()
                continue
            fleet.kill(random.choice(list(fleet.workers)))
            # Now and then the survivors must recover its messages, and not its successor.
            if len(fleet.workers) == 1 or random.random() < 0.7:
                fleet.fill()
        fleet.fill()
        deadline = time.monotonic() + 20
        while len(traffic.killed) < clients and time.monotonic() < deadline:
            time.sleep(0.05)
        killed = Counter(traffic.killed)
        return (
            f"{count - clients + killed.total()} kills ({count - clients} workers, "
            f"{killed['producer']} producers, {killed['consumer']} pull consumers)"
        )

    return inflict


def freezing(count: int) -> Fault:
    """Every fifth freeze is longer than the two seconds in which a dead worker is replaced."""

    def inflict(fleet: Fleet, traffic: Traffic, random: Random) -> str:
        for number in range(count):
            time.sleep(random.uniform(0.1, 0.5))
            frozen = random.sample(list(fleet.workers.values()), random.choice([1, 1, 2]))
            for worker in frozen:
                worker.send_signal(signal.SIGSTOP)
            time.sleep(2.5 if number % 5 == 0 else random.uniform(0.01, 0.3))
            for worker in frozen:
                worker.send_signal(signal.SIGCONT)
        return f"{count} freezes of up to 2.5 s"

    return inflict


def endure(plan: Plan, fault: Fault, patience: float = 30) -> Result:
    rig = Rig(plan.qlane, plan.scratch)
    fleet = Fleet(rig)
    with Receiver(rig.dir, fleet.pids) as receiver:
        queues = [
            Queue("exec", "exec"),
            Queue("commands", "commands", single=True),
            Queue("stream", "stream"),
            Queue("batched", "stream", lane_batch=4),
            Queue("http", "http", target=receiver.url),
            Queue("pull", "pull"),
            Queue("files", "to-dir", target=str(rig.dir / "files")),
            Queue("relayed", "stream", single=True),
            Queue("relay", "to-queue", target="relayed"),
        ]
        for queue in queues:
            queue.add_to(rig)
        traffic = Traffic(rig, queues, plan.seed)
        try:
            fleet.fill()
            inflicted = fault(fleet, traffic, Random(plan.seed))
            traffic.finish(patience)
        finally:
            traffic.over.set()
            fleet.stop()
            receiver.shutdown()
    history = History.collect(rig, queues, traffic.packages)
    violations, repeats = checker.check(history)
    used = {message.queue for message in history.stored}
    violations += [Violation("idle", f"{queue.name} got no message") for queue in queues if queue.name not in used]
    events = Counter(event.what for event in history.events)
    measured = (
        f"{inflicted}; {len(history.stored):,} messages, {events['fail'] + events['reject']} failed attempts, "
        f"{events['retry']} holds released, {repeats} repeats"
    )
    return Result(measured, violations + traffic.violations + fleet.violations + rig.check_file())


def kills(plan: Plan) -> Result:
    return endure(plan, killing(60 if plan.quick else 500))


def freezes(plan: Plan) -> Result:
    return endure(plan, freezing(5 if plan.quick else 30))
