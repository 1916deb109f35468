"""Breadth-first search, a layer at a time, on a grid with a border."""
import sys


def main() -> int:
    words = sys.stdin.buffer.read().split()
    width = int(words[1]) + 1
    grid = b"x" * width + b"x".join(words[2:]) + b"x" * (width + 1)
    goal = len(grid) - width - 2
    free, wall = b"01"
    # 0: not reached; 1: reached after the break; 2: reached with the break in hand.
    best = bytearray(len(grid))
    best[width] = 2
    whole, broken, cells = [width], [], 1
    while (whole or broken) and not best[goal]:
        next_whole, next_broken = [], []
        for cell in whole:
            for to in (cell + 1, cell - 1, cell + width, cell - width):
                if grid[to] == free and best[to] < 2:
                    best[to] = 2
                    next_whole.append(to)
                elif grid[to] == wall and not best[to]:
                    best[to] = 1
                    next_broken.append(to)
        for cell in broken:
            for to in (cell + 1, cell - 1, cell + width, cell - width):
                if not best[to] and grid[to] == free:
                    best[to] = 1
                    next_broken.append(to)
        whole, broken, cells = next_whole, next_broken, cells + 1
    return cells if best[goal] else -1


print(main())
