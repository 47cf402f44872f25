# It has things that are local, but no such component.
singletons: {Camera: {local: true, fields: {zoom: f32}}}
events: {Sound: {local: true, fields: {id: u8}}}
