id: load

events:
  group.rebalanced: { level: info, text: "preparing to rebalance group {peer}: {upset}" }
  commit.refused: { level: warn, text: "offset commit to {peer} failed: the group has moved on" }

phrases:
  upset:
    membership: its members changed
    lateness: a member left the group
  failure:
    expelled: not a member of the current generation
