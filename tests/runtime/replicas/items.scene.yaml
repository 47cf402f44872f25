tables:
  Item: {wood: {price: 2}, iron: {price: 9}}
