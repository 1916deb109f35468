#include <cstdio>
#include <cstring>
#include <queue>
using namespace std;
char a[1005][1005];
int d[1005][1005];
int dx[4] = {1, -1, 0, 0}, dy[4] = {0, 0, 1, -1};
int main() {
  int n, m, k, sx, sy, ex, ey;
  scanf("%d %d %d", &n, &m, &k);
  for (int i = 0; i < n; i++)
    scanf("%s", a[i]);
  scanf("%d %d %d %d", &sx, &sy, &ex, &ey);
  sx--;
  sy--;
  ex--;
  ey--;
  memset(d, -1, sizeof d);
  queue<pair<int, int>> q;
  q.push({sx, sy});
  d[sx][sy] = 0;
  while (!q.empty()) {
    auto [x, y] = q.front();
    q.pop();
    for (int i = 0; i < 4; i++)
      for (int j = 1; j <= k; j++) {
        int u = x + dx[i] * j, v = y + dy[i] * j;
        if (u < 0 || v < 0 || u >= n || v >= m)
          break;
        if (a[u][v] == '#')
          break;
        if (d[u][v] != -1 && d[u][v] <= d[x][y])
          break;
        if (d[u][v] != -1)
          continue;
        d[u][v] = d[x][y] + 1;
        q.push({u, v});
      }
  }
  printf("%d\n", d[ex][ey]);
}
