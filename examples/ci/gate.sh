#!/bin/sh
# Runs the agent on the pinned testbed, and compares it with the stored reference. The exit code is the verdict's.
set -eu
cd "$(dirname "$0")"
. ./steps.sh

make_testbed
run_agent
faultbed compare reference "$work/run" --testbed "$work/testbed" --gate gate.yaml \
  --markdown "${GITHUB_STEP_SUMMARY:-$work/summary.md}"
