"""Breadth-first search, a second at a time, on a grid with a border of walls."""
import sys


def main() -> int:
    words = sys.stdin.read().split()
    rows, columns, reach = map(int, words[:3])
    x1, y1, x2, y2 = map(int, words[-4:])
    width = columns + 1
    grid = "#" * (width + 1) + "#".join(words[3 : 3 + rows]) + "#" * (width + 1)
    never = len(grid)
    # A wall counts as reached long ago, so one comparison stops a scan at either.
    seconds = [never if cell == "." else -1 for cell in grid]
    start, goal = x1 * width + y1, x2 * width + y2
    seconds[start] = now = 0
    layer = [start]
    scans = [(step, step * (reach + 1)) for step in (1, -1, width, -width)]
    while layer and seconds[goal] == never:
        following = []
        later = now + 1
        for step, too_far in scans:
            for cell in layer:
                to = cell + step
                while seconds[to] > now and to - cell != too_far:
                    if seconds[to] == never:
                        seconds[to] = later
                        following.append(to)
                    to += step
        layer, now = following, later
    return -1 if seconds[goal] == never else seconds[goal]


print(main())
