"""Tests the checker itself on small made-up histories, each of which breaks one rule or none."""

import checker
from each_runs import check_series
from harness import Result, Settings, Violation
from history import Event, History, Package, Queue, Stored

# The rule that must be reported (or none), the lane batch, and the journal.
# A step is WHAT:HOLDER:ID[:ATTEMPT]. `ran` is a start and its ok. Messages 1 to 3 share a lane.
JOURNALS = [
    ("", 1, "ran:a:1 ran:a:2 ran:a:3"),
    ("", 1, "start:a:1 fail:a:1 start:a:1 reject:a:1 retry:x:1 ran:a:1 ran:a:2 died:a:0 ran:b:2 ran:b:3"),
    ("", 2, "ran:a:1 ran:a:2 died:a:0 ran:b:1 ran:b:2 ran:b:3"),
    ("", 1, "ran:a:1 ran:b:1 abandoned:a:0 ran:b:2 ran:b:3"),
    ("", 1, "start:a:1 defer:a:1 ran:a:1 ran:a:2 ran:a:3"),
    ("", 1, "start:a:1 cut-off:a:0 ran:b:1 ran:a:2 cut-off:a:0 ran:b:2 ran:b:3"),
    ("repeat", 1, "start:a:1 cut-off:a:0 ran:b:1 ran:a:2 ran:b:2 ran:b:3"),
    ("overlap", 1, "start:a:1 cut-off:a:0 start:b:1 ok:a:1 ok:b:1 ran:b:2 ran:b:3"),
    ("order", 1, "start:a:1 defer:a:1 ran:a:2 ran:a:3"),
    ("defer", 1, "start:a:1 defer:a:1 ran:a:1:2 ran:a:2 ran:a:3"),
    ("lost", 1, "ran:a:1 ran:a:2"),
    ("invented", 1, "ran:a:1 ran:a:2 ran:a:3 ran:a:4"),
    ("order", 1, "ran:a:1 ran:a:3 ran:a:2"),
    ("order", 1, "ran:a:1 ran:a:2 died:a:0 ran:b:1 ran:b:2 ran:b:3"),
    ("overlap", 1, "start:a:1 died:a:0 start:b:1 ok:a:1 ok:b:1 ran:b:2 ran:b:3"),
    ("overlap", 1, "start:a:1 died:a:0 busy:b:1 ran:b:1 ran:b:2 ran:b:3"),
    ("hold", 1, "start:a:1 reject:a:1 ran:a:2 ran:a:3"),
    ("hold", 1, "start:a:1 reject:a:1 ran:a:1 ran:a:2 ran:a:3"),
    ("repeat", 1, "ran:a:1 ran:b:1 ran:a:2 ran:a:3"),
    ("repeat", 2, "ran:a:1 ran:a:2 ran:a:3 died:a:0 ran:b:2 ran:b:1 ran:b:2 ran:b:3"),
]
# The rule, then the tokens of each package and the ids printed for it. The file holds t1 to t3.
INTAKES: list[tuple[str, list[tuple[str, list[int]]]]] = [
    ("", [("t1 t2 t3", [1]), ("t4", [])]),
    ("lost", [("t1 t2 t3", [1, 2, 3]), ("t4", [4])]),
    ("lost", [("t1 t2", [1, 2]), ("debounced", [3])]),
    ("torn", [("t1 t2 t3 t4", [])]),
    ("invented", [("t1 t2", [1, 2])]),
    ("reused", [("t0", [1]), ("t1 t2 t3", [1, 2, 3])]),
]
# The rule, the options, the messages that end as cancelled, and the journal.
# Each message has its own lane, and waits for the one before. 1 may have `expires`, and 3 `always`.
CHAINS: list[tuple[str, str, list[int], str]] = [
    ("", "", [], "ran:a:1 ran:a:2 ran:a:3"),
    ("", "always", [], "start:a:1 reject:a:1 ran:a:3 retry:x:1 ran:a:1 ran:a:2"),
    ("", "expires always", [1, 2], "ran:a:3"),
    ("after", "", [], "start:a:1 ran:a:2 ok:a:1 ran:a:3"),
    ("after", "", [], "ran:a:1 ran:b:2 died:a:0 ran:b:1 ran:b:3"),
    ("after", "", [], "start:a:1 reject:a:1 ran:a:3 retry:x:1 ran:a:1 ran:a:2"),
    ("after", "always", [], "start:a:1 fail:a:1 ran:a:3 ran:a:1 ran:a:2"),
    ("after", "expires", [1], "ran:a:2 ran:a:3"),
    ("lost", "", [3], "ran:a:1 ran:a:2"),
    ("lost", "expires always", [1, 2, 3], ""),
    ("cancelled", "expires", [1, 2, 3], "start:a:1"),
]
# The rule, and the journal of a series of `each` whose one record is t1.
SERIES = [
    ("", "start:a:1 ran:b:1 done:x:1"),
    ("", "ran:a:1 ran:b:1 done:x:1"),
    ("repeat", "ran:a:1 done:x:1 ran:b:1"),
    ("repeat", "ran:a:1 ran:a:1 done:x:1"),
    ("overlap", "start:a:1 busy:b:1 ran:b:1 done:x:1"),
    ("lost", "start:a:1 done:x:1"),
    ("stuck", "ran:a:1"),
]
VALID_JOURNAL = "ran:a:1 ran:a:2 ran:a:3"
VALID_ENQUEUES = [("t1 t2 t3", [1, 2, 3])]


def make_history(lane_batch: int, steps: str, enqueues: list[tuple[str, list[int]]]) -> History:
    events = []
    for step in steps.split():
        what, holder, message, *rest = step.split(":")
        attempt = int(rest[0]) if rest else 1
        words = ["start", "ok"] if what == "ran" else [what]
        for word in words:
            events.append(Event(word, holder, int(message), attempt, "q", "k", f"t{message}"))
    packages = [Package("q", ["k"] * len(tokens.split()), tokens.split(), ids) for tokens, ids in enqueues]
    stored = [Stored(message, "q", "k", f"t{message}", "done") for message in (1, 2, 3)]
    return History({"q": Queue("q", "stream", lane_batch=lane_batch)}, packages, events, stored)


def make_chain(options: str, cancelled: list[int], steps: str) -> History:
    history = make_history(1, steps, [])
    history.events = [event._replace(key=f"k{event.id}") for event in history.events]
    history.stored = [Stored(n, "q", f"k{n}", f"t{n}", "cancelled" if n in cancelled else "done") for n in (1, 2, 3)]
    history.packages = [
        Package("q", ["k1"], ["t1"], [1], expires="expires" in options),
        Package("q", ["k2"], ["t2"], [2], after=[1]),
        Package("q", ["k3"], ["t3"], [3], after=[2], always="always" in options),
    ]
    return history


def checker_cases(_: Settings) -> Result:
    cases = [(rule, make_history(lane_batch, steps, VALID_ENQUEUES)) for rule, lane_batch, steps in JOURNALS]
    cases += [(rule, make_history(1, VALID_JOURNAL, enqueues)) for rule, enqueues in INTAKES]
    cases += [(rule, make_chain(options, cancelled, steps)) for rule, options, cancelled, steps in CHAINS]
    reports = [(rule, checker.check(history)[0]) for rule, history in cases]
    reports += [(rule, list(check_series(make_history(1, steps, []).events, ["t1"]))) for rule, steps in SERIES]
    violations = []
    for number, (rule, reported) in enumerate(reports):
        found = {violation.rule for violation in reported}
        is_right = rule in found if rule else not found
        if not is_right:
            violations.append(Violation("undetected", f"case {number} should give {rule or 'nothing'}, not {found}"))
    faulty = sum(1 for rule, _ in reports if rule)
    return Result(f"{faulty} faulty and {len(reports) - faulty} valid made-up histories", violations)
