tables:
  Item: {axe: {price: 2}}
