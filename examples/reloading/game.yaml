types:
  Window: {c_type: "struct SDL_Window *", opaque: true}
  Renderer: {c_type: "struct SDL_Renderer *", opaque: true}

constants:
  Width: 640
  Height: 480

components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {fields: {x: f32, y: f32}}
  Size: {fields: {width: f32, height: f32}}
  Colour: {fields: {red: u8, green: u8, blue: u8}}

singletons:
  Screen:
    local: true
    fields: {window: Window, renderer: Renderer, frames: i32, last_frame: i32}

entity_types:
  Ball: {components: {Position: , Velocity: , Size: {width: 12, height: 12}, Colour: {red: 255, green: 200}}}
  Wall: {components: {Position: , Size: , Colour: {green: 120, blue: 220}}}

families:
  Visible: {all: [Position, Size, Colour]}

systems:
  Move: {write: [Position, Velocity]}
