#include "problem/formats/classroom/classroom_needs.h"

#include <algorithm>
#include <map>

#include "core/strings.h"
#include "io/text.h"

namespace grader {

namespace {

bool installs_something(const std::string& text) {
  return match_groups(
             R"((?s).*?\b((pip3?|apt|apt-get|gem|bundle|composer) +(-\S+ +)*install|npm +(install|ci|i))\b)",
             text, {})
      .has_value();
}

/// The commands of a line of shell that install, or that start a script of the template's that does.
Strings installing_parts(const std::string& line, const std::vector<SourceFile>& files) {
  Strings parts;
  std::string folder;
  for (const std::string& part :
       split(replace_matches(R"(&&|;)", replace_all(line, "\\\n", " "), "\n"), '\n')) {
    const auto is_its_script = [&](const SourceFile& file) {
      return extension_of(file.name) == ".sh" && contains(part, file.name) && installs_something(file.text);
    };
    if (trim(part).starts_with("cd ")) folder += part + " && ";
    if (installs_something(part) || std::ranges::any_of(files, is_its_script))
      parts.push_back("(" + folder + std::string(trim(part)) + ")");
  }
  return parts;
}

Strings packages_for(const std::set<std::string>& words) {
  static const std::map<std::string, std::string> kByProgram{
      {"pytest", "python3-pytest"},
      {"pip", "python3-pip python3-venv python3-pytest"},
      {"pip3", "python3-pip python3-venv python3-pytest"},
      {"make", "build-essential"},
      {"gcc", "build-essential"},
      {"g++", "build-essential"},
      {"cmake", "build-essential cmake"},
      {"clang", "clang"},
      {"clang++", "clang"},
      {"valgrind", "valgrind"},
      {"java", "default-jdk-headless"},
      {"javac", "default-jdk-headless"},
      {"mvn", "default-jdk-headless maven"},
      {"gradle", "default-jdk-headless gradle"},
      {"gradlew", "default-jdk-headless"},
      {"mvnw", "default-jdk-headless"},
      {"node", "nodejs"},
      {"npm", "nodejs npm"},
      {"npx", "nodejs npm"},
      {"cargo", "cargo"},
      {"ruby", "ruby"},
      {"gem", "ruby"},
      {"php", "php-cli"},
      {"Rscript", "r-base-core"},
      {"git", "git"}};
  Strings packages{"ca-certificates"};
  for (const auto& [program, names] : kByProgram) {
    if (words.contains(program)) packages = concatenated(std::move(packages), split_words(names));
  }
  return packages;
}

/// Keeps what was installed, and tells each installer that there is no network from now on.
constexpr const char* kAfterInstalling = R"sh(
find . \( -name node_modules -o -name .venv -o -name venv -o -name package-lock.json \) -prune -o ! -type d -exec rm {} +
printf '[install]\nno-index = true\n' >>/etc/pip.conf
printf 'offline=true\naudit=false\nfund=false\nupdate-notifier=false\n' >/root/.npmrc
mkdir -p /root/.m2 /root/.gradle
echo '<settings><offline>true</offline></settings>' >/root/.m2/settings.xml
echo 'startParameter.offline = true' >/root/.gradle/init.gradle
)sh";

}  // namespace

void add_classroom_needs(const ClassroomTests& tests, const std::vector<SourceFile>& files,
                         const std::set<std::string>& words, Descriptor& problem) {
  Strings commands = tests.preparations;
  for (const ClassroomTest& test : tests.tests) commands.insert(commands.end(), {test.setup, test.run});
  Strings lines;
  for (const std::string& command : commands) {
    Strings own = installing_parts(command, files);
    // These fetch what they need as they build. The starter code may well fail its tests.
    if (match_groups(R"((?s).*?\b(mvnw?|gradlew?|cargo)\b)", command, {}))
      own.push_back("(" + command + "\n) </dev/null || true");
    std::ranges::copy_if(own, std::back_inserter(lines),
                         [&](const std::string& line) { return !contains(lines, line); });
  }
  problem.format_needs.packages = packages_for(words);
  if (lines.empty()) return;
  SetupScript script{.name = "install-for-tests.sh", .folder = kTemplateFolder};
  for (const SourceFile& file : files) script.texts[file.name] = file.text;
  script.texts[script.name] = join(lines, "\n") + kAfterInstalling;
  problem.format_needs.scripts = {std::move(script)};
  problem.needs_environment = true;
}

}  // namespace grader
