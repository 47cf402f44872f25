prefabs:
  Ember: {components: {Worth: {coins: 3}, Carries: {item: ash}}}

tables:
  Item:
    ash: {}
    timber: {title: Timber, price: 2, burns_to: ash, drops: Ember, renamed_from: wood}
    plank: {title: Plank, price: 5}
    iron ore: {price: 9}
  Recipe:
    plank: {makes: plank, needs: [{item: timber, count: 2}, {item: ash}], hint: Saw it}
    rest: {}
  Layer:
    ground: {tiles: [1, 0, 4000000000], names: [grass, sand]}
