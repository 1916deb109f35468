// Searches depth first, and goes on whenever it finds a shorter way to a cell.
#include <cstdio>
#include <stack>
using namespace std;

struct State { int r, c, broken; };
int n, m, dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};
char grid[1002][1002];
int cells[1002][1002][2];

int search() {
  stack<State> q;
  q.push({0, 0, 0});
  cells[0][0][0] = 1;
  while (!q.empty()) {
    State s = q.top();
    q.pop();
    for (int d = 0; d < 4; d++) {
      int r = s.r + dr[d], c = s.c + dc[d];
      if (r < 0 || r >= n || c < 0 || c >= m) continue;
      int broken = s.broken + (grid[r][c] == '1');
      if (broken > 1 || (cells[r][c][broken] && cells[r][c][broken] <= cells[s.r][s.c][s.broken] + 1)) continue;
      cells[r][c][broken] = cells[s.r][s.c][s.broken] + 1;
      q.push({r, c, broken});
    }
  }
  int* goal = cells[n - 1][m - 1];
  return goal[0] && (!goal[1] || goal[0] < goal[1]) ? goal[0] : goal[1] ? goal[1] : -1;
}

int main() {
  scanf("%d %d", &n, &m);
  for (int r = 0; r < n; r++) scanf("%s", grid[r]);
  printf("%d\n", search());
}
