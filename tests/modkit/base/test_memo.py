import weakref

import pytest

from modkit.base.memo import memoized


class Halver:
    def __init__(self):
        self.asked = []

    @memoized
    def half(self, number):
        self.asked.append(number)
        return {2: 1, 4: 2, 0: None}[number]


def test_each_object_works_out_each_result_once():
    first, second = Halver(), Halver()
    assert [first.half(number) for number in (2, 4, 2, 0, 0)] == [1, 2, 1, None, None]
    assert second.half(2) == 1
    assert (first.asked, second.asked) == ([2, 4, 0], [2])


def test_a_failure_is_not_remembered():
    halver = Halver()
    for _ in range(2):
        with pytest.raises(KeyError):
            halver.half(3)
    assert halver.asked == [3, 3]


def test_the_results_do_not_keep_their_object_alive():
    halver = Halver()
    halver.half(2)
    reference = weakref.ref(halver)
    del halver
    assert reference() is None
