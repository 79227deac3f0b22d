"""The clients of a busy file: producers, consumers of the pull queue, and an operator."""

import itertools
import json
import subprocess
import threading
import time
from collections.abc import Callable
from random import Random
from subprocess import PIPE

from handler import handle
from harness import EXIT_TRY_AGAIN, KILLED, TIMEOUT, Aborted, Finished, Sandbox, Violation, script
from history import Package, Queue, note
from workflows import Workflows

KEYS = [f"k{number}" for number in range(5)]
# What a message's first attempt does (see handler.py), and how often.
BEHAVIOUR_WEIGHTS = {"ok": 90, "fail": 6, "reject": 2.5, "slow": 1.5}
MAX_BACKLOG = 30  # Producers skip a queue with this many unfinished messages.
LEASE_SECONDS = 3
SETTLE_VERBS = {"ok": ["ack"], "fail": ["fail"], "reject": ["fail", "--no-retry"]}
EXIT_LEASE_EXPIRED = 4
EXIT_NOTHING_TO_TAKE = 6


class Traffic:
    """Each client is a thread that repeats one step. They start at once, and run until `stop`."""

    def __init__(self, sandbox: Sandbox, hosts: list[Sandbox], queues: list[Queue], seed: int) -> None:
        forwarded_to = {queue.target for queue in queues}
        self.sandbox = sandbox
        self.hosts = hosts  # where producers and consumers run
        self.input_queues = [queue for queue in queues if queue.name not in forwarded_to and not queue.for_workflows]
        self.packages: list[Package] = []
        self.violations: list[Violation] = []
        self.backlogs = {queue.name: 0 for queue in queues}  # estimates, which only throttle the producers
        self.serials = itertools.count()
        self.draining = threading.Event()
        self.stopped = threading.Event()
        self.kill_requests = {role: threading.Semaphore(0) for role in ("producer", "consumer")}
        self.killed: list[str] = []  # the role of each command that a kill has hit
        self.mean_command_seconds = 0.02
        workflow_queues = [queue.name for queue in queues if queue.for_workflows]
        self.workflows = Workflows(workflow_queues, self.packages, self.run_client)
        self.producers = [self.start(self.produce, f"{seed} producer {n}", self.draining) for n in range(2)]
        self.producers.append(self.start(self.add_workflow, f"{seed} workflows", self.draining))
        self.consumers = [self.start(self.consume, f"{seed} consumer {n}", self.stopped) for n in range(2)]
        self.operator = self.start(self.operate, f"{seed} operator", self.stopped)

    def start(self, step: Callable[[Random], None], seed: str, until: threading.Event) -> threading.Thread:
        def repeat() -> None:
            random = Random(seed)
            try:
                while not until.is_set():
                    step(random)
            except Exception as error:
                self.violations.append(Violation("client", f"{step.__name__}: {error!r}"))

        thread = threading.Thread(target=repeat, daemon=True)
        thread.start()
        return thread

    def request_kill(self, role: str) -> None:
        """Has one of the next commands of a `producer` or a `consumer` killed."""
        self.kill_requests[role].release()

    def run_client(
        self, role: str, random: Random, args: list[str], stdin: str = "", allowed_exit: int = 0, killable: bool = True
    ) -> Finished:
        """Runs a command. If a kill has been requested, it is sent at a random point of the run."""
        command = random.choice(self.hosts).command(*args)
        should_kill = killable and self.kill_requests[role].acquire(blocking=False)
        client = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True, cwd=self.sandbox.dir)
        began = time.monotonic()
        timer = threading.Timer(random.uniform(0, self.mean_command_seconds), client.kill)
        if should_kill:
            timer.start()
        try:
            output, errors = client.communicate(stdin, timeout=TIMEOUT)
        finally:
            timer.cancel()
            client.kill()
        done = subprocess.CompletedProcess(command, client.returncode, output, errors)
        if should_kill and done.returncode == KILLED:
            self.killed.append(role)
            return done
        if should_kill:
            self.request_kill(role)  # The command ended before the signal, so a later one gets it.
        if self.sandbox.met_outage(done):
            time.sleep(0.2)
            return done
        if done.returncode not in (0, allowed_exit):
            raise Aborted(f"`qlane {' '.join(args)}` exited {done.returncode}: {errors.strip()}")
        # A command that waited for a partition to end says nothing of how long the next will take.
        took = min(time.monotonic() - began, 2 * self.mean_command_seconds)
        self.mean_command_seconds = 0.9 * self.mean_command_seconds + 0.1 * took
        return done

    def produce(self, random: Random) -> None:
        time.sleep(random.uniform(0, 0.06))
        queue = random.choice(self.input_queues)
        if self.backlogs[queue.name] >= MAX_BACKLOG:
            return
        size = random.choice([1, 1, 4, 20 if queue.kind == "stream" else 8])
        behaviours = random.choices(list(BEHAVIOUR_WEIGHTS), list(BEHAVIOUR_WEIGHTS.values()), k=size)
        # `submit` takes one key for all of its commands.
        keys = [random.choice(KEYS)] * size if queue.kind == "commands" else random.choices(KEYS, k=size)
        package = Package(queue.name, keys, [f"{next(self.serials)}.{behaviour}" for behaviour in behaviours])
        if queue.kind == "commands":
            args = ["submit", "-q", queue.name, "--key", keys[0], "--from", "-"]
            stdin = "\n".join(script("handler.py", "command", token) for token in package.tokens)
        elif size == 1:
            # Neither a priority nor a delay may change a lane's order.
            options = random.choice([["--priority", "critical"], ["--priority", "high"], ["--delay", "200ms"], []])
            args = ["enqueue", "-q", queue.name, "--key", keys[0], *options, package.tokens[0]]
            stdin = ""
        else:
            args, stdin = package.as_jsonl()
        self.packages.append(package)
        done = self.run_client("producer", random, args, stdin)
        package.read_ids(done.stdout)
        package.refused = done.returncode == EXIT_TRY_AGAIN
        self.backlogs[queue.name] += size

    def add_workflow(self, random: Random) -> None:
        time.sleep(random.uniform(0, 0.2))
        if all(self.backlogs[name] < MAX_BACKLOG for name in self.workflows.queues):
            self.workflows.add_next(random)

    def consume(self, random: Random) -> None:
        earliest_expiry = time.monotonic() + LEASE_SECONDS
        take = ["message", "take", "-q", "pull", "--lease", f"{LEASE_SECONDS}s"]
        done = self.run_client("consumer", random, take, allowed_exit=EXIT_NOTHING_TO_TAKE)
        if done.returncode != 0:
            time.sleep(0.1)
            return
        taken = json.loads(done.stdout)
        receipt = taken["receipt"]
        directory = str(self.sandbox.dir)
        outcome = handle(directory, receipt, "pull", taken["key"], taken["id"], taken["attempts"], taken["payload"])
        # If the lease may have expired during the attempt, the checker needs the exit code that says so.
        killable = time.monotonic() < earliest_expiry
        settle = ["message", *SETTLE_VERBS[outcome], receipt]
        done = self.run_client("consumer", random, settle, allowed_exit=EXIT_LEASE_EXPIRED, killable=killable)
        if done.returncode == EXIT_LEASE_EXPIRED or (done.returncode != 0 and not killable):
            note(self.sandbox, "expired", receipt)
        elif done.returncode != 0:
            note(self.sandbox, "abandoned", receipt)

    def operate(self, random: Random) -> None:
        """Retries what has failed, after a pause in which a broken hold would let later messages run."""
        time.sleep(random.uniform(0.1, 0.4))
        self.backlogs.update(self.count_unfinished())
        if failed := self.sandbox.run("message", "list", "--state", "failed", "-o", "ids").split():
            for message in failed:
                note(self.sandbox, "retry", "operator", int(message))
            # One whose commit is unknown cannot be repeated blindly. The next step finds what is still failed.
            done = self.sandbox.try_run("retry", *failed)
            if done.returncode != 0 and not self.sandbox.met_outage(done):
                raise Aborted(f"`qlane retry` exited {done.returncode}: {done.stderr.strip()}")
        if random.random() < 0.05:
            self.violations += self.sandbox.check_file()

    def count_unfinished(self) -> dict[str, int]:
        rows = self.sandbox.rows("queue", "list")
        return {row["name"]: row["pending"] + row["running"] + row["failed"] for row in rows}

    def has_reached_every_queue(self) -> bool:
        reached = {package.queue for package in self.packages if package.ids}
        return reached.issuperset([queue.name for queue in self.input_queues] + self.workflows.queues)

    def drain(self, stall_limit: float) -> None:
        """Stops the producers, and waits until the queues are empty or have not shrunk for `stall_limit` seconds."""
        self.draining.set()
        for thread in self.producers:
            thread.join()
        fewest = sum(self.count_unfinished().values())
        last_progress = time.monotonic()
        while fewest > 0 and time.monotonic() - last_progress < stall_limit:
            time.sleep(0.2)
            left = sum(self.count_unfinished().values())
            if left < fewest:
                fewest = left
                last_progress = time.monotonic()

    def stop(self) -> None:
        self.draining.set()
        self.stopped.set()
        for thread in [*self.producers, *self.consumers, self.operator]:
            thread.join()
