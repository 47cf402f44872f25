imports: [../motion/game.yaml]

components:
  Frozen:

# Each tests the tag. `Move`, from the import, is left out of this suite's frames.
systems:
  Drift: {write: Position, read: Velocity, none: Frozen, pure: true}
  Fall: {write: Velocity, none: Frozen, pure: true}
  Heal: {write: Health, none: Frozen, pure: true}
  Chill: {write: Health, all: Frozen, pure: true}
  Brake: {write: Velocity, all: Frozen, pure: true}
  PlainDrift: {write: Position, read: Velocity, none: Frozen}
  PlainFall: {write: Velocity, none: Frozen}
  PlainHeal: {write: Health, none: Frozen}
  PlainChill: {write: Health, all: Frozen}
  PlainBrake: {write: Velocity, all: Frozen}
