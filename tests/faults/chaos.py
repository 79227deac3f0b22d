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
from each_runs import EachRuns
from harness import KILLED, TIMEOUT, Result, Sandbox, Settings, Violation, stop_worker, wait_until
from history import History, Queue, note
from mail_server import MailServer
from receiver import LoopbackServer, Request
from traffic import Traffic

WORKERS = 3
MEAN_SECONDS_BETWEEN_KILLS = 0.18


class Workers:
    """The live workers, by their names in the journal."""

    def __init__(self, sandbox: Sandbox, hosts: list[Sandbox]) -> None:
        self.sandbox = sandbox
        self.hosts = hosts  # one for each worker
        self.host_of: dict[str, Sandbox] = {}
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self.serials = itertools.count(1)
        self.lock = threading.Lock()  # The loopback servers' threads read `processes`.
        self.violations: list[Violation] = []

    def pids(self) -> dict[str, int]:
        with self.lock:
            return {name: worker.pid for name, worker in self.processes.items()}

    def start_missing(self) -> None:
        with self.lock:
            for host in (Counter(self.hosts) - Counter(self.host_of[name] for name in self.processes)).elements():
                name = f"worker{next(self.serials)}"
                self.host_of[name] = host
                self.processes[name] = host.start_worker(name, "--threads", "6")

    def have_started(self) -> bool:
        """Whether each worker has registered in the file, or else has already exited."""
        registered = {row["pid"] for row in self.sandbox.rows("worker", "list")}
        return all(worker.pid in registered or worker.poll() is not None for worker in self.processes.values())

    def kill(self, name: str) -> None:
        note(self.sandbox, "died", name)
        worker = self.processes[name]
        worker.kill()
        if worker.wait() != KILLED:
            self.violations.append(Violation("exit", f"{name} ended by itself with status {worker.returncode}"))
        with self.lock:
            del self.processes[name]

    def stop(self) -> None:
        for worker in self.processes.values():
            worker.send_signal(signal.SIGCONT)
            self.violations += stop_worker(worker)


# Injects its faults into a running workload, and returns a summary of them.
Injector = Callable[[Workers, Traffic, Random], str]


def random_kills(count: int) -> Injector:
    """Seven in ten kills hit a worker, and the rest a producer or a pull consumer."""
    producer_kills = count // 4
    consumer_kills = count // 20
    client_kills = producer_kills + consumer_kills
    worker_kills = count - client_kills

    def inject(workers: Workers, traffic: Traffic, random: Random) -> str:
        targets = ["producer"] * producer_kills + ["consumer"] * consumer_kills + ["worker"] * worker_kills
        random.shuffle(targets)
        for target in targets:
            time.sleep(random.expovariate(1 / MEAN_SECONDS_BETWEEN_KILLS))
            if target != "worker":
                traffic.request_kill(target)
                continue
            workers.kill(random.choice(list(workers.processes)))
            # Sometimes no replacement starts, so that a running worker must recover the dead one's messages.
            if len(workers.processes) == 1 or random.random() < 0.7:
                workers.start_missing()
        workers.start_missing()
        wait_until("every requested kill has hit a client", lambda: len(traffic.killed) == client_kills)
        return f"{count} kills ({worker_kills} workers, {producer_kills} producers, {consumer_kills} pull consumers)"

    return inject


def random_freezes(count: int) -> Injector:
    """Every fifth freeze is longer than the two seconds in which a dead worker is replaced."""

    def inject(workers: Workers, traffic: Traffic, random: Random) -> str:
        for number in range(count):
            time.sleep(random.uniform(0.1, 0.5))
            frozen = random.sample(list(workers.processes.values()), random.choice([1, 1, 2]))
            for worker in frozen:
                worker.send_signal(signal.SIGSTOP)
            time.sleep(2.5 if number % 5 == 0 else random.uniform(0.01, 0.3))
            for worker in frozen:
                worker.send_signal(signal.SIGCONT)
        return f"{count} freezes of up to 2.5 s"

    return inject


def run_workload(settings: Settings, inject: Injector, stall_limit: float = TIMEOUT) -> Result:
    """Runs clients and workers under the faults, lets the queues empty, and checks the history."""
    sandbox = Sandbox(settings.qlane, settings.scratch)
    workers = Workers(sandbox, [sandbox] * WORKERS)
    with LoopbackServer(Request, sandbox.dir, workers.pids) as web, MailServer(sandbox.dir, workers.pids) as mail:
        sandbox.run("init")
        for key, value in {"smtp.host": "127.0.0.1", "smtp.port": str(mail.port), "smtp.tls": "none"}.items():
            sandbox.run("config", "set", key, value)
        queues = [
            Queue("exec", "exec"),
            Queue("commands", "commands", batch_of_one=True),
            Queue("stream", "stream"),
            Queue("batched", "stream", lane_batch=4),
            Queue("http", "http", target=f"http://127.0.0.1:{web.port}/"),
            Queue("mail", "email", target="faults@example.com"),
            Queue("pull", "pull"),
            Queue("files", "to-dir", target=str(sandbox.dir / "files")),
            Queue("relayed", "stream", batch_of_one=True),
            Queue("relay", "to-queue", target="relayed"),
            Queue("flow-exec", "exec", for_workflows=True),
            Queue("flow-stream", "stream", for_workflows=True),
        ]
        each = EachRuns(sandbox, settings.seed)

        def inject_beside_each(workers: Workers, traffic: Traffic, random: Random) -> str:
            with each:
                return inject(workers, traffic, random)

        injected, traffic = drive(workers, queues, settings.seed, inject_beside_each, stall_limit)
    measured, violations = judge(workers, queues, injected, traffic)
    return Result(f"{measured}; {each.kills} kills of `each` over {each.records} records", violations + each.violations)


def drive(
    workers: Workers, queues: list[Queue], seed: int, inject: Injector, stall_limit: float = TIMEOUT
) -> tuple[str, Traffic]:
    for queue in queues:
        queue.add_to(workers.sandbox)
    traffic = Traffic(workers.sandbox, workers.hosts, queues, seed)
    try:
        workers.start_missing()
        wait_until("the workers have started", workers.have_started)
        injected = inject(workers, traffic, Random(seed))
        wait_until("every queue has had a message", traffic.has_reached_every_queue)
        # A worker that is still starting has no handler for TERM yet, and would not exit 0.
        wait_until("the workers have started", workers.have_started)
        traffic.drain(stall_limit)
    finally:
        traffic.stop()
        workers.stop()
    return injected, traffic


def judge(workers: Workers, queues: list[Queue], injected: str, traffic: Traffic) -> Result:
    sandbox = workers.sandbox
    history = History.collect(sandbox, queues, traffic.packages)
    violations, repeats = checker.check(history)
    used = {message.queue for message in history.stored}
    violations += [Violation("idle", f"{queue.name} got no message") for queue in queues if queue.name not in used]
    events = Counter(event.what for event in history.events)
    dependents = sum(len(package.ids) for package in history.packages if package.after)
    mails = sum(message.queue == "mail" for message in history.stored)
    cancelled = sum(message.state == "cancelled" for message in history.stored)
    measured = (
        f"{injected}; {len(history.stored):,} messages, {events['fail'] + events['reject']} failed attempts, "
        f"{events['retry']} holds released, {repeats} repeats, "
        f"{mails} mails, {dependents} dependents, {events['defer']} deferrals, {cancelled} expired or cancelled in turn"
    )
    return Result(measured, violations + traffic.violations + workers.violations + sandbox.check_file())


def kills(settings: Settings) -> Result:
    return run_workload(settings, random_kills(60 if settings.quick else 500))


def freezes(settings: Settings) -> Result:
    return run_workload(settings, random_freezes(5 if settings.quick else 30))
