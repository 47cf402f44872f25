doc: The waves. Each names the one that follows it, and the last repeats.

prefabs:
  Rift:
    type: Rift
    components:
      Orbit: {radius: 520, speed: 3}
      Look: {shape: rift, layer: floor, colour: [170, 110, 255], radius: 44}
      Brood: {enemy: Mote, leader: Brute, leader_every: 70}

  Wave1:
    type: Wave
    components:
      Plan: {per_rift: 350, swirl: 1.5, seconds: 20, next: Wave2}
    children:
      east: {prefab: Rift, components: {Brood: {enemy: Dart}}}
      southeast: {prefab: Rift, components: {Orbit: {angle: 60}}}
      southwest: {prefab: Rift, components: {Orbit: {angle: 120}}}
      west: {prefab: Rift, components: {Orbit: {angle: 180}, Brood: {enemy: Dart}}}
      northwest: {prefab: Rift, components: {Orbit: {angle: 240}}}
      northeast: {prefab: Rift, components: {Orbit: {angle: 300}}}
  Wave2:
    prefab: Wave1
    components:
      Plan: {per_rift: 500, swirl: -1.5, next: Wave3}
  Wave3:
    prefab: Wave1
    components:
      Plan: {per_rift: 650, next: Wave4}
  Wave4:
    prefab: Wave2
    components:
      Plan: {per_rift: 800, per_step: 2, next: Wave5}
    children:
      east: {components: {Brood: {leader_every: 20}}}
  Wave5:
    prefab: Wave4
    components:
      Plan: {per_rift: 1200, swirl: 1.5, next: Wave5}
    children:
      southwest: {components: {Brood: {enemy: Dart}}}
