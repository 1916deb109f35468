#include "cache/record_cache.h"

#include "io/checksum.h"

namespace grader {

std::optional<std::string> RecordCache::find(const std::string& key) const {
  const fs::path file = space_.path_of("results", key);
  if (!CacheSpace::touch(file)) return std::nullopt;
  const std::string stored = read_or_empty(file);
  const std::size_t line_end = stored.find('\n');
  std::string text = stored.substr(line_end + 1);
  if (stored.substr(0, line_end) != checksum_of(key + text)) return std::nullopt;
  return text;
}

void RecordCache::store(const std::string& key, const std::string& text) const {
  const TemporaryFile draft = space_.scratch().file();
  write_file(draft.path(), checksum_of(key + text) + "\n" + text);
  space_.add(draft.path(), space_.path_of("results", key));
}

}  // namespace grader
