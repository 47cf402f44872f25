tables:
  Item:
    gem: {price: 300, drops: Trap}
    blade: {price: 25, drops: Rust, renamed_from: sword}
    apple: {price: 2}
prefabs:
  Rust: {components: {Secret: {text: edited}}}
  Trap: {components: {Secret: {text: hidden}}}
