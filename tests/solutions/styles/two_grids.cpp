#include <iostream>
#include <queue>
using namespace std;

bool apple[101][101], visited[101][101];
const int dx[] = {0, 1, 0, -1};
const int dy[] = {1, 0, -1, 0};

int main() {
    int n, k, l;
    cin >> n >> k;
    for (int i = 0; i < k; i++) {
        int a, b;
        cin >> a >> b;
        apple[a - 1][b - 1] = true;
    }
    queue<pair<int, char>> commands;
    cin >> l;
    for (int i = 0; i < l; i++) {
        int x;
        char c;
        cin >> x >> c;
        commands.push(make_pair(x, c));
    }

    queue<pair<int, int>> snake;
    snake.push(make_pair(0, 0));
    visited[0][0] = true;
    int x = 0, y = 0, dir = 0, cnt = 0;
    // one second
    while (true) {
        cnt++;
        int nx = x + dx[dir], ny = y + dy[dir];
        if (nx < 0 || ny < 0 || nx >= n || ny >= n) break;
        if (visited[nx][ny]) break;
        if (!apple[nx][ny]) {
            visited[snake.front().first][snake.front().second] = false;
            snake.pop();
            visited[nx][ny] = true;
        } else {
            visited[nx][ny] = true;
            apple[nx][ny] = false;
        }
        snake.push(make_pair(nx, ny));
        x = nx, y = ny;
        if (!commands.empty() && commands.front().first == cnt) {
            dir = commands.front().second == 'L' ? (dir + 3) % 4 : (dir + 1) % 4;
            commands.pop();
        }
    }
    cout << cnt << '\n';
}
