// Tries every move from every cell, over and over, until no time improves.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
  const int far = 1000000000;
  int n, m, k, x1, y1, x2, y2;
  cin >> n >> m >> k;
  vector<string> grid(n);
  for (string& row : grid) cin >> row;
  cin >> x1 >> y1 >> x2 >> y2;
  vector<vector<int>> best(n, vector<int>(m, far));
  best[x1 - 1][y1 - 1] = 0;
  for (bool improved = true; improved;) {
    improved = false;
    for (int i = 0; i < n * m * 4; i++) {
      int r = i / 4 / m, c = i / 4 % m, d = i % 4, time = best[r][c] + 1;
      for (int step = 0; step < k && time < far; step++) {
        r += (d == 0) - (d == 1);
        c += (d == 2) - (d == 3);
        if (r < 0 || r >= n || c < 0 || c >= m || grid[r][c] == '#') break;
        if (time < best[r][c]) best[r][c] = time, improved = true;
      }
    }
  }
  cout << (best[x2 - 1][y2 - 1] == far ? -1 : best[x2 - 1][y2 - 1]) << '\n';
}
