// Keeps the unreached cells and the walls of each row and column in ordered sets: O(NM log(NM)).
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <queue>
#include <set>
#include <string>
#include <vector>

int main() {
  int rows, columns, reach;
  std::cin >> rows >> columns >> reach;
  std::vector<std::string> grid(rows);
  for (std::string& row : grid) std::cin >> row;
  int start_row, start_column, end_row, end_column;
  std::cin >> start_row >> start_column >> end_row >> end_column;

  std::vector<std::set<int>> in_row(rows), in_column(columns);
  for (std::set<int>& line : in_row) {
    for (int column = 0; column < columns; ++column) line.insert(column);
  }
  for (std::set<int>& line : in_column) {
    for (int row = 0; row < rows; ++row) line.insert(row);
  }
  std::vector<std::vector<int>> seconds(rows, std::vector<int>(columns, -1));
  std::queue<std::pair<int, int>> queue;
  const auto arrive = [&](int row, int column, int time) {
    seconds[row][column] = time;
    in_row[row].erase(column);
    in_column[column].erase(row);
    queue.push({row, column});
  };
  arrive(start_row - 1, start_column - 1, 0);
  for (; !queue.empty(); queue.pop()) {
    const auto [row, column] = queue.front();
    for (int direction = 0; direction < 4; ++direction) {
      const bool along_row = direction < 2, forward = direction % 2 == 0;
      const std::set<int>& line = along_row ? in_row[row] : in_column[column];
      const int here = along_row ? column : row;
      while (true) {
        const auto after = line.lower_bound(here);
        if (after == (forward ? line.end() : line.begin())) break;
        const int next = forward ? *after : *std::prev(after);
        const int next_row = along_row ? row : next, next_column = along_row ? next : column;
        if (std::abs(next - here) > reach || grid[next_row][next_column] == '#') break;
        arrive(next_row, next_column, seconds[row][column] + 1);
      }
    }
  }
  std::cout << seconds[end_row - 1][end_column - 1] << '\n';
}
