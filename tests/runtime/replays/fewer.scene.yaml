tables:
  Item: {wood: {price: 2}}
