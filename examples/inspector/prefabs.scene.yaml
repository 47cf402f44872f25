prefabs:
  Pedlar:
    type: Villager
    components:
      Name: Pedlar
      Person: {motto: Buy my beans, skills: {trading: 200}, traits: [lucky]}
      Route: [[-100, 0], [100, 0]]
    children:
      cart: {components: {Name: Cart, Tool: {wear: 0.5}}}
  Hive:
    components: {Name: Hive, Position: [0, 60]}
    children:
      queen: {type: Bee, components: {Position: [0, 60], Velocity: [10, 0]}}
