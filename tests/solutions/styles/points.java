import java.awt.Point;
import java.util.*;

public class Main {
    static Set<Point> apples = new HashSet<>();
    static Queue<int[]> turns = new LinkedList<>();
    static Deque<Point> body = new LinkedList<>();

    static int play(int n) {
        int x = 1, y = 1, dx = 1, dy = 0;
        body.offer(new Point(1, 1));
        for (int t = 1; ; t++) {
            x += dx;
            y += dy;
            // head: y, x
            Point head = new Point(x, y);
            if (x == 0 || y == 0 || x > n || y > n || body.contains(head)) return t;
            body.offer(head);
            if (!apples.remove(head)) body.poll();
            // length: body.size()
            if (!turns.isEmpty() && turns.peek()[0] == t) {
                int sign = turns.poll()[1], before = dx;
                dx = -sign * dy;
                dy = sign * before;
            }
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        for (int k = in.nextInt(); k > 0; k--) {
            int r = in.nextInt(), c = in.nextInt();
            apples.add(new Point(c, r));
        }
        for (int k = in.nextInt(); k > 0; k--) {
            turns.add(new int[] {in.nextInt(), in.next().equals("D") ? 1 : -1});
        }
        System.out.println(play(n));
    }
}
