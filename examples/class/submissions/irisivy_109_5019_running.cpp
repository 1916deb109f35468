#include <cstdio>
#include <queue>
#include <vector>
struct Dsu {
  std::vector<int> up;
  void init(int n) {
    up.resize(n);
    for (int i = 0; i < n; i++)
      up[i] = i;
  }
  int find(int v) {
    while (up[v] != v)
      v = up[v] = up[up[v]];
    return v;
  }
} nxt[4];
const int W = 1002, STEP[4] = {1, -1, W, -W};
char cell[W * W];
int tm_[W * W];
int main() {
  int n, m, k, x1, y1, x2, y2;
  scanf("%d %d %d", &n, &m, &k);
  for (int i = 1; i <= n; i++)
    scanf("%s", &cell[i * W + 1]);
  scanf("%d %d %d %d", &x1, &y1, &x2, &y2);
  for (Dsu &d : nxt)
    d.init(W * W);
  std::queue<int> bfs;
  auto reach = [&](int v, int t) {
    tm_[v] = t;
    bfs.push(v);
    for (int d = 0; d < 4; d++)
      nxt[d].up[v] = v + STEP[d];
  };
  reach(x1 * W + y1, 0);
  while (!bfs.empty()) {
    int v = bfs.front();
    bfs.pop();
    for (int d = 0; d < 4; d++)
      for (int u; cell[u = nxt[d].find(v)] == '.' && (u - v) / STEP[d] <= k;)
        reach(u, tm_[v] + 1);
  }
  printf("%d\n", tm_[x2 * W + y2] ? tm_[x2 * W + y2] : -1);
}
