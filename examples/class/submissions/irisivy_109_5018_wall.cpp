#include <iostream>
#include <list>
using namespace std
struct Node {
  int row;
  int col;
  int count;
  bool broke;
};
string miro[1001];
bool chk[2][1001][1001];
int main() {
  int sero, garo;
  cin >> sero >> garo;
  for (int i = 0; i < sero; i++)
    cin >> miro[i];
  list<Node> li;
  li.push_back({0, 0, 1, false});
  while (li.size() > 0) {
    Node n = li.front();
    li.pop_front();
    if (n.row < 0 || n.col < 0 || n.row >= sero || n.col >= garo)
      continue;
    if (miro[n.row][n.col] == '1') {
      if (n.broke)
        continue;
      n.broke = true;
    }
    if (chk[n.broke][n.row][n.col])
      continue;
    chk[n.broke][n.row][n.col] = true;
    if (n.row == sero - 1 && n.col == garo - 1) {
      cout << n.count;
      return 0;
    }
    li.push_back({n.row + 1, n.col, n.count + 1, n.broke});
    li.push_back({n.row - 1, n.col, n.count + 1, n.broke});
    li.push_back({n.row, n.col + 1, n.count + 1, n.broke});
    li.push_back({n.row, n.col - 1, n.count + 1, n.broke});
  }
  cout << -1;
}
