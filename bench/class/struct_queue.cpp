#include <cstdio>
#include <queue>
using namespace std;

struct Node {
  int y, x, broken, length;
};

int rows, columns;
char grid[1002][1002];
bool seen[2][1002][1002];

int main() {
  if (scanf("%d %d", &rows, &columns) != 2) return 1;
  for (int i = 1; i <= rows; i++) {
    if (scanf("%s", grid[i] + 1) != 1) return 1;
  }
  const int step[5] = {0, 1, 0, -1, 0};
  queue<Node> q;
  q.push({1, 1, 0, 1});
  seen[0][1][1] = true;
  for (; !q.empty(); q.pop()) {
    Node now = q.front();
    if (now.y == rows && now.x == columns) {
      printf("%d\n", now.length);
      return 0;
    }
    for (int d = 0; d < 4; d++) {
      Node next = {now.y + step[d], now.x + step[d + 1], now.broken, now.length + 1};
      if (grid[next.y][next.x] == 0) continue;
      if (grid[next.y][next.x] == '1') next.broken++;
      if (next.broken > 1 || seen[next.broken][next.y][next.x]) continue;
      seen[next.broken][next.y][next.x] = true;
      q.push(next);
    }
  }
  puts("-1");
}
