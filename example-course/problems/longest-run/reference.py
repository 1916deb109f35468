from itertools import groupby


def longest_run(xs):
    return max((len(list(run)) for _, run in groupby(xs)), default=0)
