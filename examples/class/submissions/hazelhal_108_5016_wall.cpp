#include <stdio.h>
char board[1005][1005], visited[2000005];
int line[2000005], front, back, height, width;
void push(int r, int c, int used)
{
    if (r < 0 || r == height || c < 0 || c == width)
        return;
    if (board[r][c] == '1')
    {
        if (used)
            return;
        used = 1;
    }
    int key = (r * width + c) * 2 + used;
    if (!visited[key])
    {
        visited[key] = 1;
        line[back++] = key;
    }
}
int main()
{
    scanf("%d%d", &height, &width);
    for (int i = 0; i < height; i++)
        scanf("%s", board[i]);
    push(0, 0, 0);
    for (int answer = 1; front < back; answer++)
        for (int end = back; front < end; front++)
        {
            int used = line[front] & 1, r = line[front] / 2 / width, c = line[front] / 2 % width;
            if (r == height - 1 && c == width - 1)
                return printf("%d", answer), 0;
            push(r - 1, c, used);
            push(r, c + 1, used);
            push(r + 1, c, used);
            push(r, c - 1, used);
        }
    printf("-1");
}
