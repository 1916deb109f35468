#include "tests/support/classroom.h"

namespace support {
namespace {

class Calls : public Classroom {
 protected:
  Calls() {
    fs::remove_all(home / "sum/testdata");
    describe(R"yaml(
reference: reference.py
scoring: per_test
interface:
  - "search(x: int, seq: list[int]) -> int"
  - "reverse(seq: list[int])"
  - "tally(words: list[str]) -> dict[str, float]"
  - {class: Stack, methods: ["Stack()", "push(x: int)", "pop() -> int"]})yaml");
    add_files({{"reference.py", kPython},
               {"testdata/sample/1.in", "search(42, [-5, 1, 3])\nxs = [3, 1, 2]\nreverse(xs)\nxs\n"},
               {"testdata/secret/1.in", "tally(['é', 'b', 'é'])\n"},
               {"testdata/secret/2.in", "s = Stack()\ns.push(1)\ns.pop()\ns.pop()\n"}});
    EXPECT_EQ(grader({"regen", sum}).status, 0);
  }

  Json submit_all(const std::string& name, const std::string& source) {
    return submit(name, source, {"--all"});
  }

  static constexpr const char* kPython = R"(
def search(x, seq): return sum(each < x for each in seq)
def reverse(seq): seq.reverse()
def tally(words): return {word: words.count(word) / len(words) for word in words}
class Stack:
    def __init__(self): self.items = []
    def push(self, x): self.items.append(x)
    def pop(self): return self.items.pop()
)";
};

TEST_F(Calls, PythonsTrialsAndPrintsDoNoHarm) {
  EXPECT_EQ(read(home / "sum/testdata/sample/1.ans"), "3\nNone\n[2, 1, 3]\n");
  EXPECT_EQ(read(home / "sum/testdata/secret/2.ans"), "None\n1\nraises IndexError\n");
  EXPECT_EQ(submit("a.py", std::string("print('3')\nn = int(input())\n") + kPython +
                               "print(search(1))\nexit()\n")["verdict"],
            "AC");
  const Json grade = submit_all("a.py", "def search(x, seq):\n  print(3)\ndef tally(): pass\n");
  EXPECT_EQ(message_of(grade),
            "call 1, search(42, [-5, 1, 3]): expected 3, but it returned None; is a return missing?");
  EXPECT_THAT(grade["tests"][1]["message"], HasSubstr("the problem asks for tally(words: list[str])"));
  EXPECT_THAT(grade["tests"][2]["message"], HasSubstr("no function or class named Stack"));
  EXPECT_THAT(message_of(submit("a.py", "def search(x, seq):\n  return seq[9]")),
              HasSubstr("IndexError: list index out of range (a.py, line 2)"));
  EXPECT_EQ(grader({"verify", sum}).status, 0);
}

TEST_F(Calls, NoPassIsForgedWithoutTheAnswer) {
  for (const char* body :
       {"print(3); import os; os._exit(0)", "raise SystemExit(0)",
        "return type('Any', (), {'__eq__': lambda a, b: True, '__repr__': lambda a: '3'})()",
        "return type('Int', (int,), {'__eq__': lambda a, b: True, '__repr__': lambda a: '3'})(9)",
        "import __main__; __main__.encode = lambda value: 'AC'",
        "import os; os.write(3, b'\\x1e!1:* s0:\\n' * 9); os._exit(0)",
        "import glob; return int(open(glob.glob('**/*.ans', recursive=True)[0]).readline())",
        "import os; os.lseek(0, 0, 0); return int(os.read(0, 9999).split()[-1])"}) {
    const Json grade = submit("a.py", std::string(kPython) + "def search(x, seq):\n  " + body);
    EXPECT_THAT(grade["verdict"], testing::AnyOf("WA", "RE")) << body;
  }
}

TEST_F(Calls, CppTakesTheStudentsOwnTypesAndMain) {
  const Json grade = submit_all("a.cpp", R"(
#include <algorithm>
#include <iostream>
#include <unordered_map>
#include <vector>
using namespace std;
long search(long long x, const vector<long>& seq) { cout << 9; return lower_bound(seq.begin(), seq.end(), x) - seq.begin(); }
void reverse(vector<int>& seq) { std::reverse(seq.begin(), seq.end()); }
struct Stack {
  vector<int> items;
  void push(int x) { items.push_back(x); }
  int pop() { int top = items.at(items.size() - 1); items.pop_back(); return top; }
};
int main() { return 1; })");
  EXPECT_EQ(verdicts_of(grade), "AC RE AC") << grade["compile_log"];
  EXPECT_THAT(grade["tests"][1]["message"], HasSubstr("your tally is missing"));
  const std::string log = submit("a.cpp", "template <class T> class Stack {};")["compile_log"];
  EXPECT_THAT(
      log, testing::AllOf(HasSubstr("int search(int x, std::vector<int>& seq)"), Not(HasSubstr("grader_"))));
}

TEST_F(Calls, JavaAndJavaScript) {
  const Json java = submit_all("Work.java", R"(
import java.util.*;
public class Work {
  int search(int x, int[] seq) { System.out.println(9); return (int) Arrays.stream(seq).filter(each -> each < x).count(); }
  static void reverse(List<Integer> seq) { Collections.reverse(seq); }
  static Map<String, Double> tally(String[] words) {
    Map<String, Double> shares = new HashMap<>();
    for (String word : words) shares.merge(word, 1.0 / words.length, Double::sum);
    return shares;
  }
}
class Stack {
  private final Deque<Long> items = new ArrayDeque<>();
  void push(long x) { items.push(x); }
  long pop() { return items.pop(); }
})");
  EXPECT_EQ(verdicts_of(java), "AC AC AC") << java;
  const Json script = submit_all("a.js", R"(
const search = (x, seq) => seq.filter((each) => each < x).length;
export function reverse(seq) { seq.reverse(); }
function tally(words) { return Object.fromEntries(words.map((w) => [w, words.filter((o) => o === w).length / words.length])); }
class Stack {
  items = [];
  push(x) { this.items.push(x); }
  pop() { if (!this.items.length) throw new Error('empty'); return this.items.pop(); }
}
console.log(search());)");
  EXPECT_EQ(verdicts_of(script), "AC AC AC") << script;
}

TEST_F(Calls, CHasArraysWithLengths) {
  fs::remove_all(home / "sum/testdata");
  describe(
      R"({interface: ["doubled(seq: list[int]) -> list[int]", "shout(text: str) -> str"], checks: [{plugin: memory, points: 5}]})");
  add_files({{"testdata/1.in", "doubled([1, 2])\nshout('a')\n"}, {"testdata/1.ans", "[2, 4]\n'A'\n"}});
  const std::string source = R"(#include <stdlib.h>
int* doubled(int seq[], int n, int* length) {
  int* result = malloc(n * sizeof(int));
  for (*length = 0; *length < n; ++*length) result[*length] = 2 * seq[*length];
  return result;
}
char* shout(char* text) { *text -= 32; return text; })";
  EXPECT_EQ(submit("a.c", source)["score"], 105);
}

TEST_F(Calls, AClassSharesTheCoursesDefinitions) {
  fs::remove_all(home / "sum/testdata");
  describe(
      "{interface: ['size(items)'], build: {provide: [course.py]}, checks: [{plugin: forbid, names: [sort, "
      "sorted]}]}");
  add_files({{"course.py", "import math\nDAYS = (1, 2, 3)\n"},
             {"testdata/1.in", "size(DAYS)"},
             {"testdata/1.ans", "3"}});
  hand_in(
      {{"alias/a.py", "order = sorted\ndef size(items): return len(order(items))"},
       {"method/a.py", "def sort(x): x.sort()\ndef size(items): return 3"},
       {"own/a.py",
        "def sort(x): return x  # sorted(x)\ndef size(items):\n  sorted = sort(items)\n  return len(sorted)"},
       {"shadow/a.py", "def f(sorted): pass\ndef size(items): return len(sorted(items))"},
       {"uses/any name.py", "DAYS = ()\ndef size(items): return math.floor(len(items))"},
       {"uses/test_mine.py", "assert False"}});
  batch();
  EXPECT_EQ(scores(), "alias=0 method=0 own=100 shadow=0 uses=100");
  EXPECT_THAT(report("feedback/alias.txt"), HasSubstr("a.py:1: sorted is not allowed"));
}

TEST_F(Calls, NoTopLevelOfAnyOfTheStudentsModulesDoesHarm) {
  const std::string asks =
      "\nwhile True:\n    try:\n        n = int(input('n? '))\n        break\n    except:\n        pass\n";
  hand_in(
      {{"asks/work.py", kPython + asks},
       {"assigns/work.py", std::string(kPython) + "search = search(1, [0])\nfor reverse in range(2): pass\n"},
       {"library/random.py", std::string("import random\nrandom.seed(1)\n") + kPython +
                                 "if not hasattr(random, 'seed'): del search\n"},
       {"helped/main.py", "from parts import *\n"},
       {"helped/parts.py", asks + "exit()\n" + kPython}});
  batch();
  EXPECT_EQ(scores(), "asks=100 assigns=100 helped=100 library=100");
}

TEST_F(Calls, GeneratorsAndValuesThatEqualPlainOnes) {
  fs::remove_all(home / "sum/testdata");
  describe("interface: ['odds(n)', 'part(n)']");
  add_files({{"testdata/1.in", "list(odds(0x2))\nnext(odds(1))\npart(2)\n"},
             {"testdata/1.ans", "[1, 3]\n1\n0.5\n"}});
  const std::string odds =
      "from fractions import Fraction\ndef odds(n):\n    yield from range(1, 2 * n, 2)\n";
  EXPECT_EQ(submit("a.py", odds + "def part(n): return Fraction(1, n)")["verdict"], "AC");
  EXPECT_EQ(submit("a.py", odds + "def part(n): return Fraction(1, 3)")["verdict"], "WA");
}

TEST_F(Calls, AnExceptionMustMeanWhatIsAskedFor) {
  fs::remove_all(home / "sum/testdata");
  describe("interface: ['top(xs: list[int]) -> int']");
  add_files({{"testdata/1.in", "top([])\n"}, {"testdata/1.ans", "raises IndexError\n"}});
  const auto java = [](const std::string& body) {
    return "class A { static int top(int[] xs) { " + body + " } }";
  };
  const auto cpp = [](const std::string& body) {
    return "#include <stdexcept>\n#include <vector>\nint top(std::vector<int> xs) { " + body + " }";
  };
  hand_in({{"a/a.js", "function top(xs) { throw new RangeError('empty'); }"},
           {"b/a.js", "function top(xs) { throw new Error('empty'); }"},
           {"c/A.java", java("return xs[0];")},
           {"d/a.cpp", cpp("return xs.at(0);")},
           {"v/a.js", "function top(xs) { return sx[0]; }"},
           {"w/a.js", "class KeyError extends Error {}\nfunction top(xs) { throw new KeyError(); }"},
           {"x/A.java", java("return 1 / xs.length;")},
           {"y/A.java", java("throw new Error(\"not written yet\");")},
           {"z/a.cpp", cpp("throw std::invalid_argument(\"no\");")}});
  batch();
  EXPECT_EQ(scores(), "a=100 b=100 c=100 d=100 v=0 w=0 x=0 y=0 z=0");
}

}  // namespace
}  // namespace support
