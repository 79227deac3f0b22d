"""Kills and stops a worker whose stream handler is so quick that its batches are claimed ahead."""

import json
import shlex
import signal
import sys
import time
from collections import Counter
from collections.abc import Iterator
from random import Random

from harness import Result, Sandbox, Settings, Violation, stop_worker, wait_until

KEYS = 1000
HANDLER = """
import json, os, sys
journal = os.open("rush", os.O_WRONLY | os.O_APPEND | os.O_CREAT)
holder, rest = os.environ["FAULTS_HOLDER"], b""
while chunk := os.read(0, 8192):
    *lines, rest = (rest + chunk).split(b"\\n")
    sent = [json.loads(line) for line in lines]
    os.write(journal, "".join(f"{holder} {one['id']} {one['attempt']} {one['key']}\\n" for one in sent).encode())
    os.write(1, "".join(f"ok {one['id']}\\n" for one in sent).encode())
"""


def check(journal: list[str], count: int, killed: set[str]) -> Iterator[Violation]:
    latest: dict[str, tuple[str, int, int]] = {}  # of each lane: the holder, the id and the attempt
    repeats: Counter[tuple[str, str]] = Counter()
    for line in journal:
        holder, message, attempt, key = line.split()
        now = holder, int(message), int(attempt)
        before = latest.get(key, ("", int(key) + 1 - KEYS, 0))
        if now[1] == before[1]:
            repeats[before[0], key] += 1
            if before[0] not in killed or repeats[before[0], key] > 1 or now[2] <= before[2]:
                yield Violation("repeat", f"{now} follows {before}")
        elif now[1] != before[1] + KEYS:
            yield Violation("order", f"{now} follows {before}")
        latest[key] = now
    if sorted(message for _, message, _ in latest.values()) != list(range(count - KEYS + 1, count + 1)):
        yield Violation("lost", "some lanes did not reach their end")


def rush(settings: Settings) -> Result:
    sandbox, random = Sandbox(settings.qlane, settings.scratch), Random(settings.seed)
    sandbox.run("queue", "add", "q", "--stream", shlex.join(["exec", sys.executable, "-IS", "-c", HANDLER]))
    rounds, count, killed, violations = 4 if settings.quick else 60, 0, set(), []
    journal = sandbox.dir / "rush"
    journal.touch()
    for number in range(rounds):
        while sandbox.rows("queue", "list")[0]["pending"] < (20 if settings.quick else 50) * KEYS:
            lines = (json.dumps({"key": str(index % KEYS), "payload": "x"}) for index in range(10 * KEYS))
            sandbox.run("enqueue", "-q", "q", "--from", "-", "--format", "jsonl", "--envelope", stdin="\n".join(lines))
            count += 10 * KEYS
        holder, goal = f"worker{number}", journal.stat().st_size + 80 * KEYS
        worker = sandbox.start_worker(holder)
        try:
            wait_until("it is at full speed", lambda goal=goal: journal.stat().st_size > goal)
            time.sleep(random.uniform(0, 0.03))
            if number % 2 == 0:
                killed.add(holder)
                worker.send_signal(signal.SIGKILL)
            else:
                violations += stop_worker(worker)
        finally:
            worker.kill()
            worker.wait()
    sandbox.run("run-workers", "--drain", "--quiet", holder="last")
    lines = journal.read_text().splitlines()
    violations += [*check(lines, count, killed), *sandbox.check_file()]
    measured = f"{len(killed)} kills and {rounds - len(killed)} stops over {count:,} messages"
    return Result(f"{measured}, with {len(lines) - count:,} repeats", violations)
