types:
  Crop: {enum: [wheat, beans]}

components:
  Name: {list: char}
  Basket: {list: Crop, max: 8}
  Away: {disables: true}

states:
  Activity: [Farming, Resting]

relations:
  Likes: {many: true, fields: {amount: i32}}

entity_types:
  Villager: {components: [Name, Basket, Farming]}

systems:
  Harvest: {write: Basket, all: Farming}
