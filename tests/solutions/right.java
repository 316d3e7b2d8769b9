package contest;

import java.util.*;

// The file's name is not that of its public class Wrong, nor of the real one.
public class Snake {
    public static class Unused {}

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        Set<List<Integer>> apples = new HashSet<>();
        for (int k = in.nextInt(); k > 0; k--) apples.add(List.of(in.nextInt(), in.nextInt()));
        Map<Integer, String> turns = new HashMap<>();
        for (int k = in.nextInt(); k > 0; k--) turns.put(in.nextInt(), in.next());
        Deque<List<Integer>> body = new ArrayDeque<>(List.of(List.of(1, 1)));
        int[] dr = {0, 1, 0, -1}, dc = {1, 0, -1, 0};
        int r = 1, c = 1, d = 0, t = 1;
        for (; ; t++) {
            r += dr[d];
            c += dc[d];
            if (r < 1 || c < 1 || r > n || c > n || body.contains(List.of(r, c))) break;
            body.addLast(List.of(r, c));
            if (!apples.remove(List.of(r, c))) body.removeFirst();
            if (turns.containsKey(t)) d = (d + (turns.get(t).equals("D") ? 1 : 3)) % 4;
        }
        System.out.println(t);
    }
}
