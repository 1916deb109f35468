#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// A file of the daemon's page.
struct PageFile {
  std::string content_type;
  std::string content;
  /// Whether a browser may keep it, since it does not change with the grader.
  bool is_lasting = false;
};

/// By the path of its URL.
std::optional<PageFile> page_file(std::string_view path);

}  // namespace grader
