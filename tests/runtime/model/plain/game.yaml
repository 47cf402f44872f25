imports: [../common.yaml]
