schema:
  components:
    Fuse: {fields: {lit: WeftTimer}}
