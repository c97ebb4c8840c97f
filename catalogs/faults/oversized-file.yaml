id: oversized-file
category: changes
set: platform
description: A job has written a file so large that the services which load it run out of memory.
platform_description: A job has published a file that is far too large.
blame: The job that writes the file, not the services that crash.
targets:
  kinds: [job]
  victim: { is: fed, kinds: [service] }
mechanism: grow-file
params:
  times_spare: [1.1, 2]
remedy: [{ do: set, key: job.published_file, value: previous }, { do: restart, at: victims }]
leads_to: [crash-loop, memory-leak, lost-replicas, hang, wrong-address]
signature:
  - via: metrics
    peer: fed
    all:
      - { metric: file_mb, stat: max, above: 20 }
      - { event: pod.exited, with: { oom: true }, at: peer, above: 0 }
