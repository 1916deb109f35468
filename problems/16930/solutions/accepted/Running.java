package course.graphs;

import java.util.*;

public class Running {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int n = in.nextInt(), m = in.nextInt(), k = in.nextInt();
    String[] grid = new String[n];
    int[][] seconds = new int[n][m];
    for (int r = 0; r < n; r++) {
      grid[r] = in.next();
      Arrays.fill(seconds[r], Integer.MAX_VALUE);
    }
    int[] start = {in.nextInt() - 1, in.nextInt() - 1};
    int goalRow = in.nextInt() - 1, goalColumn = in.nextInt() - 1;

    Deque<int[]> queue = new ArrayDeque<>(List.of(start));
    seconds[start[0]][start[1]] = 0;
    int[][] ways = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
    while (!queue.isEmpty()) {
      int[] at = queue.poll();
      int now = seconds[at[0]][at[1]];
      for (int[] way : ways) {
        for (int step = 1; step <= k; step++) {
          int r = at[0] + way[0] * step, c = at[1] + way[1] * step;
          if (r < 0 || r >= n || c < 0 || c >= m || grid[r].charAt(c) == '#' || seconds[r][c] <= now) break;
          if (seconds[r][c] == Integer.MAX_VALUE) queue.add(new int[] {r, c});
          seconds[r][c] = now + 1;
        }
      }
    }
    int answer = seconds[goalRow][goalColumn];
    System.out.println(answer == Integer.MAX_VALUE ? -1 : answer);
  }
}
