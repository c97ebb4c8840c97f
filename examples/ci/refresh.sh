#!/bin/sh
# Stores a new reference run: after accepting a change to the agent, or after the spec has changed.
set -eu
cd "$(dirname "$0")"
SAMPLING_SEED=reference
. ./steps.sh

rm -rf "$work/testbed"
make_testbed
run_agent
mkdir -p reference
sort "$work/run/results.jsonl" > reference/results.jsonl
# The transcripts are not needed, nor is the path that the testbed had on this machine.
node -e '
  const run = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
  run.testbed.path = "../work/testbed";
  console.log(JSON.stringify(run, null, 2));
' < "$work/run/run.json" > reference/run.json
faultbed score reference --testbed "$work/testbed"
