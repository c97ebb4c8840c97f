id: expired-certificate
category: dependency
set: classic
description: A component presents a certificate that is out of date, so handshakes with it fail.
blame: The called end, which presents the certificate.

targets:
  kinds: [service, database, provider]
  scopes: [whole, replica]
mechanism: fail-handshakes
params:
  times_budget: [5, 25]
onsets: [sudden]

preconditions:
  - { calls: in, measure: error_share, below: 0.05 }

signature:
  - via: logs
    all:
      - { event: call.failed, with: { failure: handshake }, at: anywhere, about: target, rises_by: 6, rises_times: 4 }
