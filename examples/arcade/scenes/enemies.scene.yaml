doc: The kinds of enemy. Each is a variant of the first, and says only what differs.

prefabs:
  Mote:
    type: Enemy
    components:
      Look: {shape: mote, layer: swarm, colour: [50, 245, 205], radius: 5.5}
      Health: {points: 1}
      Hunter: {speed: 120, bounty: 10}
  Dart:
    prefab: Mote
    components:
      Look: {shape: dart, colour: [255, 80, 165], radius: 6.5}
      Hunter: {speed: 175, bounty: 20}
  Brute:
    prefab: Mote
    components:
      Look: {shape: brute, layer: giants, colour: [255, 145, 50], radius: LargestEnemy}
      Health: {points: 12}
      Hunter: {speed: 100, bounty: 250}
