schema: rage.yaml

tables:
  Weapon:
    axe: {damage: 2}
