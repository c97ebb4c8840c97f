# Shared by gate.sh and refresh.sh, which read it from this folder.

# In your own project, the installed command takes the place of this function.
faultbed() { node ../../bin/faultbed.js "$@"; }

work=${WORK_DIR:-$PWD/work}
export SAMPLING_SEED="${SAMPLING_SEED:-$(date +%s)}"

# The spec, the seed and Faultbed's version pin the testbed. The seed reveals the labels, so keep a real one in a CI secret.
make_testbed() {
  faultbed generate --spec spec.yaml --seed 5f0c2a9e7b1d48c3a6e9d07f314b82ce --out "$work/testbed" >&2
}

run_agent() {
  # A finished run would be resumed, not made again.
  rm -rf "$work/run"
  faultbed run "$work/testbed" --command "node main.mjs" --agent-dir agent --env SAMPLING_SEED \
    --name example --uses-catalog --out "$work/run" >&2
}
