// Breadth-first search over (cell, whether the wall has been broken). The two states of a cell are
// marked separately: arriving later with the break still in hand can be the only way on.
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

struct State {
  int row;
  int column;
  int broken;
};

int fewest_cells(const std::vector<std::string>& grid) {
  const int rows = static_cast<int>(grid.size());
  const int columns = static_cast<int>(grid[0].size());
  const std::array<std::array<int, 2>, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

  // 0 until the state is reached.
  std::vector cells(rows, std::vector<std::array<int, 2>>(columns));
  std::queue<State> queue;
  cells[0][0][0] = 1;
  queue.push({0, 0, 0});
  for (; !queue.empty(); queue.pop()) {
    const State at = queue.front();
    const int walked = cells[at.row][at.column][at.broken];
    if (at.row == rows - 1 && at.column == columns - 1) return walked;
    for (const auto& [down, right] : steps) {
      const int row = at.row + down;
      const int column = at.column + right;
      if (row < 0 || row >= rows || column < 0 || column >= columns) continue;
      const int broken = at.broken + (grid[row][column] == '1' ? 1 : 0);
      if (broken > 1 || cells[row][column][broken] != 0) continue;
      cells[row][column][broken] = walked + 1;
      queue.push({row, column, broken});
    }
  }
  return -1;
}

int main() {
  std::ios::sync_with_stdio(false);
  int rows = 0;
  int columns = 0;
  std::cin >> rows >> columns;
  std::vector<std::string> grid(rows);
  for (std::string& row : grid) std::cin >> row;
  std::cout << fewest_cells(grid) << '\n';
}
