#include "tests/support/sum_course.h"

#include "io/archive.h"

namespace support {

std::string c_program(const std::string& body) {
  return "\n#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include "
         "<time.h>\n"
         "#include <unistd.h>\nint main(void) {\nint a, b;\nscanf(\"%d %d\", &a, &b);\n" +
         body + "\n}\n";
}

SumCourse::SumCourse() {
  describe("title: Sum\nlimits: {time: 1s, memory: 64MiB}\nreference: reference.c\n");
  home.write("sum/reference.c", kRightSum);
  for (const auto& [name, input, answer] : {std::tuple{"sample/1", "1 2\n", "3\n"},
                                            {"secret/1", "10 20\n", "30\n"},
                                            {"secret/2", "-5 5\n", "0\n"}}) {
    home.write(std::string("sum/testdata/") + name + ".in", input);
    home.write(std::string("sum/testdata/") + name + ".ans", answer);
  }
}

void SumCourse::add_files(const Files& files) const {
  for (const auto& [name, text] : files) home.write("sum/" + name, text);
}

void SumCourse::become_package() const {
  fs::remove_all(sum);
  add_files({{"data/sample/1.in", "1 2\n"}, {"data/sample/1.ans", "3\n"}, {".timelimit", "1\n"}});
}

void SumCourse::add_secret_test(const std::string& name, int a, int b) const {
  add_files({{"data/secret/" + name + ".in", std::to_string(a) + " " + std::to_string(b) + "\n"},
             {"data/secret/" + name + ".ans", std::to_string(a + b) + "\n"}});
}

void SumCourse::hand_in(const Files& files) const {
  for (const auto& [name, content] : files) home.write("class/" + name, content);
}

std::string SumCourse::zipped(const Files& files) const {
  grader::ZipWriter zip(home / "made.zip");
  for (const auto& [name, content] : files) zip.add(name, content);
  zip.finish();
  return read(home / "made.zip");
}

std::string SumCourse::scores() const {
  Strings each;
  for (const Json& entry : grades.at("students"))
    each.push_back(entry.at("id").get<std::string>() + "=" + entry.at("score").dump());
  return grader::join(each, " ");
}

const Json& SumCourse::student(const std::string& id) const {
  for (const Json& entry : grades.at("students")) {
    if (entry.at("id") == id) return entry;
  }
  throw std::runtime_error("no student " + id + " among " + scores());
}

std::string SumCourse::reason_for(const std::string& ending) const {
  for (const Json& file : grades.at("unmatched")) {
    if (file.at("path").get<std::string>().ends_with(ending)) return file.at("reason");
  }
  return "";
}

std::string verdicts_of(const Json& grade) {
  Strings verdicts;
  for (const Json& test : grade.at("tests")) verdicts.push_back(test.at("verdict"));
  return grader::join(verdicts, " ");
}

std::string message_of(const Json& grade) {
  for (const Json& test : grade.at("tests")) {
    if (test.at("verdict") != "AC") return test.at("message");
  }
  return "";
}

std::string utf16(const std::string& text) {
  std::string bytes = "\xff\xfe";
  for (const char letter : text) bytes.append({letter, '\0'});
  return bytes;
}

}  // namespace support
