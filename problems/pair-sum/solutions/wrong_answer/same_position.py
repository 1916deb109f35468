# May use one number twice.
n, target = map(int, input().split())
numbers = list(map(int, input().split()))
pairs = [(i + 1, j + 1) for i in range(n) for j in range(i + 1) if numbers[i] + numbers[j] == target]
print(*pairs[-1] if pairs else ["none"])
