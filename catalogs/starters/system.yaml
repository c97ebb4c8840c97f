# yaml-language-server: $schema=../schemas/system.json
id: library
description: A lending library.
requests_per_s: 10

# What users do. An objective that is left out is set from a healthy run; "faultbed systems check" shows it.
journeys:
  search: { call: web.search, weight: 2 }
  borrow: { call: web.borrow, weight: 1, objective: { latency_ms: 400, target: 0.95 } }

components:
  web:
    kind: gateway
    replicas: 2
    client: { timeout_ms: 2500, retries: 0, pool: 10 }
    operations:
      search: { calls: [members.identify, titles.find] }
      borrow: { calls: [members.identify, loans.lend] }

  members:
    kind: service
    replicas: 2
    operations:
      identify: { cpu_ms: 2, calls: [records.select_member] }

  titles:
    kind: service
    operations:
      find:
        cpu_ms: 3
        wait_ms: 20
        calls:
          - { call: title-cache.get_title, on_miss: [records.scan_titles] }
          - cover-art.fetch

  loans:
    kind: service
    client: { timeout_ms: 2000 }
    operations:
      lend:
        cpu_ms: 2
        calls:
          - members.identify
          - { call: titles.find, uses: members.identify }
          - records.insert_loan
          - reminders.publish

  reminders: { kind: queue, consumer: mailer.remind, operations: { publish: {} } }
  mailer: { kind: service, operations: { remind: { cpu_ms: 2, wait_ms: 30 } } }
  title-cache: { kind: cache, hit_rate: 0.995, operations: { get_title: { cpu_ms: 0.2, wait_ms: 0.5 } } }
  cover-art: { kind: provider, workers: 64, operations: { fetch: { cpu_ms: 0, wait_ms: 70 } } }

  records:
    kind: database
    workers: 4
    cpu_limit_cores: 1
    operations:
      select_member: { wait_ms: 8 }
      scan_titles: { cpu_ms: 5, wait_ms: 300 }
      insert_loan: { wait_ms: 15, writes: true }
