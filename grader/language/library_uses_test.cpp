#include "language/library_uses.h"

#include <gmock/gmock.h>

namespace grader {
namespace {

std::size_t count_uses(const std::string& source) {
  return library_uses({{"a", source}}, {"sort", "sorted"}, {.syntax = {"//", {"/*", "*/"}, {"\""}}}).size();
}

TEST(LibraryUses, AreSeenThroughAliases) {
  for (const char* source :
       {"void f() { std::sort(a, b); }", "void f() { sort(a, b); }", "using std::sort;",
        "#define S sort\nint x;", "void sort(V& v) { sort(v.begin(), v.end()); }",
        "void f() { int sort = 0; } void g() { sort(a, b); }", "function sort(a) { return a.sort(); }",
        "const s = Array.prototype.sort;", "auto s = sort<int*>;",
        "class A { static void sort(List<Integer> a) { a.sort(null); } }",
        "import static java.util.Arrays.sort;", "class A { void sort(int[] a) { Arrays.sort(a); } }"})
    EXPECT_EQ(count_uses(source), 1) << source;
}

TEST(LibraryUses, AreNeverTheStudentsOwnNames) {
  for (const char* source :
       {"// sort(a)\nchar* s = \"sort(\";", "void sort(int* a, int n) { sort(a, n - 1); }",
        "void f() { std::vector<int> sorted(n); sorted.push_back(1); return sorted; }",
        "int f(bool sorted) { if (sorted) { return g(sorted); } }",
        "struct L { void sort() {} }; void f(L l) { l.sort(); }",
        "void f() { auto sort = [](int a) {}; sort(1); }",
        "function f(a, sorted) { return [sorted.length]; }",
        "int *sorted; void f() { sorted[0] = x.sorted; }",
        "int a[3], sorted[3]; int f() { return sorted[0]; }",
        "void sort(int*, int); void f() { sort(a, 2); } void sort(int* a, int n) {}"})
    EXPECT_EQ(count_uses(source), 0) << source;
}

}  // namespace
}  // namespace grader
