import unittest

from leap import is_leap


class Centuries(unittest.TestCase):
    def test_1900(self):
        self.assertIs(is_leap(1900), False)
