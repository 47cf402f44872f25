prefabs:
  Goblin: {type: Enemy, components: {Health: {points: 5}, Title: Goblin, Enemies: }}
  Archer: {prefab: Goblin, components: {Health: {most: 6}, Activity: Working}, without: [Shield]}
entities:
  unplaced: {doc: Only the prefabs of an import count.}
