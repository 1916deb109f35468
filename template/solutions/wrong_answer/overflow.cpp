// The sum does not fit into 32 bits.
#include <iostream>

int main() {
  int n = 0;
  std::cin >> n;
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) {
    int number = 0;
    std::cin >> number;
    sum += number;
  }
  std::cout << static_cast<int>(sum) << "\n";
}
