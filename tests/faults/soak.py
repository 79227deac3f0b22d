"""Sends millions of messages through one worker, whose memory, descriptors and files must level off."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from harness import Result, Sandbox, Settings, Violation, script, stop_worker, wait_until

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


def read_gauges(sandbox: Sandbox, pid: int) -> list[float]:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    wal = Path(f"{sandbox.db}-wal")
    return [
        pages * os.sysconf("SC_PAGE_SIZE") / MIB,
        len(os.listdir(f"/proc/{pid}/fd")),
        wal.stat().st_size / MIB if wal.exists() else 0,
        sandbox.db.stat().st_size / MIB,
    ]


class Handled:
    """How many ids the handlers have seen, and their sum, from the file that counter.py appends to."""

    def __init__(self, path: Path) -> None:
        path.touch()
        self.path = path
        self.offset = 0
        self.count = 0
        self.id_sum = 0

    def read_count(self) -> int:
        with self.path.open("rb") as file:
            file.seek(self.offset)
            for line in file:
                if not line.endswith(b"\n"):
                    break
                count, id_sum = map(int, line.split())
                self.offset += len(line)
                self.count += count
                self.id_sum += id_sum
        return self.count

    def wait_for(self, count: int) -> None:
        wait_until(f"{count} messages are handled", lambda: self.read_count() >= count)


def produce(sandbox: Sandbox, total: int, handled: Handled) -> int:
    """Returns the sum of the printed ids, once all are handled."""
    id_sum = 0
    for sent in range(0, total, PACKAGE):
        # Each package has new keys, so that a leak for each key would show.
        package = "".join(f'{{"user":{sent + n % 1000},"n":{n},"note":"{"x" * 64}"}}\n' for n in range(PACKAGE))
        handled.wait_for(sent - BACKLOG)
        printed = sandbox.run("enqueue", "-q", "soak", "--from", "-", "--format", "jsonl", stdin=package)
        id_sum += sum(map(int, printed.split()))
    handled.wait_for(total)
    return id_sum


def soak(settings: Settings) -> Result:
    total, keep = (200_000, "200ms") if settings.quick else (5_000_000, "1s")
    sandbox = Sandbox(settings.qlane, settings.scratch)
    options = ["--partition-by", "user", "--max-threads", "2", "--keep", keep]
    sandbox.run("queue", "add", "soak", "--stream", script("counter.py"), *options)
    handled = Handled(sandbox.dir / "counts")
    began = time.monotonic()
    first_half: list[list[float]] = []
    second_half: list[list[float]] = []
    worker = sandbox.start_worker("soak")
    try:
        with ThreadPoolExecutor(1) as pool:
            producer = pool.submit(produce, sandbox, total, handled)
            while not producer.done():
                samples = first_half if handled.count < total / 2 else second_half
                samples.append(read_gauges(sandbox, worker.pid))
                time.sleep(0.05)
            printed = producer.result()
        rate = total / (time.monotonic() - began)
    finally:
        violations = stop_worker(worker)
    if (handled.read_count(), handled.id_sum) != (total, printed):
        violations.append(Violation("repeat", f"the {handled.count} ids handled are not the {total} printed"))
    peaks = []
    for index, gauge in enumerate(GAUGES):
        first = max(sample[index] for sample in first_half)
        second = max(sample[index] for sample in second_half)
        peaks.append(f"{gauge.name} {round(first, 1):g}/{round(second, 1):g}{gauge.unit}")
        if second > first * GROWTH + gauge.slack:
            violations.append(Violation("growth", peaks[-1]))
    measured = f"{total:,} messages at {rate:,.0f}/s; peaks of the first/second half: {', '.join(peaks)}"
    return Result(measured, violations + sandbox.check_file())
