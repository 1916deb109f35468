from stack import Stack


def test_the_last_item_comes_first():
    stack = Stack()
    stack.push(1)
    stack.push(2)
    assert stack.pop() == 2


def test_pushing_adds_to_the_length():
    stack = Stack()
    stack.push("a")
    assert len(stack) == 1
