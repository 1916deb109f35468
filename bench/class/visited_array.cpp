#include <iostream>
#include <queue>
using namespace std;

int rows, columns;
char grid[1001][1001];
int visited[1001][1001][2];
int dx[4] = {1, -1, 0, 0};
int dy[4] = {0, 0, 1, -1};

int bfs() {
  queue<pair<pair<int, int>, int>> q;
  q.push({{0, 0}, 0});
  visited[0][0][0] = 1;
  while (!q.empty()) {
    int x = q.front().first.first, y = q.front().first.second, broken = q.front().second;
    q.pop();
    if (x == rows - 1 && y == columns - 1) return visited[x][y][broken];
    for (int i = 0; i < 4; i++) {
      int nx = x + dx[i], ny = y + dy[i];
      if (nx < 0 || ny < 0 || nx >= rows || ny >= columns) continue;
      int next = broken + (grid[nx][ny] == '1');
      if (next > 1 || visited[nx][ny][next]) continue;
      visited[nx][ny][next] = visited[x][y][broken] + 1;
      q.push({{nx, ny}, next});
    }
  }
  return -1;
}

int main() {
  cin >> rows >> columns;
  for (int i = 0; i < rows; i++) cin >> grid[i];
  cout << bfs() << endl;
}
