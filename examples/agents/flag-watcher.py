"""A live agent in plain Python. It turns the latest flags back off, one at a time, until the alert's journey is well.

    faultbed run testbed --live --command "python3 examples/agents/flag-watcher.py" --out runs/flag-watcher
"""

import csv
import itertools
import json
import os
import time

ids = itertools.count()
replies = open(os.environ["FAULTBED_REPLIES"], "rb")


def call(**request):
    """Sends one line, and waits for the line that answers it."""
    with open(os.environ["FAULTBED_CALLS"], "a", encoding="utf-8") as calls:
        calls.write(json.dumps({"id": next(ids), **request}) + "\n")
    line = b""
    while not line.endswith(b"\n"):
        time.sleep(0.01)
        line += replies.readline()
    reply = json.loads(line)
    if reply["is_error"]:
        raise RuntimeError(reply["output"])
    return reply["output"]


def is_well(objective):
    rows = csv.DictReader(call(file="metrics.csv").splitlines())
    latest = [row for row in rows if row["component"] == "users" and row["instance"] == objective["journey"]][-1]
    failed = float(latest["errors_per_s"] or 0) > (1 - objective["target"]) * float(latest["requests_per_s"] or 0)
    return not failed and float(latest["latency_p95_ms"] or 0) <= objective["latency_ms"]


with open("task.json", encoding="utf-8") as file:
    task = json.load(file)
objective = next(each for each in task["objectives"] if each["journey"] == task["alert"]["journey"])
changes = [json.loads(line) for line in call(file="changes.jsonl").splitlines()]
for change in [each for each in reversed(changes) if each["kind"] == "flag"][:5]:
    if is_well(objective):
        break
    call(name="act", input={"actions": [{"do": "roll-back", "target": change["id"]}, {"do": "wait", "value": 30}]})
print("none")
