protocol: 1
name: C17
extends: c
aliases: [c]
variables: {standard: gnu17}
