

#include "intake/candidate.h"

#include "intake/sources.h"

namespace grader {

Submission load_submission(const Candidate& candidate, const std::string& encoding,
                           const Registry& registry) {
  std::vector<SourceFile> sources;
  const bool is_folder = candidate.rules.takes_folder();
  for (const StoredFile& file : candidate.files) {
    sources.push_back(
        {file.name, read_file(file.location, is_folder ? candidate.rules.max_bytes : kMaxSourceBytes)});
    if (sources.size() > (is_folder ? kMaxFolderFiles : kMaxSourceFiles)) break;  // refused below
  }
  if (!candidate.is_verbatim && !is_folder) drop_common_folders(sources);
  return make_submission(std::move(sources),
                         {candidate.language, candidate.is_verbatim ? "" : encoding, candidate.rules},
                         registry);
}

}  // namespace grader
