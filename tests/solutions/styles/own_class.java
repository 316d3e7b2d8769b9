import java.util.*;

public class Main {
    static class Node {
        int r, c;

        Node(int r, int c) {
            this.r = r;
            this.c = c;
        }
    }

    static int size, way;
    static int[][] board;
    static char[] plan = new char[10002];
    static LinkedList<Node> snake = new LinkedList<>();
    static final int[] dr = {0, 1, 0, -1}, dc = {1, 0, -1, 0};

    static boolean move() {
        Node head = snake.getFirst();
        Node next = new Node(head.r + dr[way], head.c + dc[way]);
        // head: next.r, next.c
        if (next.r < 1 || next.c < 1 || next.r > size || next.c > size) return false;
        if (board[next.r][next.c] == 2) return false;
        if (board[next.r][next.c] == 0) {
            Node tail = snake.removeLast();
            board[tail.r][tail.c] = 0;
        }
        snake.addFirst(next);
        board[next.r][next.c] = 2;
        // length: snake.size()
        return true;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        size = in.nextInt();
        board = new int[size + 2][size + 2];
        for (int k = in.nextInt(); k > 0; k--) board[in.nextInt()][in.nextInt()] = 1;
        for (int k = in.nextInt(); k > 0; k--) plan[in.nextInt()] = in.next().charAt(0);
        snake.add(new Node(1, 1));
        board[1][1] = 2;
        int seconds = 1;
        while (move()) {
            switch (plan[seconds++]) {
                case 'D':
                    way = (way + 1) % 4;
                    break;
                case 'L':
                    way = (way + 3) % 4;
            }
        }
        System.out.println(seconds);
    }
}
