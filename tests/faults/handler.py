"""The recording handler: `handler.py exec`, `command TOKEN`, `record TOKEN` (for `each`) or `stream`.

A payload is a token such as `17.fail`. Its ending says what the first attempt does: `ok`, `fail`
(ask for a retry), `reject` (fail for good), `defer` (ask to run later) or `slow` (outlive a killed worker).
Later attempts succeed.

It starts once for each message, so it imports little.
"""

import fcntl
import os
import sys
import time

EXIT_CODES = {"ok": 0, "fail": 1, "reject": 65, "defer": 1}
DEFERRAL = "100ms"
SLOW_SECONDS = 0.8


def record(directory: str, *words: object) -> None:
    """Appends a line in one write, so the journal's order is the order of events across processes."""
    journal = os.open(f"{directory}/journal", os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
    try:
        os.write(journal, (" ".join(map(str, words)) + "\n").encode())
    finally:
        os.close(journal)


def is_first_deferral(directory: str, message: int) -> bool:
    """A deferral spends no attempt, so a marker has to tell the next run from the first."""
    try:
        os.mkdir(f"{directory}/{message}.deferred")
    except FileExistsError:
        return False
    return True


def handle(directory: str, holder: str, queue: str, key: str, message: int, attempt: int, token: str) -> str:
    """Records one attempt, and returns its outcome."""
    about = (holder, message, attempt, queue, key, token or "(empty)")
    behaviour = token.rpartition(".")[2] if attempt == 1 else "ok"
    if behaviour == "defer" and not is_first_deferral(directory, message):
        behaviour = "ok"
    outcome = behaviour if behaviour in EXIT_CODES else "ok"
    with open(f"{directory}/{queue}.{key}.lock", "wb") as lane:
        # The lock detects an overlap even with an attempt that is killed before it records its end.
        try:
            fcntl.flock(lane, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            record(directory, "busy", *about)
        record(directory, "start", *about)
        time.sleep(SLOW_SECONDS if behaviour == "slow" else 0.002)
        record(directory, outcome, *about)
    return outcome


def stream(directory: str, holder: str) -> None:
    import json
    from contextlib import suppress

    for line in sys.stdin:
        if not line.endswith("\n"):
            return  # The worker died in the middle of the line.
        sent = json.loads(line)
        outcome = handle(directory, holder, sent["queue"], sent["key"], sent["id"], sent["attempt"], sent["payload"])
        detail = DEFERRAL if outcome == "defer" else "as planned"
        # An orphan that goes on through its buffered input is the hardest case for recovery.
        with suppress(BrokenPipeError):
            os.write(1, f"{outcome} {sent['id']} {detail}\n".encode())


def main(mode: str, token: str = "") -> int:
    env = os.environ
    directory, holder = env["FAULTS_DIR"], env["FAULTS_HOLDER"]
    if mode == "stream":
        stream(directory, holder)
        return 0
    payload = sys.stdin.read() if mode == "exec" else token
    # A record of `each` gets a new id in every run, so its token is its lane.
    key = token if mode == "record" else env["QLANE_KEY"]
    message, attempt = int(env["QLANE_ID"]), int(env["QLANE_ATTEMPT"])
    outcome = handle(directory, holder, env["QLANE_QUEUE"], key, message, attempt, payload)
    if outcome == "defer":
        os.spawnl(os.P_WAIT, env["FAULTS_QLANE"], "qlane", "message", "defer", str(message), DEFERRAL)
    return EXIT_CODES[outcome]


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
