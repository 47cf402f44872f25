prefabs:
  Guard: {type: Enemy, args: {wave: 6}, without: Shield, components: {Mana: {amount: 2}}}
entities:
  boss:
    type: Enemy
    exact: true
    components:
      Position: {x: 1.5, y: 2}
      Life: {hp: 7, armor: 1}
      Aim: {at: boss/guard}
      Pilot: {name: Ann, rank: chief, abilities: cloak, skills: {heal: 2}}
      Path: [{y: 1}, [2, 3]]
      Title: Boss
      Enemies:
    links:
      Likes: {boss/guard: {amount: -2}}
    children:
      guard: {prefab: Guard}
singletons:
  Score: {lives: 4}
