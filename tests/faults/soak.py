"""Sends millions of messages through one worker, whose use of the machine must level off."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from rig import Broken, Plan, Result, Rig, Violation, script, stop_worker

PACKAGE = 5_000
BACKLOG = 10_000  # The producer waits while more are unfinished.
MIB = 1 << 20


class Gauge(NamedTuple):
    name: str
    unit: str
    slack: float


# The second half's peak may pass the first half's by this factor, plus the gauge's slack. What
# grows with the number of messages doubles.
GROWTH = 1.25
GAUGES = [Gauge("memory", " MiB", 2), Gauge("descriptors", "", 0), Gauge("WAL", " MiB", 4), Gauge("file", " MiB", 4)]


def read_gauges(rig: Rig, pid: int) -> list[float]:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    wal = Path(f"{rig.db}-wal")
    return [
        pages * os.sysconf("SC_PAGE_SIZE") / MIB,
        len(os.listdir(f"/proc/{pid}/fd")),
        wal.stat().st_size / MIB if wal.exists() else 0,
        rig.db.stat().st_size / MIB,
    ]


class Tally:
    """Follows what the handlers have counted."""

    def __init__(self, path: Path) -> None:
        path.touch()
        self.path, self.offset, self.count, self.sum = path, 0, 0, 0

    def await_count(self, wanted: int) -> None:
        deadline = time.monotonic() + 60
        while True:
            with self.path.open("rb") as file:
                file.seek(self.offset)
                for line in file.read().split(b"\n")[:-1]:
                    count, total = map(int, line.split())
                    self.offset += len(line) + 1
                    self.count += count
                    self.sum += total
            if self.count >= wanted:
                return
            if time.monotonic() > deadline:
                raise Broken(f"the worker stalled at {self.count} messages")
            time.sleep(0.01)


def produce(rig: Rig, total: int, tally: Tally) -> int:
    """Returns the sum of the printed ids, once all are handled."""
    ids = 0
    for sent in range(0, total, PACKAGE):
        # Keys come and go, so that whatever is kept for each would show.
        lines = (f'{{"user":{sent + n % 1000},"n":{n},"note":"{"x" * 64}"}}\n' for n in range(PACKAGE))
        package = "".join(lines)
        tally.await_count(sent - BACKLOG)
        ids += sum(map(int, rig.run("enqueue", "-q", "soak", "--from", "-", "--format", "jsonl", stdin=package).split()))
    tally.await_count(total)
    return ids


def soak(plan: Plan) -> Result:
    total, keep = (200_000, "200ms") if plan.quick else (5_000_000, "1s")
    rig = Rig(plan.qlane, plan.scratch)
    settings = ["--partition-by", "user", "--max-threads", "2", "--keep", keep]
    rig.run("queue", "add", "soak", "--stream", script("counter.py"), *settings)
    tally, began = Tally(rig.dir / "tally"), time.monotonic()
    halves: tuple[list[list[float]], ...] = ([], [])
    worker = rig.start_worker("soak")
    try:
        with ThreadPoolExecutor(1) as pool:
            producer = pool.submit(produce, rig, total, tally)
            while not producer.done():
                halves[tally.count * 2 >= total].append(read_gauges(rig, worker.pid))
                time.sleep(0.05)
            printed = producer.result()
        rate = total / (time.monotonic() - began)
    finally:
        violations = stop_worker(worker)
    tally.await_count(total)
    if (tally.count, tally.sum) != (total, printed):
        violations.append(Violation("repeat", f"the {tally.count} ids handled are not the {total} printed"))
    peaks = []
    for index, gauge in enumerate(GAUGES):
        first, second = (max(sample[index] for sample in half) for half in halves)
        peaks.append(f"{gauge.name} {round(first, 1):g}/{round(second, 1):g}{gauge.unit}")
        if second > first * GROWTH + gauge.slack:
            violations.append(Violation("growth", peaks[-1]))
    measured = f"{total:,} messages at {rate:,.0f}/s; peaks of the first/second half: {', '.join(peaks)}"
    return Result(measured, violations + rig.check_file())
