import java.util.*;

// Fault: `plan` has 100 slots but is indexed by the second.
// It fails on a late turn, and also in a long game.
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        Set<Integer> food = new HashSet<>();
        for (int k = in.nextInt(); k > 0; k--) food.add(in.nextInt() * 1000 + in.nextInt());
        int[] plan = new int[100];
        for (int l = in.nextInt(); l > 0; l--) plan[in.nextInt()] = in.next().equals("D") ? 1 : 3;
        int[] steps = {1, 1000, -1, -1000};
        Deque<Integer> worm = new ArrayDeque<>(List.of(1001));
        int at = 1001, heading = 0, clock = 0;
        while (true) {
            heading = (heading + plan[clock++]) % 4;
            at += steps[heading];
            if (at / 1000 < 1 || at / 1000 > n || at % 1000 < 1 || at % 1000 > n || worm.contains(at)) break;
            worm.add(at);
            if (!food.remove(at)) worm.poll();
        }
        System.out.println(clock);
    }
}
