#include <cstdio>
#include <queue>
using namespace std;

int n, m, k, dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};
char grid[1002][1002];
int seconds[1002][1002]; // one more than the time, and 0 until reached

int main() {
  int x1, y1, x2, y2;
  scanf("%d %d %d", &n, &m, &k);
  for (int r = 1; r <= n; r++)
    scanf("%s", grid[r] + 1);
  scanf("%d %d %d %d", &x1, &y1, &x2, &y2);
  queue<pair<int, int>> q;
  q.push({x1, y1});
  seconds[x1][y1] = 1;
  while (!q.empty() && !seconds[x2][y2]) {
    auto [x, y] = q.front();
    q.pop();
    for (int d = 0; d < 4; d++) {
      for (int step = 1; step <= k; step++) {
        int r = x + dr[d] * step, c = y + dc[d] * step;
        if (r < 1 || r > n || c < 1 || c > m)
          break;
        if (grid[r][c] == '#')
          break;
        if (seconds[r][c])
          continue;
        seconds[r][c] = seconds[x][y] + 1;
        q.push({r, c});
      }
    }
  }
  printf("%d\n", seconds[x2][y2] - 1);
}
