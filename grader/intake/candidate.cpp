

#include "intake/candidate.h"

#include "intake/sources.h"

namespace grader {

Submission load_submission(const Candidate& candidate, const std::string& encoding,
                           const Registry& registry) {
  std::vector<SourceFile> sources;
  for (const StoredFile& file : candidate.files) {
    sources.push_back({file.name, read_file(file.location, kMaxSourceBytes)});
    if (sources.size() > kMaxSourceFiles) break;  // refused below
  }
  if (!candidate.is_verbatim) drop_common_folders(sources);
  return make_submission(std::move(sources),
                         {candidate.language, candidate.is_verbatim ? "" : encoding, candidate.rules},
                         registry);
}

}  // namespace grader
