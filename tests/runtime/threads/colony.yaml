capacity: 4000

components:
  Genome: {fields: {seed: u64, age: u32}}
  Kin: {fields: {parent: entity, twin: entity}}
  Diary: {fields: {last_born: entity}}
  Old:

singletons:
  Births: {fields: {digest: u64}}
  Ranking: {fields: {digest: u64}}

entity_types:
  Cell: {components: [Genome, Kin, Diary]}

events:
  Born: {fields: {child: entity}}

relations:
  Follows: {}

systems:
  Register: {parallel: true, event: Born, write: Births}
  Rank: {parallel: true, read: Genome, write: Ranking, order_by: Genome.seed}
  Age: {parallel: true, write: Genome, interval: 0.4}
  Live: {parallel: true, write: [Genome, Diary], read: Kin}
  Mourn: {parallel: true, read: Kin, lookup: Genome, none: Old}
