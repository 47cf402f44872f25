components: {Position: {fields: {x: f32}}}
