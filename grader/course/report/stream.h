#pragma once

#include <filesystem>
#include <fstream>

namespace grader {

/// For a report that grows with the class, and so is not built in memory. A failed write throws, as
/// does `close`, which the caller must call.
inline std::ofstream open_report(const std::filesystem::path& path) {
  std::ofstream out(path, std::ios::binary);
  out.exceptions(std::ios::failbit | std::ios::badbit);
  return out;
}

}  // namespace grader
