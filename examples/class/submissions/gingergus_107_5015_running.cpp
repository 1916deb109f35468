#include <bits/stdc++.h>
int main() {
  std::size_t n, m;
  int k;
  std::cin >> n >> m >> k;
  std::vector<std::string> hall(n);
  for (auto &r : hall)
    std::cin >> r;
  std::size_t a, b, c, d;
  std::cin >> a >> b >> c >> d;
  using Cell = std::pair<std::size_t, std::size_t>;
  std::vector<Cell> wave{{a - 1, b - 1}};
  for (int second = 1; !wave.empty(); ++second) {
    for (auto [r, s] : wave)
      hall[r][s] = '#';
    std::vector<Cell> next;
    auto run = [&](Cell p, int dr, int ds) {
      for (int i = 0; i < k; ++i) {
        p.first += dr;
        p.second += ds;
        if (p.first >= n || p.second >= m)
          return;
        char &ch = hall[p.first][p.second];
        if (ch == '#')
          return;
        if (ch == '.') {
          ch = 'o';
          next.push_back(p);
        }
      }
    };
    for (Cell p : wave) {
      run(p, 1, 0);
      run(p, 0, 1);
      run(p, -1, 0);
      run(p, 0, -1);
    }
    if (hall[c - 1][d - 1] == 'o') {
      std::cout << second << '\n';
      return 0;
    }
    wave = std::move(next);
  }
  std::cout << "-1\n";
}
