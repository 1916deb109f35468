#include <cstdio>
#include <queue>
using namespace std;
struct S {
  int x, y, b;
};
int n, m, a[1001][1001], d[1001][1001][2];
int dx[4] = {1, -1, 0, 0}, dy[4] = {0, 0, 1, -1};
int main() {
  scanf("%d %d", &n, &m);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      scanf("%1d", &a[i][j]);
  queue<S> q;
  q.push({0, 0, 0});
  d[0][0][0] = 1;
  while (!q.empty()) {
    S c = q.front();
    q.pop();
    if (c.x == n - 1 && c.y == m - 1) {
      printf("%d\n", d[c.x][c.y][c.b]);
      return 0;
    }
    for (int i = 0; i < 4; i++) {
      int x = c.x + dx[i], y = c.y + dy[i];
      if (x < 0 || y < 0 || x >= n || y >= m)
        continue;
      int b = c.b + a[x][y];
      if (b > 1 || d[x][y][b])
        continue;
      d[x][y][b] = d[c.x][c.y][c.b] + 1;
      q.push({x, y, b});
    }
  }
  puts("-1");
}
