int on_board(int at, int n) { return 1 <= at && at <= n; }
