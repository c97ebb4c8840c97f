name: agent gate
on: pull_request

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      # Without bubblewrap the agent could read the labels. On Ubuntu 24.04, AppArmor must allow it.
      - run: |
          sudo apt-get update && sudo apt-get install -y bubblewrap
          if ! bwrap --unshare-all --ro-bind / / true; then
            echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap
            sudo apparmor_parser -r /etc/apparmor.d/bwrap
          fi
          bwrap --unshare-all --ro-bind / / true
      - run: npm ci
      # Any verdict but PASS fails the job. The summary appears on the run's page.
      - run: sh examples/ci/gate.sh
