doc: How a game begins. The two imports hold all that comes later.

imports: [enemies.scene.yaml, waves.scene.yaml]

prefabs:
  Turret:
    type: Turret
    components:
      Orbit: {radius: 44, speed: 85}
      Look: {shape: turret, layer: turrets, colour: [255, 225, 110], radius: 11}
      Gun: {reload: 0.07, colour: [255, 215, 100]}
  Ship:
    type: Ship
    components:
      Pose: {position: [1200, 720], previous: [1200, 720], facing: [0, -1]}
      Motion: {drag: 5}
      Look: {shape: ship, layer: hull, colour: [235, 250, 255], radius: 18}
      Health: {points: FullHull}
      Gun: {reload: 0.06, colour: [160, 235, 255]}
    children:
      first: {prefab: Turret}
      second: {prefab: Turret, components: {Orbit: {angle: 120}}}
      third: {prefab: Turret, components: {Orbit: {angle: 240}}}
  SecondShip:
    prefab: Ship
    components:
      Owner: {player: 1}
      Look: {colour: [150, 255, 130]}
      Gun: {colour: [170, 255, 150]}

entities:
  ship: {prefab: Ship}
  wave:
    prefab: Wave1
    components:
      Pose: {position: [1200, 720], previous: [1200, 720]}
