schema: rage.yaml

tables:
  Weapon:
    club: {damage: 4}

entities:
  chief:
    type: Monster
    components: {Rage: {level: 8, foe: rival, weapon: club}, Berserk: , Grudges: [1, 2]}
    links: {Feud: {rival: {years: 30}}}
    children:
      thrall: {}
  rival: {components: [Rage]}

singletons:
  Moon: {phase: 4}
  Saga: long ago
