#include "tests/support/classroom.h"

#include "io/archive.h"

namespace support {

void Classroom::hand_in(const Files& files) const {
  for (const auto& [name, content] : files) home.write("class/" + name, content);
}

std::string Classroom::zipped(const Files& files) const {
  grader::ZipWriter zip(home / "made.zip");
  for (const auto& [name, content] : files) zip.add(name, content);
  zip.finish();
  return read(home / "made.zip");
}

Strings Classroom::batch_arguments(const Strings& options) const {
  Strings arguments{"batch", assignment, download, "--out", out};
  arguments.insert(arguments.end(), options.begin(), options.end());
  return arguments;
}

Outcome Classroom::batch(const Strings& options, int status) {
  Outcome outcome = grader(batch_arguments(options));
  EXPECT_EQ(outcome.status, status) << outcome.out << outcome.err;
  grades = Json::parse(report("grades.json"));
  return outcome;
}

std::string Classroom::scores() const {
  Strings each;
  for (const Json& entry : grades.at("students"))
    each.push_back(entry.at("id").get<std::string>() + "=" + entry.at("score").dump());
  return grader::join(each, " ");
}

const Json& Classroom::student(const std::string& id) const {
  for (const Json& entry : grades.at("students")) {
    if (entry.at("id") == id) return entry;
  }
  throw std::runtime_error("no student " + id + " among " + scores());
}

std::string Classroom::reason_for(const std::string& ending) const {
  for (const Json& file : grades.at("unmatched")) {
    if (file.at("path").get<std::string>().ends_with(ending)) return file.at("reason");
  }
  return "";
}

}  // namespace support
