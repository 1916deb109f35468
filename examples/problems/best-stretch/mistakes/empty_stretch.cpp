// Allows an empty run.
#include <iostream>

int main() {
  int n;
  std::cin >> n;
  long long best = 0, ending_here = 0;
  for (int i = 0; i < n; ++i) {
    int number;
    std::cin >> number;
    if (ending_here < 0) ending_here = 0;
    ending_here += number;
    if (ending_here > best) best = ending_here;
  }
  std::cout << best << "\n";
}
