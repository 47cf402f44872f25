imports: [things.scene.yaml]

entities:
  guard: {prefab: Goblin, components: {Tile: [3, 1]}}
  chest:
    prefab: Chest
    components: {Tile: [5, 2]}
    children:
      prize: {components: {Name: old coin}}
      key: {prefab: Key}
  door:
    components: {Name: door, Look: {symbol: +}, Tile: [7, 2], Lock: {key: chest/key}}
  stairs:
    components: {Look: {symbol: ">"}, Tile: [9, 2], Stairs: {scene: crypt.scene}}

singletons:
  Level: {title: The cellar, start: [1, 1]}
  Map:
    - "###########"
    - "#...#..#..#"
    - "#.........#"
    - "###########"
