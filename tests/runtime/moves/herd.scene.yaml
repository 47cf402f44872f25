entities:
  horse: {type: Horse, components: {Walker: {legs: 4, speed: 9, leader: bird}}}
  bird: {components: {Flyer: {speed: 2.5, height: 7}, Mover: {turns: 6}}}
  chick: {components: [Flyer]}
  snail: {components: {Walker: {legs: 1}}}
