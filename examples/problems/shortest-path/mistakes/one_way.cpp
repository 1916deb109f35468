// Takes the roads for one-way.
#include <iostream>
#include <queue>
#include <vector>

int main() {
  int n, m;
  std::cin >> n >> m;
  std::vector<std::vector<std::pair<int, int>>> roads(n + 1);
  for (int u, v, length; m-- > 0 && std::cin >> u >> v >> length;) {
    roads[u].push_back({v, length});
  }
  std::vector<long long> distance(n + 1, -1);
  std::priority_queue<std::pair<long long, int>> nearest;
  distance[1] = 0;
  nearest.push({0, 1});
  while (!nearest.empty()) {
    const auto [negated, town] = nearest.top();
    nearest.pop();
    if (-negated > distance[town]) continue;
    for (const auto& [next, length] : roads[town]) {
      if (distance[next] >= 0 && distance[next] <= distance[town] + length) continue;
      distance[next] = distance[town] + length;
      nearest.push({-distance[next], next});
    }
  }
  std::cout << distance[n] << "\n";
}
