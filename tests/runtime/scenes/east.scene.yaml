entities:
  gate:
    uuid: 5c0e7a52-93b1-11ee-8f20-1d7be4a9c602
    components: {Aim: {at: 5c0e7a52-93b1-11ee-8f20-1d7be4a9c601}}
