tables:
  Seed:
    corn: {price: 2, ripens: 0.3}
    bean: {price: 5, ripens: 0.9}
