// A second method: for each direction, a union-find leads from a cell to the next one not yet reached.
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

char grid[1002 * 1002];

int next_unreached(std::vector<int>& link, int cell) {
  while (link[cell] != cell) cell = link[cell] = link[link[cell]];
  return cell;
}

int main() {
  int n, m, k, x1, y1, x2, y2;
  scanf("%d %d %d", &n, &m, &k);
  const int width = m + 2, steps[4] = {1, -1, width, -width};
  for (int r = 1; r <= n; ++r) scanf("%s", grid + r * width + 1);
  scanf("%d %d %d %d", &x1, &y1, &x2, &y2);
  std::vector<int> links[4], seconds((n + 2) * width, -1), order;
  for (auto& link : links) {
    link.resize(seconds.size());
    std::iota(link.begin(), link.end(), 0);
  }
  auto reach = [&](int cell, int time) {
    seconds[cell] = time;
    order.push_back(cell);
    for (int d = 0; d < 4; ++d) links[d][cell] = cell + steps[d];
  };
  reach(x1 * width + y1, 0);
  for (size_t i = 0; i < order.size(); ++i) {
    const int from = order[i];
    for (int d = 0; d < 4; ++d) {
      // Walls and the border are never reached, so the links stop at them.
      for (int to; to = next_unreached(links[d], from), abs(to - from) <= k * abs(steps[d]) && grid[to] == '.';) {
        reach(to, seconds[from] + 1);
      }
    }
  }
  printf("%d\n", seconds[x2 * width + y2]);
}
