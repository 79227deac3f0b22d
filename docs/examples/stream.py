#!/usr/bin/env python3
"""A stream handler in Python: doubles the number in {"n": 21}.

qlane queue add double --stream ./stream.py
"""

import json
import sys
from typing import Any


class Reject(Exception):
    """The message itself is at fault, so a retry cannot help."""


def handle(message: dict[str, Any]) -> float:
    try:
        n = json.loads(message["payload"])["n"]
    except (ValueError, KeyError, TypeError):
        n = None
    if type(n) not in (int, float):
        raise Reject("the payload has no number n")
    return n * 2


for line in sys.stdin.buffer:
    message = json.loads(line)
    try:
        word, text = "ok", handle(message)
    except Reject as error:
        word, text = "reject", error
    except Exception as error:
        word, text = "fail", repr(error)
    # An answer is one line. Anything else belongs on stderr.
    print(word, message["id"], " ".join(str(text).splitlines()), flush=True)
