imports: [rules.scene.yaml]

singletons:
  Shop: {offer: plank}

entities:
  trader: {components: {Carries: {item: plank}, Worth: {}, Nest: {hatches: Ember}}}
  chest: {type: Chest, args: {holds: timber}}
