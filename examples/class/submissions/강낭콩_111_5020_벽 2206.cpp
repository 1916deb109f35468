#include <bits/stdc++.h>
using namespace std;
int main() {
  int n, m;
  cin >> n >> m;
  string all;
  for (string t; cin >> t;)
    all += t;
  unordered_map<int, int> depth{{0, 1}};
  queue<int> frontier;
  frontier.push(0);
  const int layer = n * m;
  for (; !frontier.empty(); frontier.pop()) {
    int s = frontier.front(), p = s % layer;
    if (p == layer - 1) {
      cout << depth[s] << '\n';
      return 0;
    }
    auto visit = [&](int delta) {
      int t = s + delta + (all[p + delta] == '1' ? layer : 0);
      if (t < 2 * layer && depth.emplace(t, depth[s] + 1).second)
        frontier.push(t);
    };
    if (p % m)
      visit(-1);
    if (p % m != m - 1)
      visit(1);
    if (p >= m)
      visit(-m);
    if (p + m < layer)
      visit(m);
  }
  cout << "-1\n";
}
