"""Fills a Python peer's queue, empties it, and prints how many messages a second the emptying did."""

import sys
import time


def honker_seconds(path: str, count: int) -> float:
    import honker

    db = honker.open(path)
    queue = db.queue("q")
    with db.transaction() as tx:
        for _ in range(count):
            queue.enqueue("x" * 198, tx=tx)
    started, done = time.perf_counter(), 0
    while jobs := queue.claim_batch("worker", 100):
        done += queue.ack_batch([job.id for job in jobs], "worker")
    assert done == count
    return time.perf_counter() - started


def huey_seconds(path: str, count: int) -> float:
    from huey import SqliteHuey

    storage = SqliteHuey(filename=path).storage
    for _ in range(count):
        storage.enqueue(b"x" * 200)
    started = time.perf_counter()
    assert sum(1 for _ in iter(storage.dequeue, None)) == count
    return time.perf_counter() - started


peer, path, count = sys.argv[1:]
print(int(count) / {"honker": honker_seconds, "huey": huey_seconds}[peer](path, int(count)))
