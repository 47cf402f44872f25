# A game whose own data is past the limits for a mod's.
singletons:
  Terrain: {fields: {heights: "u8[100000]"}}
