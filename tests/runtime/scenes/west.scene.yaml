doc: The lever works the gate, which is in east.scene.yaml.
entities:
  lever:
    uuid: 5c0e7a52-93b1-11ee-8f20-1d7be4a9c601
    components: {Aim: {at: 5c0e7a52-93b1-11ee-8f20-1d7be4a9c602}}
    links:
      Chases: 5c0e7a52-93b1-11ee-8f20-1d7be4a9c602
      Likes: [{5C0E7A52-93B1-11EE-8F20-1D7BE4A9C602: {amount: 7, witness: keeper}}]
  keeper:
    type: Enemy
    args: {leader: 5c0e7a52-93b1-11ee-8f20-1d7be4a9c602}
    components: {Aim: {at: 5c0e7a52-93b1-11ee-8f20-1d7be4a9c601}}
singletons:
  Score: {hero: 5c0e7a52-93b1-11ee-8f20-1d7be4a9c602}
