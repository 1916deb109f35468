// Removes each wall in turn, and none, and searches the whole grid every time.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
  int n, m, best = -1;
  cin >> n >> m;
  vector<string> grid(n);
  for (string& row : grid) cin >> row;
  for (int gone = 0; gone < n * m; gone++) {
    if (gone > 0 && grid[gone / m][gone % m] == '0') continue;
    vector<int> cells(n * m);
    queue<int> q;
    q.push(0);
    cells[0] = 1;
    for (; !q.empty(); q.pop()) {
      for (int d = 0; d < 4; d++) {
        int r = q.front() / m + (d == 0) - (d == 1), c = q.front() % m + (d == 2) - (d == 3);
        if (r < 0 || r >= n || c < 0 || c >= m || cells[r * m + c]) continue;
        if (grid[r][c] == '1' && r * m + c != gone) continue;
        cells[r * m + c] = cells[q.front()] + 1;
        q.push(r * m + c);
      }
    }
    if (cells.back() && (best < 0 || cells.back() < best)) best = cells.back();
  }
  cout << best << '\n';
}
