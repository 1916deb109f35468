protocol: 1
name: C23
extends: c
aliases: [c]
# The spelling that compilers from before the standard know.
variables: {standard: gnu2x}
