import java.util.*;

public class Main {
    static int n, hi, hj, ti, tj, dir, time;
    static boolean[][] apple = new boolean[100][100], taken = new boolean[100][100];
    static int[][] left = new int[100][100];
    static int[] DI = {0, 1, 0, -1}, DJ = {1, 0, -1, 0};

    static void step() {
        time++;
        left[hi][hj] = dir;
        hi += DI[dir];
        hj += DJ[dir];
        // head: hi + 1, hj + 1
        if (hi < 0 || hj < 0 || hi >= n || hj >= n || taken[hi][hj]) throw new IllegalStateException();
        taken[hi][hj] = true;
        if (apple[hi][hj]) {
            apple[hi][hj] = false;
        } else {
            taken[ti][tj] = false;
            int way = left[ti][tj];
            ti += DI[way];
            tj += DJ[way];
        }
        // length: Arrays.deepToString(taken).split("true").length - 1
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        for (int k = in.nextInt(); k > 0; k--) apple[in.nextInt() - 1][in.nextInt() - 1] = true;
        taken[0][0] = true;
        try {
            for (int k = in.nextInt(); k > 0; k--) {
                int until = in.nextInt();
                while (time < until) step();
                dir = (dir + (in.next().equals("L") ? 3 : 1)) % 4;
            }
            while (true) step();
        } catch (IllegalStateException crash) {
            System.out.println(time);
        }
    }
}
