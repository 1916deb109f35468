// Usage: generator ROWS COLUMNS SEED STEP...
// Starts from a free grid and applies each step in turn. The output is the same on every machine:
// mt19937's sequence is fixed by the standard, which its distributions are not.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <vector>

std::vector<std::string> grid;
std::mt19937 engine;

int rows() { return static_cast<int>(grid.size()); }
int columns() { return static_cast<int>(grid[0].size()); }
int below(int bound) { return static_cast<int>(engine() % bound); }

template <typename Test>
void set_where(char value, Test test) {
  for (int r = 0; r < rows(); ++r) {
    for (int c = 0; c < columns(); ++c) {
      if (test(r, c)) grid[r][c] = value;
    }
  }
}

// One corridor that winds down the grid between walls of that thickness.
void snake(int thickness) {
  const int period = thickness + 1;
  set_where('1', [&](int r, int c) { return r % period != 0 && c != (r / period % 2 == 0 ? columns() - 1 : 0); });
  set_where('0', [&](int r, int) { return r == rows() - 1; });
}

// A corridor of diagonal staircases. It covers two thirds of the grid, for the largest answers.
void staircase() {
  set_where('1', [](int r, int c) {
    const bool gap = (r + c) / 3 % 2 == 0 ? r == 0 || c == columns() - 1 : c == 0 || r == rows() - 1;
    return (r + c) % 3 == 2 && !gap;
  });
}

// A maze without loops, whose walls have that thickness.
void maze(int thickness) {
  const int period = thickness + 1;
  const int down[] = {1, 0, -1, 0};
  const int right[] = {0, 1, 0, -1};
  set_where('1', [](int, int) { return true; });
  grid[0][0] = '0';
  std::vector<std::pair<int, int>> trail{{0, 0}};
  while (!trail.empty()) {
    const auto [r, c] = trail.back();
    std::vector<int> ways;
    for (int way = 0; way < 4; ++way) {
      const int next_r = r + down[way] * period;
      const int next_c = c + right[way] * period;
      if (next_r >= 0 && next_r < rows() && next_c >= 0 && next_c < columns() && grid[next_r][next_c] == '1') ways.push_back(way);
    }
    if (ways.empty()) {
      trail.pop_back();
      continue;
    }
    const int way = ways[below(static_cast<int>(ways.size()))];
    for (int i = 1; i <= period; ++i) grid[r + down[way] * i][c + right[way] * i] = '0';
    trail.emplace_back(r + down[way] * period, c + right[way] * period);
  }
  // Joins the goal to the nearest junction.
  set_where('0', [&](int r, int c) { return r >= (rows() - 1) / period * period && c >= (columns() - 1) / period * period; });
}

// Corridors in the shape of an H, with a smaller H at each of its four tips.
void branch(int r, int c, int arm) {
  if (arm < 3) return;
  for (int i = -arm; i <= arm; ++i) grid[r][c + i] = grid[r + i][c - arm] = grid[r + i][c + arm] = '0';
  for (const int down : {-arm, arm}) {
    for (const int right : {-arm, arm}) branch(r + down, c + right, arm / 2);
  }
}

// All its tips are equally far from the start, so a search holds tens of thousands of cells at once.
// The goal lies beyond the tip at the top right. The grid must be 1000 by 1000.
void tree() {
  const int centre = 500;
  const int arm = 192;
  const int reach = 2 * arm - 3;
  set_where('1', [](int, int) { return true; });
  branch(centre, centre, arm);
  set_where('0', [&](int r, int c) { return (r == 0 && c <= centre) || (c == centre && r <= centre); });
  set_where('0', [&](int r, int c) { return (r == centre - reach && c >= centre + reach) || (c == columns() - 1 && r >= centre - reach); });
}

void transpose() {
  std::vector<std::string> turned(columns(), std::string(rows(), '0'));
  for (int r = 0; r < rows(); ++r) {
    for (int c = 0; c < columns(); ++c) turned[c][r] = grid[r][c];
  }
  grid = turned;
}

// Clears a corner and fences it in with walls of that thickness.
template <typename Distance>
void fence(int thickness, Distance distance) {
  set_where('0', [&](int r, int c) { return distance(r, c) <= thickness + 3; });
  set_where('1', [&](int r, int c) { return distance(r, c) <= thickness; });
}

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  grid.assign(std::atoi(argv[1]), std::string(std::atoi(argv[2]), '0'));
  engine.seed(std::atoi(argv[3]));
  for (int i = 4; i < argc; ++i) {
    const std::string word = argv[i];
    const std::string step = word.substr(0, word.find('='));
    const int value = std::atoi(word.substr(word.find('=') + 1).c_str());
    if (step == "walls") {  // per thousand cells
      set_where('1', [&](int, int) { return below(1000) < value; });
    } else if (step == "holes") {
      set_where('0', [&](int, int) { return below(1000) < value; });
    } else if (step == "wall-row") {
      set_where('1', [&](int r, int) { return r == value; });
    } else if (step == "fence-start") {
      fence(value, [](int r, int c) { return r + c; });
    } else if (step == "fence-goal") {
      fence(value, [](int r, int c) { return rows() - 1 - r + columns() - 1 - c; });
    } else if (step == "snake") {
      snake(value);
    } else if (step == "staircase") {
      staircase();
    } else if (step == "tree") {
      tree();
    } else if (step == "maze") {
      maze(value);
    } else if (step == "transpose") {
      transpose();
    } else {
      std::cerr << "unknown step " << word << '\n';
      return 2;
    }
  }
  grid.front().front() = grid.back().back() = '0';
  std::cout << rows() << ' ' << columns() << '\n';
  for (const std::string& row : grid) std::cout << row << '\n';
}
