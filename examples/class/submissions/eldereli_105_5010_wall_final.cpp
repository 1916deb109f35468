#include <bits/stdc++.h>
using namespace std;
const int INF = 1e9;
int H, W;
vector<string> g;
vector<vector<int>> flood(int r, int c) {
  vector<vector<int>> D(H, vector<int>(W, INF));
  deque<pair<int, int>> Q{{r, c}};
  D[r][c] = 0;
  while (Q.size()) {
    auto [y, x] = Q.front();
    Q.pop_front();
    for (auto [v, u] : {pair{y + 1, x}, pair{y, x + 1}, pair{y - 1, x}, pair{y, x - 1}}) {
      if (v < 0 || u < 0 || v >= H || u >= W || D[v][u] != INF)
        continue;
      D[v][u] = D[y][x] + 1;
      if (g[v][u] == '0')
        Q.emplace_back(v, u);
    }
  }
  return D;
}
int main() {
  cin >> H >> W;
  g.resize(H);
  for (auto &s : g)
    cin >> s;
  auto A = flood(0, 0), B = flood(H - 1, W - 1);
  int best = INF;
  for (int i = 0; i < H; i++)
    for (int j = 0; j < W; j++)
      best = min(best, A[i][j] + B[i][j] + 1);
  cout << (best >= INF ? -1 : best);
}
