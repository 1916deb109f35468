/* 17 MB of local arrays, and no final newline: both are common in right solutions. */
#include <stdio.h>

int main(void) {
  char grid[1000][1001];
  int seen[2000000] = {1}, queue[2000000] = {0};
  int n, m, head = 0, tail = 1, answer = -1;
  scanf("%d %d", &n, &m);
  for (int r = 0; r < n; r++) scanf("%s", grid[r]);
  while (head < tail && answer < 0) {
    int state = queue[head++], r = state / 2 / m, c = state / 2 % m;
    if (r == n - 1 && c == m - 1) answer = seen[state];
    for (int d = 0; d < 4; d++) {
      int y = r + (d == 0) - (d == 1), x = c + (d == 2) - (d == 3);
      if (y < 0 || y >= n || x < 0 || x >= m) continue;
      int broken = state % 2 + grid[y][x] - '0', next = (y * m + x) * 2 + broken;
      if (broken > 1 || seen[next]) continue;
      seen[next] = seen[state] + 1;
      queue[tail++] = next;
    }
  }
  printf("%d", answer);
  return 0;
}
