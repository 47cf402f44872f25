imports: [monsters.scene.yaml]
prefabs:
  Turret: {components: {Position: {y: 1}, Aim: {at: .}}}
  Ship:
    components: {Aim: {at: right}}
    children:
      right: {prefab: Turret, components: {Position: {x: 1}, Aim: {at: left}}}
      left: {prefab: Turret, components: {Position: {x: -1}}, links: {Chases: ..}}
  Squad:
    type: Enemy
    args: {wave: 2, leader: last}
    children:
      first: {type: Enemy}
      traitor:
        type: Enemy
        args: {refuse: true}
        children: {pet: {type: Enemy}}
      last: {type: Enemy, components: {Health: {points: 8}}}
  Coward: {prefab: Squad, args: {refuse: true}}
  Late:
    doc: Its first child is created before the parent of that child refuses.
    children:
      early: {type: Enemy, via: Chases, links: {ChildOf: refuser}}
      refuser: {type: Enemy, args: {refuse: true}}
entities:
  player:
    prefab: Ship
    components: {Position: [3, 4]}
    children:
      left: {components: {Position: {y: 2}, Aim: {at: guard}}}
      drone: {prefab: Turret, via: Chases}
  guard:
    prefab: Archer
    links:
      Chases: player/left
      Likes: [player/right, {player: {amount: 9}}, {guard: {witness: player}}]
  deserter: {type: Enemy, args: {refuse: true}, children: {pet: }}
singletons:
  Score: {lives: 3, hero: player}
  Party: [guard, player]
