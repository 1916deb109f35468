#include "prepare/attachments.h"

#include "io/text.h"

namespace grader {

std::map<std::string, fs::path> attachments_of(const Descriptor& problem, const Statement& statement) {
  // Code such as f[i](x) is no link.
  const std::string prose =
      replace_matches(R"((?s)```.*?```|`[^`\n]*`|^(?: {4}|\t)[^\n]*)", statement.markdown, "");
  const std::string root = fs::weakly_canonical(problem.folder) / "";
  std::map<std::string, fs::path> attachments;
  for (std::size_t at = prose.find("]("); at != std::string::npos; at = prose.find("](", at + 1)) {
    const auto link = match_groups(R"(\]\(<?(?<target>[^:#/<>()\s][^:#<>()\n]*?\.\w+)>?(?:\s+"[^"]*")?\))",
                                   prose.substr(at, 400), {"target"});
    if (!link) continue;
    const std::string name = replace_all(link->at("target"), "%20", " ");
    fs::path& found = attachments[name];
    // A package keeps its statement in a folder of its own.
    for (const char* folder : {"", "statement", "problem_statement", "attachments"}) {
      const fs::path file = fs::weakly_canonical(problem.folder / folder / name);
      if (found.empty() && file.native().starts_with(root) && fs::is_regular_file(file) &&
          fs::file_size(file) <= kMaxAttachmentBytes)
        found = file;
    }
  }
  return attachments;
}

}  // namespace grader
