// Breadth-first search that scans each direction. A scan stops at a cell reached no later than the
// current one, because that cell's own scan goes further. It passes over cells that are one second
// later, and each of those is passed at most once from each side, so the whole search is O(NM).
#include <array>
#include <iostream>
#include <limits>
#include <queue>
#include <string>
#include <vector>

struct Cell {
  int row;
  int column;
};

int fewest_seconds(const std::vector<std::string>& grid, int reach, Cell start, Cell goal) {
  const int rows = static_cast<int>(grid.size());
  const int columns = static_cast<int>(grid[0].size());
  const std::array<Cell, 4> directions{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const int never = std::numeric_limits<int>::max();

  std::vector seconds(rows, std::vector<int>(columns, never));
  std::queue<Cell> queue;
  seconds[start.row][start.column] = 0;
  queue.push(start);
  for (; !queue.empty(); queue.pop()) {
    const Cell at = queue.front();
    const int now = seconds[at.row][at.column];
    if (at.row == goal.row && at.column == goal.column) return now;
    for (const Cell& direction : directions) {
      for (int length = 1; length <= reach; ++length) {
        const int row = at.row + direction.row * length;
        const int column = at.column + direction.column * length;
        if (row < 0 || row >= rows || column < 0 || column >= columns) break;
        if (grid[row][column] == '#' || seconds[row][column] <= now) break;
        if (seconds[row][column] != never) continue;
        seconds[row][column] = now + 1;
        queue.push({row, column});
      }
    }
  }
  return -1;
}

int main() {
  std::ios::sync_with_stdio(false);
  int rows = 0;
  int columns = 0;
  int reach = 0;
  std::cin >> rows >> columns >> reach;
  std::vector<std::string> grid(rows);
  for (std::string& row : grid) std::cin >> row;
  Cell start{};
  Cell goal{};
  std::cin >> start.row >> start.column >> goal.row >> goal.column;
  std::cout << fewest_seconds(grid, reach, {start.row - 1, start.column - 1}, {goal.row - 1, goal.column - 1}) << '\n';
}
