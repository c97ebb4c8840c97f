"""A command agent. It blames the deepest component in the failed traces, or answers "none".

    faultbed run testbed --command "python3 deepest_error.py" --out run
"""

import json
import os
from collections import Counter


def record(text):
    with open(os.environ["FAULTBED_TRANSCRIPT"], "a", encoding="utf-8") as transcript:
        print(json.dumps({"type": "note", "text": text}), file=transcript)


# The agent starts in a folder that holds the six evidence files.
with open("task.json", encoding="utf-8") as file:
    allowed = json.load(file)["allowed_causes"]
with open("traces.jsonl", encoding="utf-8") as file:
    failed = [span for span in map(json.loads, file) if span["status"] == "error"]

parents = {(span["trace_id"], span["parent_span_id"]) for span in failed}
origins = [span for span in failed if (span["trace_id"], span["span_id"]) not in parents]
blamed = Counter(span.get("peer", span["component"]) for span in origins)
record(f"{len(failed)} spans failed. The failures began at: {dict(blamed.most_common(5))}")

answer = {"cause_id": "none", "explanation": "Too few requests failed to blame anything."}
for component, count in blamed.most_common(1):
    causes = [cause for cause in allowed if component in (cause, cause.rpartition("/")[0])]
    if causes and count >= 10:
        span = next(span for span in origins if span.get("peer", span["component"]) == component)
        answer = {
            "cause_id": causes[0],  # A real agent would go on to tell the faults apart.
            "explanation": f"{count} failures began at {component}.",
            "citations": [{"kind": "span", "trace_id": span["trace_id"], "span_id": span["span_id"]}],
        }

# The last line is the answer.
print(json.dumps(answer))
