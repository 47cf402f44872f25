tables:
  Item:
    apple: {price: 1}
    sword: {price: 20, drops: Rust}
prefabs:
  Rust: {components: {Secret: {text: own}}}
