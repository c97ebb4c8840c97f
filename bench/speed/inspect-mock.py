"""Runs the exported task in this folder against Inspect AI's mock model, and fails unless every case was scored."""

import sys

from inspect_ai import eval
from inspect_ai.model import ModelOutput, ModelUsage, get_model


def answer(*_):
    output = ModelOutput.from_content(model="mockllm", content="none")
    # Given a usage, the mock does not download a tokenizer or spend time counting.
    output.usage = ModelUsage(input_tokens=100, output_tokens=10, total_tokens=110)
    return output


[log] = eval("task.py", model=get_model("mockllm/model", custom_outputs=answer), display="none")
if log.status != "success" or log.results.completed_samples != int(sys.argv[1]):
    sys.exit(f"Inspect AI ended with {log.status}: {log.error}")
