imports: [untimed.yaml]
retired: [Haste.timed, Ripen.timed]
