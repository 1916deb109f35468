#include <stdio.h>
char map[1005][1005], seen[2000005];
int Q[2000005], head, tail, R, C;
void go(int r, int c, int w) {
  if (r < 0 || r == R || c < 0 || c == C)
    return;
  if (map[r][c] == '1') {
    if (w)
      return;
    w = 1;
  }
  int id = (r * C + c) * 2 + w;
  if (!seen[id]) {
    seen[id] = 1;
    Q[tail++] = id;
  }
}
int main() {
  scanf("%d%d", &R, &C);
  for (int i = 0; i < R; i++)
    scanf("%s", map[i]);
  go(0, 0, 0);
  for (int step = 1; head < tail; step++)
    for (int end = tail; head < end; head++) {
      int w = Q[head] & 1, r = Q[head] / 2 / C, c = Q[head] / 2 % C;
      if (r == R - 1 && c == C - 1)
        return printf("%d", step), 0;
      go(r - 1, c, w);
      go(r, c + 1, w);
      go(r + 1, c, w);
      go(r, c - 1, w);
    }
  printf("-1");
}
