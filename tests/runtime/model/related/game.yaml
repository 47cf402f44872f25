imports: [../common.yaml]
capacity: 320

# No one of the first two may form a cycle, but together they can.
relations:
  Owner: {on_target_destroyed: destroy}
  Carrier: {on_target_destroyed: destroy}
  Chasing:

# Validation compares each index with a scan.
indexes:
  ByHooked: {key: Hooked.value, any: [Owner, Chasing], none: Tag}
  ByBoth: {key: [Scarce.value, Hooked.value]}
