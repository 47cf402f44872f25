prefabs:
  Imp:
    type: Monster
    components: {Name: {text: imp}, Health: {points: 6}}
    children:
      fork: {components: {Name: {text: pitchfork}}}
