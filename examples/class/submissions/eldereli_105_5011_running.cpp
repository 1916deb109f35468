#include <iostream>
#include <queue>
#include <string>
#include <tuple>
using namespace std;
string Map[1000];
int Done[1000][1000];
bool Visit[1000][1000];
int N, M, K;
int Dy[] = {0, 0, -1, 1}, Dx[] = {-1, 1, 0, 0};
bool Free(int y, int x) { return y >= 0 && x >= 0 && y < N && x < M && Map[y][x] == '.'; }
int Solve(int sy, int sx, int ey, int ex) {
  queue<tuple<int, int, int>> Q;
  Q.push(make_tuple(sy, sx, 0));
  Visit[sy][sx] = true;
  while (!Q.empty()) {
    int y = get<0>(Q.front()), x = get<1>(Q.front()), t = get<2>(Q.front());
    Q.pop();
    if (y == ey && x == ex)
      return t;
    for (int d = 0; d < 4; d++)
      for (int s = 1; s <= K && Free(y + Dy[d] * s, x + Dx[d] * s); s++) {
        int ny = y + Dy[d] * s, nx = x + Dx[d] * s;
        if (!Visit[ny][nx]) {
          Visit[ny][nx] = true;
          Done[ny][nx] = t + 1;
          Q.push(make_tuple(ny, nx, t + 1));
        } else if (Done[ny][nx] < t + 1)
          break;
      }
  }
  return -1;
}
int main() {
  cin >> N >> M >> K;
  for (int i = 0; i < N; i++)
    cin >> Map[i];
  int a, b, c, d;
  cin >> a >> b >> c >> d;
  cout << Solve(a - 1, b - 1, c - 1, d - 1) << '\n';
}
