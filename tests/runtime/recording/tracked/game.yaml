imports: [../game.yaml]
components:
  Still: {tracked: true, fields: {n: i32}}
