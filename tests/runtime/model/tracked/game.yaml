# One tracked value gives the world stamps, and so every feature's columns and snapshots.
imports: [../features/game.yaml]
capacity: 320

singletons:
  Weather: {tracked: true, fields: {value: u64}}
