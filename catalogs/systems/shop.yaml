id: shop
description: An online shop, with a shared database, two caches, an order queue and an outside payment provider.
requests_per_s: 12

journeys:
  browse: { call: gateway.home, weight: 4 }
  product: { call: gateway.product, weight: 4 }
  add-to-cart: { call: gateway.add_to_cart, weight: 2 }
  checkout: { call: gateway.checkout, weight: 2.5 }

components:
  gateway:
    kind: gateway
    replicas: 2
    workers: 32
    client: { timeout_ms: 3000, retries: 0, pool: 10 }
    operations:
      home: { calls: [accounts.session, storefront.home_page] }
      product: { calls: [accounts.session, storefront.product_page] }
      add_to_cart: { calls: [accounts.session, cart.add_item] }
      checkout: { calls: [accounts.session, checkout.place_order] }

  accounts:
    kind: service
    replicas: 2
    client: { timeout_ms: 900 }
    operations:
      session:
        cpu_ms: 1.5
        calls:
          - { call: session-cache.get_session, on_miss: [orders-db.load_customer] }

  storefront:
    kind: service
    replicas: 2
    client: { timeout_ms: 1800, breaker: true }
    operations:
      home_page:
        cpu_ms: 3
        wait_ms: 8
        calls:
          - catalog.list_products
          - { call: recommendations.suggest, optional: true }
      product_page:
        cpu_ms: 3
        wait_ms: 8
        calls:
          - parallel: [catalog.get_product, inventory.stock_level]
          - pricing.quote

  recommendations:
    kind: service
    client: { timeout_ms: 1200 }
    operations:
      suggest: { cpu_ms: 4, wait_ms: 25, calls: [catalog.get_product] }

  catalog:
    kind: service
    replicas: 3
    workers: 6
    client: { timeout_ms: 1000 }
    operations:
      list_products:
        cpu_ms: 2
        calls:
          - { call: product-cache.get_listing, on_miss: [products-db.build_listing] }
          - products-db.select_product
      get_product:
        cpu_ms: 1.5
        calls:
          - { call: product-cache.get_entry, on_miss: [products-db.build_listing] }

  pricing:
    kind: service
    replicas: 2
    workers: 8
    client: { timeout_ms: 1200 }
    operations:
      quote: { cpu_ms: 2.5, wait_ms: 10, calls: [catalog.get_product] }

  cart:
    kind: service
    client: { timeout_ms: 1500 }
    operations:
      add_item:
        cpu_ms: 2
        wait_ms: 5
        calls:
          - pricing.quote
          - { call: inventory.reserve, uses: pricing.quote }
          - orders-db.update_cart
      contents: { cpu_ms: 1.5, wait_ms: 5, calls: [orders-db.select_cart] }

  inventory:
    kind: service
    replicas: 2
    workers: 8
    client: { timeout_ms: 1000, retries: 2 }
    operations:
      stock_level: { cpu_ms: 1.5, calls: [products-db.select_stock] }
      reserve: { cpu_ms: 2, calls: [products-db.update_stock] }

  checkout:
    kind: service
    client: { timeout_ms: 2000, breaker: true }
    operations:
      place_order:
        cpu_ms: 3
        wait_ms: 5
        calls:
          - cart.contents
          - pricing.quote
          - { call: payments.charge, uses: cart.contents }
          - orders-db.insert_order
          - order-events.publish_order

  payments:
    kind: service
    client: { timeout_ms: 1500 }
    operations:
      charge: { cpu_ms: 2, calls: [card-network.authorise] }

  card-network:
    kind: provider
    workers: 64
    operations:
      authorise: { cpu_ms: 0, wait_ms: 170, spread: 0.15 }

  order-events:
    kind: queue
    consumer: fulfilment.ship_order
    operations:
      publish_order: { cpu_ms: 0.3, wait_ms: 3 }

  fulfilment:
    kind: service
    client: { timeout_ms: 1200 }
    operations:
      ship_order: { cpu_ms: 3, wait_ms: 40, calls: [inventory.reserve] }

  session-cache:
    kind: cache
    hit_rate: 0.995
    operations:
      get_session: { cpu_ms: 0.2, wait_ms: 0.5 }

  product-cache:
    kind: cache
    replicas: 2
    hit_rate: 0.995
    operations:
      get_listing: { cpu_ms: 0.3, wait_ms: 0.8 }
      get_entry: { cpu_ms: 0.2, wait_ms: 0.5 }

  products-db:
    kind: database
    workers: 5
    cpu_limit_cores: 1
    operations:
      build_listing: { cpu_ms: 6, wait_ms: 180 }
      select_product: { wait_ms: 12 }
      select_stock: { wait_ms: 10 }
      update_stock: { wait_ms: 16, writes: true }

  orders-db:
    kind: database
    workers: 4
    cpu_limit_cores: 1
    operations:
      load_customer: { cpu_ms: 6, wait_ms: 220 }
      select_cart: { wait_ms: 10 }
      update_cart: { wait_ms: 14, writes: true }
      insert_order: { wait_ms: 20, writes: true }
