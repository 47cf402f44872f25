tables:
  Item: {iron: {price: 9}, wood: {price: 2}}
