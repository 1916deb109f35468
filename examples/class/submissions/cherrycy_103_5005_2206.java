import java.awt.Point;
import java.util.LinkedList;
import java.util.Scanner;
public class Main {
  static String[] lines;
  static int h, w;
  static int[][] from(int y, int x) {
    int[][] t = new int[h][w];
    t[y][x] = 1;
    LinkedList<Point> list = new LinkedList<Point>();
    list.add(new Point(x, y));
    while (list.size() != 0) {
      Point p = list.removeFirst();
      for (Point o : new Point[] {new Point(p.x + 1, p.y), new Point(p.x - 1, p.y),
                                  new Point(p.x, p.y + 1), new Point(p.x, p.y - 1)})
        if (o.x >= 0 && o.y >= 0 && o.x < w && o.y < h && t[o.y][o.x] == 0) {
          t[o.y][o.x] = t[p.y][p.x] + 1;
          if (lines[o.y].charAt(o.x) == '0')
            list.add(o);
        }
    }
    return t;
  }
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    h = in.nextInt();
    w = in.nextInt();
    in.nextLine();
    lines = new String[h];
    for (int i = 0; i < h; i++)
      lines[i] = in.nextLine();
    int[][] s = from(0, 0), e = from(h - 1, w - 1);
    int min = -1;
    for (int i = 0; i < h; i++)
      for (int j = 0; j < w; j++)
        if (s[i][j] > 0 && e[i][j] > 0 && (min < 0 || s[i][j] + e[i][j] - 1 < min))
          min = s[i][j] + e[i][j] - 1;
    System.out.println(min);
  }
}
