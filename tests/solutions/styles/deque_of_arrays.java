import java.io.*;
import java.util.*;

public class Main {
    static int[] dx = {0, 1, 0, -1};
    static int[] dy = {1, 0, -1, 0};

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(br.readLine());
        int[][] map = new int[n][n];
        for (int k = Integer.parseInt(br.readLine()); k > 0; k--) {
            StringTokenizer st = new StringTokenizer(br.readLine());
            map[Integer.parseInt(st.nextToken()) - 1][Integer.parseInt(st.nextToken()) - 1] = 1;
        }
        HashMap<Integer, String> turns = new HashMap<>();
        for (int k = Integer.parseInt(br.readLine()); k > 0; k--) {
            StringTokenizer st = new StringTokenizer(br.readLine());
            turns.put(Integer.parseInt(st.nextToken()), st.nextToken());
        }
        Deque<int[]> snake = new ArrayDeque<>();
        snake.add(new int[] {0, 0});
        int x = 0, y = 0, d = 0, time = 0;
        game:
        while (true) {
            time++;
            int nx = x + dx[d], ny = y + dy[d];
            // head: nx + 1, ny + 1
            if (nx < 0 || ny < 0 || nx >= n || ny >= n) break;
            for (int[] part : snake) {
                if (part[0] == nx && part[1] == ny) break game;
            }
            snake.addLast(new int[] {nx, ny});
            if (map[nx][ny] == 1) map[nx][ny] = 0;
            else snake.pollFirst();
            // length: snake.size()
            if (turns.containsKey(time)) {
                if (turns.get(time).equals("D")) d = (d + 1) % 4;
                else d = (d + 3) % 4;
            }
            x = nx;
            y = ny;
        }
        System.out.println(time);
    }
}
