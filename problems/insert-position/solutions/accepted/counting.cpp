#include <vector>

int position(int x, const std::vector<int>& seq) {
  int smaller = 0;
  for (int item : seq) smaller += item < x;
  return smaller;
}
