"""Gives HolmesGPT the alert, and prints its report and what that cost. Arguments are passed on to `holmes ask`."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

config = Path(__file__).with_name("config.yaml")

# An empty folder, so that it knows the case only through the APIs.
with tempfile.TemporaryDirectory() as scratch:
    saved = Path(scratch, "result.json")
    flags = ["--config", config, "--json-output-file", saved, "--no-interactive", "--refresh-toolsets"]
    # LiteLLM would otherwise fetch its list of prices for each attempt.
    env = {"LITELLM_LOCAL_MODEL_COST_MAP": "True", **os.environ}
    command = ["holmes", "ask", os.environ["FAULTBED_PROMPT"], *flags, *sys.argv[1:]]
    code = subprocess.run(command, cwd=scratch, env=env, stdout=sys.stderr).returncode
    if code != 0:
        sys.exit(code)
    result = json.loads(saved.read_text())

print(result["result"])
usage = {"input_tokens": result["prompt_tokens"], "output_tokens": result["completion_tokens"]}
print(json.dumps({"usage": {**usage, "cost_usd": result["total_cost"]}}))
