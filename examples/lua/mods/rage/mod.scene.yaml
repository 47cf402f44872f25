schema: rage.yaml

tables:
  Weapon:
    axe: {damage: 2}

prefabs:
  Berserker:
    type: Monster
    components: {Name: {text: berserker}, Rage: {foe: thrall, weapon: axe}}
    children:
      thrall: {type: Monster, components: {Name: {text: thrall}, Health: {points: 100}}}
