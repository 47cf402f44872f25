tables:
  Item: {iron: {price: 10}}
