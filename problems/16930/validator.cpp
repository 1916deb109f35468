// Exits 0 if standard input follows the statement to the byte, and otherwise says why not.
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

int line_number = 0;

[[noreturn]] void reject(const std::string& reason) {
  std::cerr << "line " << line_number << ": " << reason << '\n';
  std::exit(1);
}

std::string read_line() {
  std::string line;
  ++line_number;
  if (!std::getline(std::cin, line) || std::cin.eof()) reject("it is missing, or has no line feed");
  return line;
}

// One line of numbers, each from `least` to its own bound, with single spaces between them.
std::vector<int> read_numbers(const std::vector<int>& least, const std::vector<int>& most) {
  const std::string line = read_line();
  std::istringstream words(line);
  std::vector<int> numbers(most.size());
  std::string canonical;
  for (size_t i = 0; i < numbers.size(); ++i) {
    words >> numbers[i];
    if (numbers[i] < least[i] || numbers[i] > most[i]) reject("number " + std::to_string(i + 1) + " is out of range");
    canonical += (i == 0 ? "" : " ") + std::to_string(numbers[i]);
  }
  if (line != canonical) reject("expected '" + canonical + "'");
  return numbers;
}

int main() {
  std::ios::sync_with_stdio(false);
  const std::vector<int> size = read_numbers({2, 2, 1}, {1000, 1000, 1000});
  std::vector<std::string> grid(size[0]);
  for (std::string& row : grid) {
    row = read_line();
    if (static_cast<int>(row.size()) != size[1]) reject("expected M characters");
    if (row.find_first_not_of(".#") != std::string::npos) reject("expected only . and #");
  }
  const std::vector<int> ends = read_numbers({1, 1, 1, 1}, {size[0], size[1], size[0], size[1]});
  if (ends[0] == ends[2] && ends[1] == ends[3]) reject("the start and the goal must differ");
  if (grid[ends[0] - 1][ends[1] - 1] != '.' || grid[ends[2] - 1][ends[3] - 1] != '.') reject("both ends must be free");
  if (std::cin.peek() != EOF) reject("there is text after it");
}
