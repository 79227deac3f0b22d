"""Kills workers while an endpoint comes and goes, schedules' runs are under way, and jobs start workers on demand."""

import itertools
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random

from harness import Result, Sandbox, Settings, Violation, stop_worker, wait_until

KEYS = 8
# A script that a kill interrupts submits its steps again, so each start of it has a chain of its own.
SCRIPT = """
step() { "$FAULTS_QLANE" submit -q cron "$@"; }
note='sleep 0.03; echo "$QLANE_RUN $0" >>steps'
first=$(step -- sh -c "$note" "$$ 1") && second=$(step --after "$first" -- sh -c "$note" "$$ 2") &&
    step --after "$second" -- sh -c "$note" "$$ 3"
"""


class Endpoint(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Request)
        self.is_away = False
        self.accepted: list[int] = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request: object, client_address: object) -> None:
        """Its clients are killed."""


class Request(BaseHTTPRequestHandler):
    server: Endpoint

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["content-length"]))
        is_away = self.server.is_away
        if not is_away:
            self.server.accepted.append(int(body))
        self.send_response_only(503 if is_away else 204)
        self.end_headers()


def check_sequence(what: str, seen: list[int], wanted: range) -> Iterator[Violation]:
    """A kill may repeat a message, but only before the next one starts."""
    if [number for number, _ in itertools.groupby(seen)] != list(wanted):
        yield Violation("order", f"{what} ran as {seen}")


def check_finished_runs(sandbox: Sandbox) -> Iterator[Violation]:
    """The journal is read second, so it has all that a run had done when it was called done."""
    runs = sandbox.rows("schedule", "runs", "chain", "--limit", "10000")
    ended = {line.split()[0] for line in sandbox.lines("steps") if line.endswith(" 3")}
    for run in runs:
        if run["state"] not in ("running", "done") or (run["state"] == "done" and str(run["run"]) not in ended):
            yield Violation("run", f"{run} has not had its last step")


def kill_worker_on_demand(sandbox: Sandbox) -> int:
    pids = [row["pid"] for row in sandbox.rows("worker", "list") if row["queues"] == ["jobs"]]
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    return len(pids)


def unattended(settings: Settings) -> Result:
    sandbox, random, endpoint = Sandbox(settings.qlane, settings.scratch), Random(settings.seed), Endpoint()
    url = f"http://127.0.0.1:{endpoint.server_port}/"
    sandbox.run("queue", "add", "hook", "--http", url, "--max-threads", "2", "--retry-interval", "20ms")
    sandbox.run("queue", "set", "jobs", "--auto-start", "yes")
    sandbox.run("schedule", "add", "chain", "--every", "1000h", "--overlap", "allow", "--", "sh", "-c", SCRIPT)
    rounds, outages, demand_kills, violations = 12 if settings.quick else 200, 0, 0, []
    worker = sandbox.start_worker("", "-q", "hook", "-q", "cron")
    try:
        for number in range(rounds):
            if number % 3 == 0:
                endpoint.is_away = not endpoint.is_away
                outages += endpoint.is_away
            for key in range(KEYS):
                sandbox.run("enqueue", "-q", "hook", "--key", str(key), str(number * KEYS + key))
            sandbox.run("schedule", "run", "chain")
            job = sandbox.run("submit", "--key", "k", "--", "sh", "-c", f"sleep 0.05; echo {number} >>jobs").strip()
            time.sleep(random.uniform(0, 0.2))
            # A message that is alone at three crashes fails, so kills are kept apart.
            if number % 2 == 0:
                demand_kills += kill_worker_on_demand(sandbox)
                sandbox.run("wait", job)
                worker.kill()
                worker.wait()
                worker = sandbox.start_worker("", "-q", "hook", "-q", "cron")
            violations += check_finished_runs(sandbox)
        endpoint.is_away = False
        sandbox.run("queue", "wait", "hook", "cron", "jobs")
        sandbox.run("wait", "--schedule", "chain")
    finally:
        violations += stop_worker(worker)
        wait_until("the worker on demand has left", lambda: not sandbox.rows("worker", "list"))
        endpoint.shutdown()
    for key in range(KEYS):
        lane = [number for number in endpoint.accepted if number % KEYS == key]
        violations += check_sequence(f"lane {key}", lane, range(key, rounds * KEYS, KEYS))
    violations += check_sequence("the jobs", list(map(int, sandbox.lines("jobs"))), range(rounds))
    violations += [*check_finished_runs(sandbox), *sandbox.check_file()]
    kills = f"{(rounds + 1) // 2} kills of workers and {demand_kills} of workers on demand"
    return Result(f"{kills}, over {outages} outages, {rounds} runs and {rounds} jobs", violations)
