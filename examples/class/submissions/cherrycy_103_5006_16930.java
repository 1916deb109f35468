import java.io.*;
import java.util.*;
public class Main {
  static BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
  static int[] ints() throws IOException {
    return Arrays.stream(br.readLine().split(" ")).mapToInt(Integer::parseInt).toArray();
  }
  public static void main(String[] args) throws Exception {
    int[] h = ints();
    char[][] floor = new char[h[0]][];
    int[][] time = new int[h[0]][h[1]];
    for (int r = 0; r < h[0]; r++) {
      floor[r] = br.readLine().toCharArray();
      Arrays.fill(time[r], Integer.MAX_VALUE);
    }
    int[] p = ints();
    ArrayDeque<int[]> queue = new ArrayDeque<>();
    queue.add(new int[] {p[0] - 1, p[1] - 1, 0});
    time[p[0] - 1][p[1] - 1] = 0;
    int result = -1;
    while (!queue.isEmpty()) {
      int[] cur = queue.poll();
      if (cur[0] == p[2] - 1 && cur[1] == p[3] - 1) {
        result = cur[2];
        break;
      }
      for (int[] mv : new int[][] {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        int r = cur[0], c = cur[1];
        for (int s = 0; s < h[2]; s++) {
          r += mv[0];
          c += mv[1];
          if (r < 0 || c < 0 || r >= h[0] || c >= h[1] || floor[r][c] == '#' ||
              time[r][c] <= cur[2])
            break;
          if (time[r][c] > cur[2] + 1) {
            time[r][c] = cur[2] + 1;
            queue.add(new int[] {r, c, cur[2] + 1});
          }
        }
      }
    }
    System.out.println(result);
  }
}
