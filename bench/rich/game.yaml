components:
  Items: {list: i32}
relations:
  Likes: {many: true, fields: {amount: i32}}
systems:
  Sum: {write: Items}
