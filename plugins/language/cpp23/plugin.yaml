protocol: 1
name: C++23
extends: cpp17
variables: {standard: gnu++2b, at_least_17: gnu++2b}
