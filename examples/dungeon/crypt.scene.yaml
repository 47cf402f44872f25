imports: [things.scene.yaml]

entities:
  chief: {prefab: Chief, components: {Tile: [3, 1]}}
  sleeper: {prefab: Goblin, components: {Tile: [1, 2], Attack: {damage: 0}}}
  hoard:
    prefab: Chest
    components: {Tile: [5, 1]}
    children:
      prize: {components: {Name: crown}}

singletons:
  Level: {title: The crypt, start: [1, 1]}
  Map:
    - "########"
    - "#......#"
    - "#..##..#"
    - "########"
