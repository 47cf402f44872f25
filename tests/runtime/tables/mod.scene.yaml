imports: [rules.scene.yaml]

prefabs:
  Spark: {components: {Worth: {coins: 8}}}

tables:
  Item:
    coal: {price: 7, burns_to: ash, drops: Spark}
    plank: {price: 6}
  Recipe:
    plank: {makes: plank, needs: [{item: coal}]}
