// Keeps the stretches of unreached cells of each row and column in ordered sets: O(NM log(NM)).
#include <iostream>
#include <iterator>
#include <queue>
#include <set>
#include <string>
#include <vector>

// Where each stretch of a line begins and ends. Walls are never reached, so they stay in.
struct Line {
  std::set<std::pair<int, int>> stretches;

  void remove(int cell) {
    const auto holder = std::prev(stretches.lower_bound({cell + 1, 0}));
    const auto [first, last] = *holder;
    stretches.erase(holder);
    if (first < cell) stretches.insert({first, cell - 1});
    if (cell < last) stretches.insert({cell + 1, last});
  }

  // The nearest unreached cell beside a reached one, or -1.
  int nearest(int cell, bool forward) const {
    const auto after = stretches.lower_bound({cell, 0});
    if (forward) return after == stretches.end() ? -1 : after->first;
    return after == stretches.begin() ? -1 : std::prev(after)->second;
  }
};

int main() {
  int rows, columns, reach;
  std::cin >> rows >> columns >> reach;
  std::vector<std::string> grid(rows);
  for (std::string& row : grid) std::cin >> row;
  int start_row, start_column, end_row, end_column;
  std::cin >> start_row >> start_column >> end_row >> end_column;

  std::vector<Line> in_row(rows), in_column(columns);
  for (Line& line : in_row) line.stretches.insert({0, columns - 1});
  for (Line& line : in_column) line.stretches.insert({0, rows - 1});
  std::vector<std::vector<int>> seconds(rows, std::vector<int>(columns, -1));
  std::queue<std::pair<int, int>> queue;
  const auto arrive = [&](int row, int column, int time) {
    seconds[row][column] = time;
    in_row[row].remove(column);
    in_column[column].remove(row);
    queue.push({row, column});
  };
  arrive(start_row - 1, start_column - 1, 0);
  for (; !queue.empty(); queue.pop()) {
    const auto [row, column] = queue.front();
    for (int direction = 0; direction < 4; ++direction) {
      const bool along_row = direction < 2;
      const Line& line = along_row ? in_row[row] : in_column[column];
      const int here = along_row ? column : row;
      for (int next; (next = line.nearest(here, direction % 2 == 0)) >= 0;) {
        const int next_row = along_row ? row : next, next_column = along_row ? next : column;
        if (std::abs(next - here) > reach || grid[next_row][next_column] == '#') break;
        arrive(next_row, next_column, seconds[row][column] + 1);
      }
    }
  }
  std::cout << seconds[end_row - 1][end_column - 1] << '\n';
}
