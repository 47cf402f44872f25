prefabs:
  Ace:
    components:
      Pilot: {name: Ann, skills: {aim: 1}, abilities: [dash, cloak]}
      Shapes: {steps: [{x: 1}, {x: 2}, {x: 3}], home: {y: 5}}
      Path: [{y: 1}, {y: 2}]
      Title: Ace
entities:
  least:
    components:
      Numbers: [false, 0, -128, -32768, -9223372036854775808, 0, 0, 0, 0, -.inf, -0.0]
  most:
    components:
      Numbers: [true, z, 127, Plenty, 0x7FFFFFFFFFFFFFFF, 255, 65535, 4294967295, 18446744073709551615, 0.1, 1.0e+300]
  ace: {prefab: Ace}
  variant:
    prefab: Ace
    components:
      Pilot: {code: x, rank: captain, skills: {heal: 2}, abilities: []}
      Shapes: {grid: [[1], [2, 3]], steps: [{y: 4}, {near: ace}], home: {x: 6}}
      Path: [{}, {x: 1}, {near: most}, {x: 2}]
      Title: "Zoë"
  emptied: {prefab: Ace, components: {Path: [], Title: }, without: [Pilot, Shapes]}
  bare: {type: Enemy, exact: true, components: [Health]}
  lazy: {type: Enemy, without: [Activity, Health]}
singletons:
  Party: []
