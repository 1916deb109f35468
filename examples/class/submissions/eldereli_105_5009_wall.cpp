#include <iostream>
#include <queue>
#include <string>
#include <vector>
class Maze {
  int rows_, cols_;
  std::vector<std::string> cells_;

public:
  explicit Maze(std::istream &in) {
    in >> rows_ >> cols_;
    for (int i = 0; i < rows_; ++i) {
      std::string l;
      in >> l;
      cells_.push_back(l);
    }
  }
  int shortest() const {
    std::vector<std::vector<std::vector<int>>> dist(
        rows_, std::vector<std::vector<int>>(cols_, std::vector<int>(2, -1)));
    std::queue<std::vector<int>> open;
    open.push({0, 0, 1});
    dist[0][0][1] = 1;
    const std::vector<std::vector<int>> moves = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    while (!open.empty()) {
      auto at = open.front();
      open.pop();
      int here = dist[at[0]][at[1]][at[2]];
      if (at[0] + 1 == rows_ && at[1] + 1 == cols_)
        return here;
      for (const auto &m : moves) {
        int r = at[0] + m[0], c = at[1] + m[1];
        if (r < 0 || c < 0 || r >= rows_ || c >= cols_)
          continue;
        int left = at[2] - (cells_[r][c] - '0');
        if (left >= 0 && dist[r][c][left] < 0) {
          dist[r][c][left] = here + 1;
          open.push({r, c, left});
        }
      }
    }
    return -1;
  }
};
int main() { std::cout << Maze(std::cin).shortest() << "\n"; }
