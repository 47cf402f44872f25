tables:
  Item: items.csv

prefabs:
  Chest: {components: {Stock: {item: apple, count: 10}}}
  RareChest: {prefab: Chest, components: {Stock: {item: lamp, count: 1}}}
