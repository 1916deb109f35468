import java.io.*;
import java.util.*;

public class Main {
  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    StringTokenizer size = new StringTokenizer(in.readLine());
    int n = Integer.parseInt(size.nextToken()), m = Integer.parseInt(size.nextToken());
    char[][] grid = new char[n][];
    for (int r = 0; r < n; r++) grid[r] = in.readLine().toCharArray();

    int[] down = {1, -1, 0, 0}, right = {0, 0, 1, -1};
    boolean[][][] seen = new boolean[n][m][2];
    Queue<int[]> queue = new ArrayDeque<>();
    queue.add(new int[] {0, 0, 0, 1});
    seen[0][0][0] = true;
    while (!queue.isEmpty()) {
      int[] at = queue.poll();
      if (at[0] == n - 1 && at[1] == m - 1) {
        System.out.println(at[3]);
        return;
      }
      for (int d = 0; d < 4; d++) {
        int r = at[0] + down[d], c = at[1] + right[d];
        if (r < 0 || r >= n || c < 0 || c >= m) continue;
        int broken = at[2] + grid[r][c] - '0';
        if (broken > 1 || seen[r][c][broken]) continue;
        seen[r][c][broken] = true;
        queue.add(new int[] {r, c, broken, at[3] + 1});
      }
    }
    System.out.println(-1);
  }
}
