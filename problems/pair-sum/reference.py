n, target = map(int, input().split())
position_of = {}
for position, number in enumerate(map(int, input().split()), 1):
    if target - number in position_of:
        print(position_of[target - number], position)
        break
    position_of[number] = position
else:
    print("none")
