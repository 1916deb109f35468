import pytest
from stack import Stack


def test_an_empty_stack_cannot_pop():
    with pytest.raises(IndexError):
        Stack().pop()


def test_stacks_share_nothing():
    Stack().push(1)
    assert len(Stack()) == 0
