doc: game.yaml neither has nor retires Luck.
entities:
  gambler: {components: {Luck: {amount: 7}}}
