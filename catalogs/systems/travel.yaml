id: travel
description: A large travel agency, with wide parallel searches, deep booking chains and databases shared among teams.
requests_per_s: 16

journeys:
  search-flights: { call: portal.search_flights, weight: 3 }
  search-hotels: { call: portal.search_hotels, weight: 3 }
  search-cars: { call: portal.search_cars, weight: 2 }
  book-flight: { call: portal.book_flight, weight: 2 }
  book-hotel: { call: portal.book_hotel, weight: 2 }
  view-trip: { call: portal.view_trip, weight: 2.5 }
  write-review: { call: portal.write_review, weight: 1.5 }

components:
  portal:
    kind: gateway
    replicas: 3
    workers: 32
    client: { timeout_ms: 3000, retries: 0, pool: 10 }
    operations:
      search_flights: { calls: [sessions.check, flight-search.search] }
      search_hotels: { calls: [sessions.check, hotel-search.search] }
      search_cars: { calls: [sessions.check, car-search.search] }
      book_flight: { calls: [sessions.check, flight-booking.book] }
      book_hotel: { calls: [sessions.check, hotel-booking.book] }
      view_trip: { calls: [sessions.check, trips.get_trip] }
      write_review: { calls: [sessions.check, reviews.add_review] }

  sessions:
    kind: service
    replicas: 3
    client: { timeout_ms: 900 }
    operations:
      check:
        cpu_ms: 1.5
        wait_ms: 2
        calls:
          - { call: session-cache.get_session, on_miss: [members-db.load_member] }
  flight-search:
    kind: service
    client: { timeout_ms: 2000, pool: 8, breaker: true }
    operations:
      search:
        cpu_ms: 4
        wait_ms: 15
        calls:
          - { parallel: [schedules.list_flights, seats.count_seats] }
          - fares.lowest_fare
          - { call: ads.pick_banner, optional: true }
  schedules:
    kind: service
    replicas: 2
    client: { timeout_ms: 1000 }
    operations:
      list_flights:
        cpu_ms: 2.5
        wait_ms: 20
        calls:
          - { call: schedule-cache.get_timetable, on_miss: [flights-db.build_timetable] }
  seats:
    kind: service
    replicas: 2
    client: { timeout_ms: 1000, retries: 2 }
    operations:
      count_seats: { cpu_ms: 1.5, wait_ms: 8, calls: [flights-db.select_seats] }
      hold_seat: { cpu_ms: 2, wait_ms: 10, calls: [flights-db.update_seat] }
  fares:
    kind: service
    replicas: 2
    client: { timeout_ms: 1500 }
    operations:
      lowest_fare: { cpu_ms: 3, wait_ms: 25, calls: [currency.convert, taxes.levy] }
  currency:
    kind: service
    replicas: 2
    client: { timeout_ms: 900 }
    operations:
      convert: { cpu_ms: 1.5, wait_ms: 4, calls: [{ call: rate-cache.get_rate, on_miss: [ledger-db.build_rates] }] }
  taxes:
    kind: service
    client: { timeout_ms: 900 }
    operations:
      levy: { cpu_ms: 2, wait_ms: 12 }
  ads:
    kind: service
    client: { timeout_ms: 900 }
    operations:
      pick_banner: { cpu_ms: 2, wait_ms: 15 }
  hotel-search:
    kind: service
    replicas: 2
    client: { timeout_ms: 2000 }
    operations:
      search:
        cpu_ms: 4
        wait_ms: 15
        calls:
          - places.resolve
          - { call: rooms.list_rooms, uses: places.resolve }
          - ranking.order_results
  places:
    kind: service
    replicas: 2
    client: { timeout_ms: 900 }
    operations:
      resolve: { cpu_ms: 2, wait_ms: 10, calls: [content-db.select_place] }
  rooms:
    kind: service
    replicas: 2
    client: { timeout_ms: 1300 }
    operations:
      list_rooms: { cpu_ms: 2.5, wait_ms: 15, calls: [hotels-db.select_rooms, currency.convert] }
      hold_room: { cpu_ms: 2, wait_ms: 10, calls: [hotels-db.update_room] }
  ranking:
    kind: service
    client: { timeout_ms: 1300 }
    operations:
      order_results: { cpu_ms: 5, wait_ms: 30, calls: [ratings.get_scores] }
  ratings:
    kind: service
    replicas: 2
    client: { timeout_ms: 900 }
    operations:
      get_scores: { cpu_ms: 1.5, wait_ms: 6, calls: [content-db.select_scores] }
      add_score: { cpu_ms: 2, wait_ms: 8, calls: [content-db.update_score] }
  car-search:
    kind: service
    client: { timeout_ms: 2000 }
    operations:
      search:
        cpu_ms: 3
        wait_ms: 10
        calls:
          - places.resolve
          - { call: fleets.list_cars, uses: places.resolve }
          - insurance.quote_cover
  fleets:
    kind: service
    client: { timeout_ms: 1300 }
    operations:
      list_cars: { cpu_ms: 2, wait_ms: 10, calls: [rental-partner.availability] }
  insurance:
    kind: service
    client: { timeout_ms: 1300 }
    operations:
      quote_cover: { cpu_ms: 2.5, wait_ms: 20, calls: [currency.convert] }
  flight-booking:
    kind: service
    client: { timeout_ms: 2400, breaker: true }
    operations:
      book:
        cpu_ms: 3
        wait_ms: 10
        calls:
          - fares.lowest_fare
          - seats.hold_seat
          - { call: payments.charge, uses: fares.lowest_fare }
          - ticket-jobs.publish_ticket
  hotel-booking:
    kind: service
    client: { timeout_ms: 2400 }
    operations:
      book:
        cpu_ms: 3
        wait_ms: 10
        calls:
          - rooms.hold_room
          - { call: payments.charge, uses: rooms.hold_room }
          - mail-jobs.publish_mail
  payments:
    kind: service
    replicas: 2
    client: { timeout_ms: 1700 }
    operations:
      charge: { cpu_ms: 2, wait_ms: 5, calls: [fraud.assess, acquirer.capture, ledger-db.insert_entry] }
  fraud:
    kind: service
    client: { timeout_ms: 1200 }
    operations:
      assess: { cpu_ms: 4, wait_ms: 20, calls: [members-db.select_history] }
  trips:
    kind: service
    replicas: 2
    client: { timeout_ms: 1800 }
    operations:
      get_trip:
        cpu_ms: 3
        wait_ms: 10
        calls:
          - { parallel: [itineraries.get_legs, loyalty.get_balance] }
          - documents.list_documents
  itineraries:
    kind: service
    client: { timeout_ms: 1400 }
    operations:
      get_legs: { cpu_ms: 2, wait_ms: 15, calls: [trips-db.select_legs, schedules.list_flights] }
  loyalty:
    kind: service
    replicas: 2
    client: { timeout_ms: 900 }
    operations:
      get_balance: { cpu_ms: 1.5, wait_ms: 10, calls: [members-db.select_points] }
      add_points: { cpu_ms: 2, wait_ms: 10, calls: [members-db.update_points] }
  documents:
    kind: service
    client: { timeout_ms: 900 }
    operations:
      list_documents: { cpu_ms: 2, wait_ms: 25, calls: [trips-db.select_documents] }
  reviews:
    kind: service
    client: { timeout_ms: 1800 }
    operations:
      add_review:
        cpu_ms: 3
        wait_ms: 15
        calls:
          - moderation.screen_text
          - { call: ratings.add_score, uses: moderation.screen_text }
          - loyalty.add_points
  moderation:
    kind: service
    client: { timeout_ms: 900 }
    operations:
      screen_text: { cpu_ms: 5, wait_ms: 60, calls: [content-db.select_rules] }
  ticketing:
    kind: service
    client: { timeout_ms: 1200 }
    operations:
      issue_ticket: { cpu_ms: 3, wait_ms: 40, calls: [trips-db.insert_leg] }
  mailer:
    kind: service
    client: { timeout_ms: 1200 }
    operations:
      send_mail: { cpu_ms: 2, wait_ms: 30, calls: [trips-db.insert_document] }

  ticket-jobs: { kind: queue, consumer: ticketing.issue_ticket, operations: { publish_ticket: { cpu_ms: 0.3 } } }
  mail-jobs: { kind: queue, consumer: mailer.send_mail, operations: { publish_mail: { cpu_ms: 0.3 } } }
  acquirer: { kind: provider, workers: 64, operations: { capture: { cpu_ms: 0, wait_ms: 140, spread: 0.15 } } }
  rental-partner:
    { kind: provider, workers: 64, operations: { availability: { cpu_ms: 0, wait_ms: 160, spread: 0.15 } } }
  session-cache:
    { kind: cache, replicas: 2, hit_rate: 0.997, operations: { get_session: { cpu_ms: 0.2, wait_ms: 0.5 } } }
  schedule-cache: { kind: cache, hit_rate: 0.996, operations: { get_timetable: { cpu_ms: 0.3, wait_ms: 0.8 } } }
  rate-cache: { kind: cache, hit_rate: 0.997, operations: { get_rate: { cpu_ms: 0.2, wait_ms: 0.5 } } }
  members-db:
    kind: database
    workers: 5
    cpu_limit_cores: 1
    operations:
      load_member: { cpu_ms: 5, wait_ms: 300 }
      select_history: { wait_ms: 14 }
      select_points: { wait_ms: 8 }
      update_points: { wait_ms: 14, writes: true }
  flights-db:
    kind: database
    workers: 4
    cpu_limit_cores: 1
    operations:
      build_timetable: { cpu_ms: 5, wait_ms: 340 }
      select_seats: { wait_ms: 12 }
      update_seat: { wait_ms: 18, writes: true }
  hotels-db:
    kind: database
    workers: 4
    cpu_limit_cores: 1
    operations:
      select_rooms: { wait_ms: 18 }
      update_room: { wait_ms: 18, writes: true }
  content-db:
    kind: database
    workers: 4
    cpu_limit_cores: 1
    operations:
      select_place: { wait_ms: 8 }
      select_scores: { wait_ms: 10 }
      select_rules: { wait_ms: 8 }
      update_score: { wait_ms: 14, writes: true }
  ledger-db:
    kind: database
    workers: 4
    cpu_limit_cores: 1
    operations:
      build_rates: { cpu_ms: 5, wait_ms: 320 }
      insert_entry: { wait_ms: 16, writes: true }
  trips-db:
    kind: database
    workers: 4
    cpu_limit_cores: 1
    operations:
      select_legs: { wait_ms: 12 }
      select_documents: { wait_ms: 10 }
      insert_leg: { wait_ms: 14, writes: true }
      insert_document: { wait_ms: 14, writes: true }
