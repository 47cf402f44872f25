prefabs:
  Potion:
    components: [Haste, Shield, Stunned]
    time_left: {Haste: 5, Shield: 2, Stunned: 1}
entities:
  lasting: {prefab: Potion, components: [Calm], time_left: {Haste: .inf}}
