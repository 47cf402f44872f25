prefabs:
  Hero:
    type: Fighter
    components: {Name: hero, Look: {symbol: "@"}, Health: {points: 10}, Player: }

  Goblin:
    type: Fighter
    components: {Name: goblin, Look: {symbol: g}, Loot: {prefab: Coin}}
  Chief:
    prefab: Goblin
    components: {Name: goblin chief, Look: {symbol: G}, Attack: {damage: 3}}
    without: [Loot]

  Coin: {type: Item, components: {Name: coin, Look: {symbol: $}}}
  Key: {type: Item, components: {Name: key, Look: {symbol: k}}}
  Chest:
    components: {Name: chest, Look: {symbol: "="}}
    children:
      prize: {prefab: Coin}
