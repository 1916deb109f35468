// A second method: plain distances from the start and from the goal, joined at every cell.
#include <algorithm>
#include <cstdio>
#include <vector>

const int kFar = 100000000;
int n, m;
char grid[1000][1002];

// A wall gets a distance, but the search does not go on from it.
std::vector<int> distances_from(int origin) {
  std::vector<int> distance(n * m, kFar), order{origin};
  distance[origin] = 0;
  for (size_t i = 0; i < order.size(); ++i) {
    const int cell = order[i], r = cell / m, c = cell % m;
    if (grid[r][c] == '1') continue;
    for (int next : {r > 0 ? cell - m : -1, r + 1 < n ? cell + m : -1, c > 0 ? cell - 1 : -1, c + 1 < m ? cell + 1 : -1}) {
      if (next < 0 || distance[next] != kFar) continue;
      distance[next] = distance[cell] + 1;
      order.push_back(next);
    }
  }
  return distance;
}

int main() {
  scanf("%d %d", &n, &m);
  for (int r = 0; r < n; ++r) scanf("%s", grid[r]);
  const std::vector<int> from_start = distances_from(0), from_goal = distances_from(n * m - 1);
  int best = kFar;
  for (int cell = 0; cell < n * m; ++cell) best = std::min(best, from_start[cell] + from_goal[cell] + 1);
  printf("%d\n", best == kFar ? -1 : best);
}
