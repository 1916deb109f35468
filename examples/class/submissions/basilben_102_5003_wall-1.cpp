#include <cstdio>
#include <queue>
using namespace std;

struct State {
  int r, c, broken;
};
int n, m, dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};
char grid[1002][1002];
int cells[1002][1002][2];

int search() {
  queue<State> q;
  q.push({0, 0, 0});
  cells[0][0][0] = 1;
  while (!q.empty()) {
    State s = q.front();
    q.pop();
    if (s.r == n - 1 && s.c == m - 1)
      return cells[s.r][s.c][s.broken];
    for (int d = 0; d < 4; d++) {
      int r = s.r + dr[d], c = s.c + dc[d];
      if (r < 0 || r >= n || c < 0 || c >= m)
        continue;
      int broken = s.broken + (grid[r][c] == '1');
      if (broken > 1 || cells[r][c][0] || cells[r][c][1])
        continue;
      cells[r][c][broken] = cells[s.r][s.c][s.broken] + 1;
      q.push({r, c, broken});
    }
  }
  return -1;
}

int main() {
  scanf("%d %d", &n, &m);
  for (int r = 0; r < n; r++)
    scanf("%s", grid[r]);
  printf("%d\n", search());
}
