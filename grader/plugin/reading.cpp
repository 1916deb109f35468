

#include "plugin/reading.h"

#include "plugin/sources.h"

namespace grader {

Submission load_submission(const Reading& reading, const std::string& encoding, const Registry& registry) {
  std::vector<SourceFile> sources;
  for (const StoredFile& file : reading.files) {
    sources.push_back({file.name, read_file(file.location, kMaxSourceBytes)});
    if (sources.size() > kMaxSourceFiles) break;  // refused below
  }
  if (!reading.is_verbatim) drop_common_folders(sources);
  return make_submission(std::move(sources),
                         {reading.language, reading.is_verbatim ? "" : encoding, reading.parts}, registry);
}

}  // namespace grader
