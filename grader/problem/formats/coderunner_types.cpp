#include "problem/formats/coderunner_types.h"

#include <map>
#include <string>

namespace grader {

const QuestionType* standard_question_type(const std::string& name) {
  const auto including = [](const char* headers) {
    std::string lines;
    for (const std::string& header : split_words(headers)) lines += "#include <" + header + ">\n";
    return lines;
  };
  const std::string c_main = "#line 1\n{answer}\nint main() {\n{tests}return 0;\n}\n";
  const std::string java_main =
      "public static void main(String[] args) { new __tester__().runTests(); }\npublic void runTests() "
      "{\n{tests}}\n}\n";
  const std::string python_separator = "print('{separator}')\n";
  const std::string python_tail =
      "{answer}\n__student_answer__ = bytes.fromhex('{answer in hex}').decode()\n{tests}";
  const Strings with_maths{"linkargs=-lm"};
  static const std::map<std::string, QuestionType> kTypes{
      {"python3", {"python3", python_tail, "{code}\n", python_separator}},
      {"python3_w_input",
       {"python3",
        "input = lambda prompt='', read=input: (lambda line: print(line) or line)(read(prompt))\n" +
            python_tail,
        "{code}\n", python_separator}},
      {"c_function",
       {"c", including("stdio.h stdlib.h ctype.h string.h stdbool.h math.h") + c_main, "{\n{code};\n}\n",
        "puts(\"{separator}\");\n", with_maths}},
      {"c_program", {.language = "c", .parameters = with_maths}},
      {"cpp_function",
       {"cpp",
        including("iostream fstream string cmath vector algorithm") + "using namespace std;\n" + c_main,
        "{\n{extra};\n{code};\n}\n", "cout << \"{separator}\" << endl;\n", with_maths}},
      {"cpp_program", {.language = "cpp", .parameters = with_maths}},
      {"java_method",
       {"java", "public class __tester__ { {answer}\n" + java_main, "{\n{code};\n}\n",
        "System.out.println(\"{separator}\");\n"}},
      {"java_class",
       {.language = "java",
        .program = "{answer}\npublic class __tester__ {\n" + java_main,
        .test = "{code};\n",
        .replacement = {"public class ", "class "}}},
      {"java_program", {"java"}},
      {"nodejs", {"nodejs", "{answer}\n{tests}", "{code}\n", "console.log('{separator}');\n"}},
      {"octave_function",
       {"octave",
        "1; {answer}\nformat free\n{tests}",
        "{code};\n",
        "disp('{separator}');\n",
        {"cputime=3", "memorylimit=1000"}}},
      {"pascal_function", {"pascal", "{answer}\nbegin\n{tests}end.\n", "{code};\n"}},
      {"pascal_program", {"pascal"}},
      {"php", {"php", "{answer}\n{tests}", "{code}\n"}},
      {"sql", {"sqlite3", ".mode column\n.headers on\n{widths}{tests}", "{extra}\n{answer}\n;\n{code}\n"}}};
  return kTypes.contains(name) ? &kTypes.at(name) : nullptr;
}

}  // namespace grader
