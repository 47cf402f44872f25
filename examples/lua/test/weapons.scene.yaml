prefabs:
  Shell: {components: {Position: {x: 4}}}

tables:
  Weapon:
    sling: {damage: 1, upgrade: cannon}
    cannon: {damage: 9, fires: Shell, spread: [-1, 1]}
