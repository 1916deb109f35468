def is_leap(year):
    return None


if __name__ == "__main__":
    print("leap" if is_leap(int(input())) else "common")
