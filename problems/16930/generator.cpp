// Usage: generator ROWS COLUMNS K SEED STEP...
// Starts from a free hall, with the start at the top left and the goal at the bottom right, and applies
// each step in turn. It uses only mt19937's raw sequence, which is the same on every machine.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <vector>

struct Cell {
  int row;
  int column;
};

struct Hall {
  int rows;
  int columns;
  std::mt19937 engine;
  std::vector<std::string> grid = std::vector<std::string>(rows, std::string(columns, '.'));
  Cell start{0, 0};
  Cell goal{rows - 1, columns - 1};

  int pick(int count) { return static_cast<int>(engine() % count); }
  char& at(Cell cell) { return grid[cell.row][cell.column]; }
  bool holds(Cell cell) const { return cell.row >= 0 && cell.row < rows && cell.column >= 0 && cell.column < columns; }

  template <typename Test>
  void add_walls(Test is_wall) {
    for (int i = 0; i < rows * columns; ++i) {
      if (is_wall(i / columns, i % columns)) grid[i / columns][i % columns] = '#';
    }
  }

  // Every cell that can be reached from `from`, nearest first.
  std::vector<Cell> flood(Cell from) const {
    std::vector<std::string> left = grid;
    std::vector<Cell> found{from};
    left[from.row][from.column] = '#';
    for (size_t i = 0; i < found.size(); ++i) {
      for (const Cell way : {Cell{0, 1}, Cell{1, 0}, Cell{0, -1}, Cell{-1, 0}}) {
        const Cell next{found[i].row + way.row, found[i].column + way.column};
        if (!holds(next) || left[next.row][next.column] == '#') continue;
        left[next.row][next.column] = '#';
        found.push_back(next);
      }
    }
    return found;
  }

  // Puts the two ends far apart in the part that surrounds the centre.
  void spread_ends() {
    at({rows / 2, columns / 2}) = '.';
    start = flood({rows / 2, columns / 2}).back();
    goal = flood(start).back();
  }

  // A random square room in which the two doorways are connected.
  Hall random_room(int size, Cell entrance, Cell exit) {
    for (;;) {
      Hall room{size, size, std::mt19937(engine())};
      const int density = 100 + pick(300);
      room.add_walls([&](int, int) { return room.pick(1000) < density; });
      room.at(entrance) = room.at(exit) = '.';
      for (const Cell cell : room.flood(entrance)) {
        if (cell.row == exit.row && cell.column == exit.column) return room;
      }
    }
  }

  // A chain of small random rooms that the runner must all cross. A mistake that shows in only one
  // small case in a thousand still changes the total.
  void rooms(int size) {
    const int pitch = size + 1;
    const int across = (columns + 1) / pitch;
    const int count = across * ((rows + 1) / pitch);
    add_walls([](int, int) { return true; });
    Cell entrance{0, 0};
    for (int i = 0; i < count; ++i) {
      const bool rightwards = i / across % 2 == 0;
      const Cell corner{i / across * pitch, (rightwards ? i % across : across - 1 - i % across) * pitch};
      const bool turning = i % across == across - 1;
      const int door = pick(size);
      const Cell exit = turning ? Cell{size - 1, door} : Cell{door, rightwards ? size - 1 : 0};
      const Hall room = random_room(size, entrance, exit);
      for (int r = 0; r < size; ++r) grid[corner.row + r].replace(corner.column, size, room.grid[r]);
      goal = {corner.row + exit.row, corner.column + exit.column};
      if (i + 1 == count) break;
      at(turning ? Cell{goal.row + 1, goal.column} : Cell{goal.row, goal.column + (rightwards ? 1 : -1)}) = '.';
      entrance = turning ? Cell{0, door} : Cell{door, rightwards ? 0 : size - 1};
    }
  }

  void transpose() {
    Hall turned{columns, rows, engine};
    turned.add_walls([&](int r, int c) { return grid[c][r] == '#'; });
    turned.start = {start.column, start.row};
    turned.goal = {goal.column, goal.row};
    *this = turned;
  }

  bool apply(const std::string& step, int value) {
    if (step == "walls") {  // per thousand cells
      add_walls([&](int, int) { return pick(1000) < value; });
    } else if (step == "rooms") {
      rooms(value);
    } else if (step == "snake") {  // lanes of that width
      const int pitch = value + 1;
      add_walls([&](int r, int c) { return r % pitch == value && c != (r / pitch % 2 == 0 ? columns - 1 : 0); });
    } else if (step == "staircase") {  // a turn at every cell, over two thirds of the hall
      add_walls([&](int r, int c) {
        return (r + c) % 3 == 2 && ((r + c) % 2 == 0 ? r > 0 && c < columns - 1 : c > 0 && r < rows - 1);
      });
    } else if (step == "seal-goal") {
      add_walls([&](int r, int c) { return std::abs(r - goal.row) + std::abs(c - goal.column) == 1; });
    } else if (step == "hide-goal") {  // at the end of a short winding passage, so it is reached last
      add_walls([&](int r, int c) {
        const int up = rows - 1 - r;
        const int left = columns - 1 - c;
        return up < 8 && left < 8 && (up - left == 2 || left - up == 1);
      });
    } else if (step == "start-in-centre") {
      start = {rows / 2, columns / 2};
    } else if (step == "spread-ends") {
      spread_ends();
    } else if (step == "reverse") {
      std::swap(start, goal);
    } else if (step == "transpose") {
      transpose();
    } else {
      return false;
    }
    return true;
  }
};

int main(int argc, char** argv) {
  if (argc < 5) return 2;
  Hall hall{std::atoi(argv[1]), std::atoi(argv[2]), std::mt19937(std::atoi(argv[4]))};
  for (const std::string& word : std::vector<std::string>(argv + 5, argv + argc)) {
    if (hall.apply(word.substr(0, word.find('=')), std::atoi(word.c_str() + (word.find('=') + 1)))) continue;
    std::cerr << "unknown step " << word << '\n';
    return 2;
  }
  hall.at(hall.start) = hall.at(hall.goal) = '.';
  std::cout << hall.rows << ' ' << hall.columns << ' ' << argv[3] << '\n';
  for (const std::string& row : hall.grid) std::cout << row << '\n';
  std::cout << hall.start.row + 1 << ' ' << hall.start.column + 1 << ' ' << hall.goal.row + 1 << ' ' << hall.goal.column + 1 << '\n';
}
