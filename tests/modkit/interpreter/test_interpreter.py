"""Expected values are those of the C++ standard, with Visual C++'s 32-bit `int` and `long`."""

import pytest

from modkit.games.civ4.data.dll_source import read_source
from modkit.games.civ4.rules.dll.stock import runtime_of
from modkit.interpreter.machine import Machine
from modkit.storage.working_copy import WorkingCopy
from parsers.cpp.program import Scope
from parsers.cpp.syntax import SourceError, parse_expression
from tests.helpers import write

HEADER = """
#define PERCENT(a, b) ((a) * (b) / 100)
enum Size { NO_SIZE = -1, SMALL, LARGE = 5, HUGE_ONE };
typedef unsigned char byte;
typedef ScaledNum<2048, int> scaled;
int scale(int value, int by = 3);
int scale(float value);
class Day {
public:
    Day() : m_day(1), m_month(0) {}
    void next() { m_day += 7; if (m_day > 30) { m_day -= 30; m_month++; } }
    void skip(int turns) { for (int i = 0; i < turns; i++) { next(); } }
    int m_day;
    int m_month;
};
class Base { public: virtual int cost() const { return 1; } int twice() { return 2 * cost(); } };
class Derived : public Base { public: int cost() const { return 21; } };
namespace odds { inline int even() { return 500; } }
template<typename T> T larger(T a, T b) { return a < b ? b : a; }
"""
FUNCTIONS = """using namespace odds;
int scale(int value, int by) { return value * by; }
int scale(float value) { return -1; }
void add(int& sum, int* pMore) { sum += *pMore; *pMore = 0; }
int forever(int n) { return forever(n + 1); }
"""
LINE = FUNCTIONS.count("\n") + 1


@pytest.fixture
def run(tmp_path):
    def run(body, machine=None):
        write(tmp_path / "CvGameCoreDLL.h", HEADER)
        write(tmp_path / "Test.cpp", f"{FUNCTIONS}int answer() {{ {body} }}")
        runtime = runtime_of(read_source(WorkingCopy(), tmp_path))
        call = parse_expression("answer()")
        return runtime.evaluate(call, Scope(file="Test.cpp"), machine or Machine())

    return run


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return -7 / 2;", -3),
        ("return -7 % 3;", -1),
        ("int n = 2147483647; n += 1; return n;", -2147483648),
        ("int n = 100000; return n * n / 100000;", 14100),
        ("int n = 100000; return (int)((__int64)n * n / 100000);", 100000),
        ("short n = 32767; n++; return n;", -32768),
        ("byte n = 250; n += 10; return n;", 4),
        ("unsigned int n = 1; return -1 < n;", 0),
        ("unsigned int n = 0; return (n - 2) / 2;", 2147483647),
        ("return (int)-2.9;", -2),
        ("int n = 7; n *= 0.5; return n;", 3),
        ("float f = 16777217; return (int)f;", 16777216),
        ("bool b = 5; return b + b;", 2),
        ("return 010 + 0x10 + (1 << 4);", 40),
        ("return HUGE_ONE + NO_SIZE;", 5),
        ("return PERCENT(10 + 5, 50);", 7),
        ("return scale(2) + scale(2, 10);", 26),
        ("return scale(2.0f);", -1),
        ("int sum = 1, more = 4; add(sum, &more); return 10 * sum + more;", 50),
        ("int n = 1; { int n = 2; n++; } return n;", 1),
        ("int n = 0; return n != 0 && 1 / n;", 0),
        ("int n = 0; switch (2) { case 2: n++; case 3: n++; break; default: n = 9; } return n;", 2),
        ("int n = 0; for (int i = 0; i < 9; i++) { if (i % 2) continue; n += i; } return n;", 20),
        ("int n = 0; do { n++; } while (false); return n;", 1),
        ("int a[3] = {4, 5}; return a[1] + a[2];", 5),
        ("std::vector<int> v; v.push_back(4); v.push_back(5); return v[1] * v.size();", 10),
        ("Derived d; return d.twice();", 42),
        ("Day a; Day b = a; b.next(); return a.m_day;", 1),
        ("return even();", 500),
        ("return larger(3, 8);", 8),
        ("return std::max(1, std::min(9, 4));", 4),
        ("scaled s = 7; s /= 2; return s.round();", 4),
        ("scaled s(1, 3); return (s * 2048).round();", 683),
    ],
)
def test_it_computes_as_the_compiled_code_would(run, body, expected):
    assert run(body) == expected


@pytest.mark.parametrize("turns", [0, 1, 4, 5, 1000])
def test_skipping_through_a_loop_ends_where_all_its_turns_would(run, turns):
    month, day = divmod(7 * turns, 30)
    assert (
        run(f"Day d; d.skip({turns}); return 100 * d.m_month + d.m_day;") == 100 * month + day + 1
    )


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("int n = 0; return 1 / n;", "divides by zero"),
        ("int n; return n + 1;", "n"),
        ("int a[2] = {1, 2}; return a[2];", "2"),
        ("goto end; end: return 1;", "goto"),
        ("return missing(1);", "missing"),
        ('return system("calc");', "system"),
        ("return 1 +* ;", ""),
    ],
)
def test_what_cannot_be_followed_gives_no_number_but_the_place(run, body, cause):
    with pytest.raises(SourceError) as caught:
        run(body)
    assert (caught.value.file, caught.value.line) == ("Test.cpp", LINE)
    assert cause in caught.value.cause


def test_an_endless_loop_is_stopped(run):
    machine = Machine()
    machine.steps_left = 1000
    with pytest.raises(SourceError, match="still running"):
        run("while (true) { } return 0;", machine)


def test_endless_recursion_is_stopped_where_it_happens(run):
    with pytest.raises(SourceError, match="deep") as caught:
        run("return forever(0);")
    assert caught.value.line == LINE - 1
