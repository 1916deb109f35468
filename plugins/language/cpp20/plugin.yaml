protocol: 1
name: C++20
extends: cpp17
variables: {standard: gnu++20, at_least_17: gnu++20}
