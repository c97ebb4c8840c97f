id: database

events:
  connection.refused: { level: error, text: "sorry, too many clients already: max_connections is {limit}" }
  deadlock.found: { level: error, text: "deadlock detected while {operation} was updating a row of {table}" }
  index.built: { level: info, text: "finished building the index for {operation}" }
  transaction.old: { level: warn, text: "a transaction has been reading {table} for {age_s} s" }
  table.awaited:
    - { when: { exclusive: false }, level: warn, text: "still waiting for a shared lock on relation {table}" }
    - { when: { exclusive: true }, level: warn, text: "still waiting for an exclusive lock on relation {table}" }
