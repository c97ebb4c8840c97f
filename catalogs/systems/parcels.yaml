id: parcels
description: An event-driven parcel carrier. Most work happens behind five queues, two pairs of which are chained.
requests_per_s: 12

journeys:
  book: { call: edge.book, weight: 2.5 }
  scan: { call: edge.scan, weight: 3.5 }
  track: { call: edge.track, weight: 4 }
  redirect: { call: edge.redirect, weight: 2 }

components:
  edge:
    kind: gateway
    replicas: 2
    workers: 32
    client: { timeout_ms: 2500, retries: 0, pool: 10 }
    operations:
      book: { calls: [identity.verify, bookings.create_booking] }
      scan: { calls: [identity.verify, { call: scans.record_scan, uses: identity.verify }] }
      track: { calls: [identity.verify, tracking.get_status] }
      redirect: { calls: [identity.verify, bookings.change_address] }

  identity:
    kind: service
    replicas: 2
    client: { timeout_ms: 900 }
    operations:
      verify: { cpu_ms: 1.5, calls: [{ call: token-cache.get_token, on_miss: [bookings-db.load_account] }] }
  bookings:
    kind: service
    client: { timeout_ms: 1800, pool: 8, breaker: true }
    operations:
      create_booking:
        cpu_ms: 3
        wait_ms: 10
        calls:
          - addresses.normalise
          - { call: tariffs.price, uses: addresses.normalise }
          - bookings-db.insert_booking
          - booking-events.publish_booking
      change_address:
        cpu_ms: 2
        wait_ms: 10
        calls: [addresses.normalise, bookings-db.update_booking, route-jobs.publish_route]
  addresses:
    kind: service
    replicas: 2
    client: { timeout_ms: 1200 }
    operations:
      normalise: { cpu_ms: 2, wait_ms: 5, calls: [geocoder.locate] }
  tariffs:
    kind: service
    client: { timeout_ms: 1000 }
    operations:
      price: { cpu_ms: 3, wait_ms: 12, calls: [network-db.select_zones] }
  scans:
    kind: service
    replicas: 2
    client: { timeout_ms: 1200, retries: 2 }
    operations:
      record_scan: { cpu_ms: 2, wait_ms: 15, calls: [depots.find_depot, scan-events.publish_scan] }
  depots:
    kind: service
    replicas: 2
    client: { timeout_ms: 900 }
    operations:
      find_depot: { cpu_ms: 1.5, wait_ms: 20, calls: [network-db.select_depot] }
  tracking:
    kind: service
    replicas: 2
    client: { timeout_ms: 1500 }
    operations:
      get_status:
        cpu_ms: 2
        wait_ms: 8
        calls:
          - { call: status-cache.get_status, on_miss: [history-db.replay_history] }
          - estimates.arrival_time
  estimates:
    kind: service
    client: { timeout_ms: 1200 }
    operations:
      arrival_time: { cpu_ms: 4, wait_ms: 30, calls: [depots.find_depot, history-db.select_scans] }

  booking-events: { kind: queue, consumer: labeller.print_label, operations: { publish_booking: { cpu_ms: 0.3 } } }
  labeller:
    kind: service
    operations:
      print_label: { cpu_ms: 4, wait_ms: 30, calls: [bookings-db.update_booking, billing-jobs.publish_charge] }
  billing-jobs: { kind: queue, consumer: invoicer.add_line, operations: { publish_charge: { cpu_ms: 0.3 } } }
  invoicer:
    kind: service
    operations:
      add_line: { cpu_ms: 2, wait_ms: 20, calls: [bookings-db.insert_invoice_line] }
  route-jobs: { kind: queue, consumer: planner.replan, operations: { publish_route: { cpu_ms: 0.3 } } }
  planner:
    kind: service
    replicas: 2
    operations:
      replan: { cpu_ms: 5, wait_ms: 50, calls: [depots.find_depot, network-db.update_route] }
  scan-events: { kind: queue, consumer: projector.apply_scan, operations: { publish_scan: { cpu_ms: 0.3 } } }
  projector:
    kind: service
    operations:
      apply_scan:
        cpu_ms: 2
        wait_ms: 10
        calls: [history-db.insert_scan, status-cache.set_status, notice-jobs.publish_notice]
  notice-jobs: { kind: queue, consumer: notifier.send_notice, operations: { publish_notice: { cpu_ms: 0.3 } } }
  notifier:
    kind: service
    operations:
      send_notice: { cpu_ms: 2, wait_ms: 5, calls: [sms-carrier.send_text] }

  geocoder: { kind: provider, workers: 64, operations: { locate: { cpu_ms: 0, wait_ms: 90, spread: 0.15 } } }
  sms-carrier: { kind: provider, workers: 64, operations: { send_text: { cpu_ms: 0, wait_ms: 110, spread: 0.15 } } }
  token-cache: { kind: cache, hit_rate: 0.996, operations: { get_token: { cpu_ms: 0.2, wait_ms: 0.5 } } }
  status-cache:
    kind: cache
    replicas: 2
    hit_rate: 0.995
    operations:
      get_status: { cpu_ms: 0.2, wait_ms: 0.6 }
      set_status: { cpu_ms: 0.2, wait_ms: 0.6, writes: true }
  bookings-db:
    kind: database
    workers: 5
    cpu_limit_cores: 1
    operations:
      load_account: { cpu_ms: 5, wait_ms: 260 }
      insert_booking: { wait_ms: 18, writes: true }
      update_booking: { wait_ms: 14, writes: true }
      insert_invoice_line: { wait_ms: 12, writes: true }
  history-db:
    kind: database
    workers: 4
    cpu_limit_cores: 1
    operations:
      replay_history: { cpu_ms: 6, wait_ms: 320 }
      select_scans: { wait_ms: 14 }
      insert_scan: { wait_ms: 12, writes: true }
  network-db:
    kind: database
    workers: 4
    cpu_limit_cores: 1
    operations:
      select_zones: { wait_ms: 10 }
      select_depot: { wait_ms: 8 }
      update_route: { wait_ms: 16, writes: true }
