#include <deque>
#include <iostream>
#include <vector>
using namespace std;
const int INF = 987654321;
struct Pos {
  int r, c;
};
int main() {
  int N, M, K;
  cin >> N >> M >> K;
  vector<vector<char>> gym(N + 2, vector<char>(M + 2, '#'));
  for (int r = 1; r <= N; r++)
    for (int c = 1; c <= M; c++)
      cin >> gym[r][c];
  Pos s, g;
  cin >> s.r >> s.c >> g.r >> g.c;
  vector<vector<int>> sec(N + 2, vector<int>(M + 2, INF));
  deque<Pos> todo{s};
  sec[s.r][s.c] = 0;
  while (!todo.empty() && sec[g.r][g.c] == INF) {
    Pos p = todo.front();
    todo.pop_front();
    for (Pos dir : {Pos{0, 1}, Pos{1, 0}, Pos{0, -1}, Pos{-1, 0}}) {
      Pos t = p;
      for (int left = K; left > 0; left--) {
        t.r += dir.r;
        t.c += dir.c;
        if (gym[t.r][t.c] == '#' || sec[t.r][t.c] <= sec[p.r][p.c])
          break;
        if (sec[t.r][t.c] == INF) {
          sec[t.r][t.c] = sec[p.r][p.c] + 1;
          todo.push_back(t);
        }
      }
    }
  }
  cout << (sec[g.r][g.c] == INF ? -1 : sec[g.r][g.c]) << endl;
}
