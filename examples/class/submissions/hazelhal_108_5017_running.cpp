#include <stdio.h>
char f[1002 * 1002];
int when[1002 * 1002], Q[1000001], off[] = {-1002, 1002, -1, 1};
int main(void) {
  int n, m, k, a, b, c, d, h = 0, t = 0;
  scanf("%d%d%d", &n, &m, &k);
  for (int i = 1; i <= n; i++)
    scanf("%s", f + i * 1002 + 1);
  scanf("%d%d%d%d", &a, &b, &c, &d);
  when[Q[t++] = a * 1002 + b] = 1;
  while (h < t) {
    int p = Q[h++];
    for (int z = 0; z < 4; z++)
      for (int s = 0, e = p + off[z]; s < k && f[e] == '.'; s++, e += off[z]) {
        if (!when[e])
          when[Q[t++] = e] = when[p] + 1;
        else if (when[e] != when[p] + 1)
          break;
      }
  }
  printf("%d\n", when[c * 1002 + d] - 1);
}
