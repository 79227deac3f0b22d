"""Tries the checker itself on small made-up histories, each of which breaks one rule or none."""

import checker
from history import Event, History, Package, Queue, Stored
from rig import Plan, Result, Violation

# A step is WHAT:HOLDER:ID. `ran` is a start and its ok. Messages 1 to 3 share a lane.
JOURNALS = [
    ("", 1, "ran:a:1 ran:a:2 ran:a:3"),
    ("", 1, "start:a:1 fail:a:1 start:a:1 reject:a:1 retry:x:1 ran:a:1 ran:a:2 died:a:0 ran:b:2 ran:b:3"),
    ("", 2, "ran:a:1 ran:a:2 died:a:0 ran:b:1 ran:b:2 ran:b:3"),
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
# The tokens of each package, and the ids that it was told. The file holds t1 to t3.
INTAKES: list[tuple[str, list[tuple[str, list[int]]]]] = [
    ("", [("t1 t2 t3", [1]), ("t4", [])]),
    ("lost", [("t1 t2 t3", [1, 2, 3]), ("t4", [4])]),
    ("torn", [("t1 t2 t3 t4", [])]),
    ("invented", [("t1 t2", [1, 2])]),
    ("reused", [("t0", [1]), ("t1 t2 t3", [1, 2, 3])]),
]


def forge(lane_batch: int, steps: str, offers: list[tuple[str, list[int]]]) -> History:
    events = []
    for step in steps.split():
        what, holder, message = step.split(":")
        for word in ["start", "ok"] if what == "ran" else [what]:
            events.append(Event(word, holder, int(message), 1, "q", "k", f"t{message}"))
    packages = [Package("q", ["k"] * len(tokens.split()), tokens.split(), ids) for tokens, ids in offers]
    stored = [Stored(message, "q", "k", f"t{message}", "done") for message in (1, 2, 3)]
    return History({"q": Queue("q", "stream", lane_batch=lane_batch)}, packages, events, stored)


def forgeries(_: Plan) -> Result:
    cases = [(rule, forge(lane_batch, steps, INTAKES[0][1])) for rule, lane_batch, steps in JOURNALS]
    cases += [(rule, forge(1, JOURNALS[0][2], offers)) for rule, offers in INTAKES]
    violations = []
    for number, (rule, history) in enumerate(cases):
        found = {violation.rule for violation in checker.check(history)[0]}
        if rule not in (found or {""}):
            violations.append(Violation("blind", f"case {number} should give {rule or 'nothing'}, not {found}"))
    faulty = sum(1 for rule, _ in cases if rule)
    return Result(f"{faulty} faulty and {len(cases) - faulty} sound made-up histories", violations)
