#include "tests/support/classroom.h"

namespace support {
namespace {

using Projects = Classroom;

const std::string kPythonSum = "a, b = map(int, input().split())\nprint(a + b)\n";

TEST_F(Projects, PythonWithTestsEnvironmentsAndPackages) {
  hand_in({{"tested/adder.py",
            "def add(a, b): return a + b\nif __name__ == '__main__':\n  print(add(*map(int, "
            "input().split())))\n"},
           {"tested/test_adder.py", "import unittest, adder\nunittest.main()\n"},
           {"venv/main.py", kPythonSum},
           {"venv/env/pyvenv.cfg", "home = /usr/bin\n"},
           {"venv/env/lib/python3.11/site-packages/pip/__main__.py", "print 'old'\n"},
           {"package/app.py", "from lib.maths import add\nprint(add(*map(int, input().split())))\n"},
           {"package/lib/__init__.py", ""},
           {"package/lib/maths.py", "def add(a, b): return a + b\n"},
           {"package/scratch.py", "def broken(:\n"},
           {"coding/sum.py", utf16("# -*- coding: utf-16 -*-\n" + kPythonSum)},
           {"library/sum.py", "import no_such_library\n" + kPythonSum},
           {"library/requirements.txt", "no_such_library\n"}});
  batch();
  EXPECT_EQ(scores(), "coding=100 library=null package=100 tested=100 venv=100");
}

TEST_F(Projects, CWithIncludedSourcesAndWindowsHabits) {
  const std::string calls_add = c_program(R"(printf("%d", add(a, b));)");
  const std::string add = "static int add(int a, int b) { return a + b; }\n";
  hand_in(
      {{"case/sum.c", "#include \"Add.h\"\n" + calls_add},
       {"case/add.h", add},
       {"included/sum.c", "#include \"add.c\"\n" + calls_add},
       {"included/add.c", "int add(int a, int b) { return a + b; }\n"},
       {"void/sum.c",
        "#include <stdio.h>\nvoid main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }"}});
  batch();
  EXPECT_EQ(scores(), "case=100 included=100 void=0");
  EXPECT_THAT(student("case")["notes"].dump(), HasSubstr("where letter case is ignored"));
  EXPECT_THAT(student("void")["notes"].dump(), HasSubstr("it would earn 100 of 100"));
}

TEST_F(Projects, JavaUnderMavenAndWithoutAClass) {
  hand_in({{"maven/pom.xml", "<project/>"},
           {"maven/src/main/java/edu/App.java",
            "package edu;\npublic class App { public static void main(String[] x) { var in = new "
            "java.util.Scanner(System.in);"
            " System.out.println(Adder.add(in.nextInt(), in.nextInt())); } }"},
           {"maven/src/main/java/edu/Adder.java",
            "package edu;\nclass Adder { static int add(int a, int b) { return a + b; } }"},
           {"maven/src/test/java/edu/AdderTest.java",
            "package edu;\nimport org.junit.jupiter.api.Test;\nclass AdderTest { @Test void adds() { "
            "Adder.add(1, 2); } }"},
           {"classless/Sum.java",
            "void main() {\n  var in = new Scanner(System.in);\n  IO.println(in.nextInt() + "
            "in.nextInt());\n}\n"}});
  batch();
  EXPECT_EQ(scores(), "classless=100 maven=100");
}

TEST_F(Projects, TheDaemonsExportIsGradedAsItWasTaken) {
  const std::string attempt = "/sum/attempt_1_2026-03-02T10-00-00Z_python/";
  hand_in({{"dot" + attempt + ".sol.py", kPythonSum},
           {"tested" + attempt + "main.py", kPythonSum},
           {"tested" + attempt + "test_mine.py", "assert True\n"},
           {"text" + attempt + "sol.txt", kPythonSum}});
  batch();
  EXPECT_EQ(scores(), "dot=100 tested=100 text=100");
}

TEST_F(Projects, SubmitTriesAFoldersProgramsAndAlwaysLeavesAReport) {
  hand_in({{"kim/hello.py", "print('hello')\n"}, {"kim/solve.py", kPythonSum}, {"lee/essay.pdf", kBinary}});
  EXPECT_EQ(grader({"submit", sum, download / "kim"}).status, 0);
  EXPECT_EQ(grader({"submit", sum, download / "lee", "--report", "gradescope", "--out", out}).status, 2);
  EXPECT_EQ(Json::parse(report("results.json"))["score"], 0);
}

TEST_F(Projects, AVirtualEnvironmentsPackagesCanBeImported) {
  home.write("venv/pyvenv.cfg", "home = /usr/bin\n");
  fs::create_directories(home / "venv/bin");
  fs::create_symlink("/usr/bin/python3", home / "venv/bin/python3");
  home.write("venv/lib" / fs::canonical("/usr/bin/python3").filename() / "site-packages/course.py",
             "ZERO = 0\n");
  EXPECT_EQ(grader({"--config", home.write("config.yaml", "tools: {python3: venv/bin/python3}"), "submit",
                    sum, home.write("a.py", "import course\n" + kPythonSum)})
                .status,
            0);
}

}  // namespace
}  // namespace support
