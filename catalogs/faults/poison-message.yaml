id: poison-message
category: cache-queue
set: classic
also_in: [platform]
description: Messages that cannot be decoded are redelivered again and again, and hold up those behind them.
platform_description: A queue holds messages that are malformed.
blame: The queue that holds the messages.

targets:
  kinds: [queue]
mechanism: corrupt-messages
params:
  share_of_messages: [0.1, 0.35]
onsets: [sudden, gradual]

remedy: [{ do: skip-messages }]
preconditions:
  - { metric: requests_per_s, above: 0.2 }

signature:
  - via: the consumer's log
    peer: callee
    all:
      - { event: request.rejected, with: { reason: encoding }, at: peer, about: target }
      - { metric: queue_depth, rises_by: 4 }
  - via: traces
    all:
      - { calls: out, measure: error_share, code: INVALID_ARGUMENT, rises_by: 0.3 }
      - { metric: queue_depth, rises_by: 4 }
