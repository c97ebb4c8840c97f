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
      - run: npm ci
      # Any verdict but PASS fails the job. The summary appears on the run's page.
      - run: sh examples/ci/gate.sh
