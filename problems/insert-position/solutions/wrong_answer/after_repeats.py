def position(x, seq):
    return sum(item <= x for item in seq)
