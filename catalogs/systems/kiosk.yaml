id: kiosk
description: A small shop on three nodes, with a target for nearly every fault of a platform. It is cheap to run in containers.
requests_per_s: 12

journeys:
  browse: { call: gateway.menu, weight: 2 }
  order: { call: gateway.order, weight: 1 }

components:
  gateway:
    kind: gateway
    replicas: 3
    workers: 32
    cpu_limit_cores: 0.2
    client: { timeout_ms: 3000, retries: 0, pool: 10 }
    operations:
      menu: { cpu_ms: 0.5, calls: [menu.list] }
      order: { cpu_ms: 0.5, calls: [orders.place] }

  menu:
    kind: service
    replicas: 2
    client: { timeout_ms: 1000 }
    operations:
      list:
        cpu_ms: 1
        calls:
          - { call: menu-cache.get_menu, on_miss: [shop-db.build_menu] }
          - shop-db.select_stock

  orders:
    kind: service
    client: { timeout_ms: 1500 }
    operations:
      place:
        cpu_ms: 1
        calls: [card-network.authorise, shop-db.update_stock, tickets.publish_ticket]

  kitchen:
    kind: service
    client: { timeout_ms: 1200 }
    operations:
      prepare: { cpu_ms: 1, wait_ms: 40 }

  card-network:
    kind: provider
    workers: 64
    operations:
      authorise: { cpu_ms: 0, wait_ms: 120, spread: 0.15 }

  tickets:
    kind: queue
    consumer: kitchen.prepare
    operations:
      publish_ticket: { cpu_ms: 0.3, wait_ms: 3 }

  menu-cache:
    kind: cache
    operations:
      get_menu: { cpu_ms: 0.2, wait_ms: 0.5 }

  shop-db:
    kind: database
    workers: 5
    cpu_limit_cores: 1
    operations:
      build_menu: { cpu_ms: 2, wait_ms: 180 }
      select_stock: { cpu_ms: 0.5, wait_ms: 10 }
      update_stock: { cpu_ms: 0.5, wait_ms: 16, writes: true }

  partner-api:
    kind: client
    workers: 256
    client: { timeout_ms: 30000, retries: 0, pool: 64 }
    operations:
      order: { calls: [gateway.order] }

platform:
  nodes: 3
  node: { cores: 1 }
  components:
    partner-api: { runs_per_s: 0.05 }
