#include <bits/stdc++.h>
using namespace std;
#define FOR(i, a, b) for (int i = a; i < b; i++)
typedef pair<int, int> pii;
int n, m, k, D[1001][1001];
char B[1001][1002];
int main() {
  cin >> n >> m >> k;
  FOR(i, 0, n) cin >> B[i];
  int p, q, r, s;
  cin >> p >> q >> r >> s;
  p--, q--, r--, s--;
  memset(D, 0x3f, sizeof D);
  priority_queue<pair<int, pii>> pq;
  pq.push({D[p][q] = 0, {p, q}});
  while (pq.size()) {
    int w = -pq.top().first;
    auto [x, y] = pq.top().second;
    pq.pop();
    FOR(t, 0, 4) {
      int u = x, v = y;
      FOR(z, 0, k) {
        u += (t == 0) - (t == 1);
        v += (t == 2) - (t == 3);
        if (u < 0 || v < 0 || u >= n || v >= m || B[u][v] != '.' || D[u][v] <= w)
          break;
        if (D[u][v] > w + 1)
          D[u][v] = w + 1, pq.push({-w - 1, {u, v}});
      }
    }
  }
  cout << (D[r][s] > 1e9 ? -1 : D[r][s]);
}
