// Exits 0 if standard input follows the statement to the byte, and otherwise says why not.
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>

void require(bool condition, const std::string& rule) {
  if (condition) return;
  std::cerr << rule << '\n';
  std::exit(1);
}

std::string next_line() {
  std::string line;
  require(std::getline(std::cin, line) && !std::cin.eof(), "a line, or its line feed, is missing");
  return line;
}

int main() {
  std::ios::sync_with_stdio(false);
  const std::string first = next_line();
  int rows = 0;
  int columns = 0;
  std::sscanf(first.c_str(), "%5d %5d", &rows, &columns);
  require(first == std::to_string(rows) + " " + std::to_string(columns), "line 1 must be 'N M'");
  require(1 <= rows && rows <= 1000 && 1 <= columns && columns <= 1000, "N and M must be from 1 to 1000");
  for (int i = 0; i < rows; ++i) {
    const std::string row = next_line();
    require(static_cast<int>(row.size()) == columns && row.find_first_not_of("01") == std::string::npos,
            "line " + std::to_string(i + 2) + " must be M digits, each 0 or 1");
    require(i != 0 || row.front() == '0', "the top left cell must be free");
    require(i != rows - 1 || row.back() == '0', "the bottom right cell must be free");
  }
  require(std::cin.peek() == EOF, "there is text after the last row");
}
