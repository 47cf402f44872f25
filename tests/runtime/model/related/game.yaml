imports: [../common.yaml]
capacity: 320

# No one of the first two may form a cycle, but together they can.
relations:
  Owner: {on_target_destroyed: destroy}
  Carrier: {on_target_destroyed: destroy}
  Chasing:
