# What earlier.scene was packed from.
prefabs:
  Ember: {components: {Worth: {coins: 3}, Carries: {item: ash}}}

tables:
  Item:
    plank: {price: 4, weight: 2}
    wood: {price: 1, burns_to: ash, drops: Ember, renamed_from: log}
    ash: {}
    twig: {}
    flint: {}
  Formula:
    plank: {makes: plank, needs: [{item: wood, count: 2}]}
