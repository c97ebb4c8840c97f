# The services and calls follow the architecture that the OpenTelemetry project documents. Times and sizes are ours.
id: otel-demo
description: The OpenTelemetry Demo's astronomy shop, with a flag service that many call, and a queue that two groups read.
requests_per_s: 12

journeys:
  landing: { call: frontend-proxy.landing, weight: 3 }
  product-page: { call: frontend-proxy.product_page, weight: 4 }
  fill-cart: { call: frontend-proxy.fill_cart, weight: 2.5 }
  purchase: { call: frontend-proxy.purchase, weight: 2.5 }

platform:
  components:
    postgresql: { read_replicas: 2 }

components:
  frontend-proxy:
    kind: gateway
    replicas: 2
    workers: 40
    client: { timeout_ms: 3200, retries: 0, pool: 14 }
    operations:
      landing: { calls: [frontend.render_landing, image-provider.serve_image] }
      product_page: { calls: [frontend.render_product, image-provider.serve_image] }
      fill_cart: { calls: [frontend.post_cart] }
      purchase: { calls: [frontend.post_checkout] }
  frontend:
    kind: service
    replicas: 3
    workers: 20
    memory_mb: 120
    client: { timeout_ms: 2600, retries: 0, pool: 12 }
    operations:
      render_landing: { cpu_ms: 3, wait_ms: 8, calls: [product-catalog.ListProducts, currency.Convert] }
      render_product:
        cpu_ms: 3
        wait_ms: 8
        calls:
          - product-catalog.GetProduct
          - parallel:
              - recommendation.ListRecommendations
              - product-reviews.GetProductReviews
              - { call: ad.GetAds, optional: true }
      post_cart:
        { cpu_ms: 2, calls: [product-catalog.GetProduct, { call: cart.AddItem, uses: product-catalog.GetProduct }] }
      post_checkout: { cpu_ms: 2, calls: [checkout.PlaceOrder] }
  image-provider: { kind: service, memory_mb: 25, memory_limit_mb: 128, operations: { serve_image: { wait_ms: 4 } } }
  ad:
    kind: service
    memory_mb: 180
    memory_limit_mb: 320
    operations:
      GetAds: { cpu_ms: 2, wait_ms: 6, calls: [flagd.ResolveBoolean] }
  recommendation:
    kind: service
    client: { timeout_ms: 1400 }
    operations:
      ListRecommendations: { cpu_ms: 4, wait_ms: 12, calls: [flagd.ResolveBoolean, product-catalog.ListProducts] }
  product-reviews:
    kind: service
    operations:
      GetProductReviews: { cpu_ms: 2, wait_ms: 6, calls: [postgresql.select_reviews] }
  product-catalog:
    kind: service
    replicas: 3
    memory_mb: 20
    memory_limit_mb: 128
    client: { timeout_ms: 1000 }
    operations:
      ListProducts: { cpu_ms: 1.5, calls: [postgresql.list_products] }
      GetProduct: { calls: [postgresql.select_products] }
  cart:
    kind: service
    replicas: 2
    client: { timeout_ms: 1000 }
    operations:
      AddItem: { cpu_ms: 1.5, calls: [valkey-cart.read_cart, valkey-cart.write_cart] }
      GetCart: { calls: [valkey-cart.read_cart] }
      EmptyCart: { calls: [valkey-cart.write_cart] }
  checkout:
    kind: service
    client: { timeout_ms: 1800, pool: 8 }
    operations:
      PlaceOrder:
        cpu_ms: 3
        wait_ms: 6
        calls:
          - cart.GetCart
          - product-catalog.GetProduct
          - shipping.GetQuote
          - { call: currency.Convert, uses: shipping.GetQuote }
          - { call: payment.Charge, uses: currency.Convert }
          - shipping.ShipOrder
          - cart.EmptyCart
          - { call: email.SendOrderConfirmation, optional: true }
          - kafka.publish_order
  currency:
    { kind: service, replicas: 2, memory_mb: 15, memory_limit_mb: 128, operations: { Convert: { cpu_ms: 0.5 } } }
  shipping:
    kind: service
    client: { timeout_ms: 1000 }
    operations:
      GetQuote: { wait_ms: 4, calls: [quote.calculate_quote] }
      ShipOrder: { wait_ms: 6 }
  quote: { kind: service, operations: { calculate_quote: { cpu_ms: 2, wait_ms: 5 } } }
  payment: { kind: service, operations: { Charge: { cpu_ms: 2, wait_ms: 20, calls: [flagd.ResolveBoolean] } } }
  email: { kind: service, operations: { SendOrderConfirmation: { cpu_ms: 5, wait_ms: 15 } } }
  flagd:
    {
      kind: service,
      replicas: 2,
      memory_mb: 35,
      memory_limit_mb: 128,
      operations: { ResolveBoolean: { cpu_ms: 0.4, wait_ms: 0.6 } },
    }
  accounting:
    { kind: service, operations: { record_order: { cpu_ms: 2, wait_ms: 15, calls: [postgresql.insert_orders] } } }
  fraud-detection:
    kind: service
    memory_mb: 170
    memory_limit_mb: 320
    operations:
      screen_order: { cpu_ms: 3, wait_ms: 25, calls: [flagd.ResolveBoolean] }
  kafka:
    kind: queue
    memory_mb: 400
    memory_limit_mb: 800
    capacity: 100000
    consumer: [accounting.record_order, fraud-detection.screen_order]
    operations:
      publish_order: { cpu_ms: 0.4, wait_ms: 3 }
  valkey-cart:
    kind: cache
    hit_rate: 1
    operations:
      read_cart: { cpu_ms: 0.2, wait_ms: 0.5 }
      write_cart: { cpu_ms: 0.2, wait_ms: 0.5, writes: true }
  postgresql:
    kind: database
    workers: 5
    cpu_limit_cores: 1
    operations:
      list_products: { cpu_ms: 2, wait_ms: 14 }
      select_products: { wait_ms: 6 }
      select_reviews: { wait_ms: 10 }
      insert_orders: { wait_ms: 14, writes: true }
