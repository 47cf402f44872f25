tables:
  Item:
    wand: {price: 7}
