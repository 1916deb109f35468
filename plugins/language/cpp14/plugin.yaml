protocol: 1
name: C++14
extends: cpp17
variables: {standard: gnu++14}
hints: []
