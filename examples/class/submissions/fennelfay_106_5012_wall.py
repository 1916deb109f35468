import sys
def main():
    t = sys.stdin.read().split()
    n, m = int(t[0]), int(t[1]); W = m + 1
    g = 'x' * W + 'x'.join(t[2:]) + 'x' * (W + 1)
    def spread(s):
        d = [10**9] * len(g); d[s] = 0; todo = [s]
        for p in todo:
            for e in (p - 1, p + 1, p - W, p + W):
                if d[e] == 10**9 and g[e] != 'x':
                    d[e] = d[p] + 1
                    if g[e] == '0': todo.append(e)
        return d
    r = min(a + b for a, b in zip(spread(W), spread(n * W + m - 1)))
    print(r + 1 if r < 10**9 else -1)
main()
