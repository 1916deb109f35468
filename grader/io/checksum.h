#pragma once

// Telling whether files have changed, by accident or by an edit. None of this resists forgery.

#include <string>
#include <string_view>

#include "io/files.h"

namespace grader {

/// XXH3-128 in hexadecimal.
std::string checksum_of(std::string_view bytes);

/// Of all that is under the folder: names, permissions, contents and the targets of links.
std::string checksum_of_folder(const fs::path& folder);

/// What the file system records about a file, which any write or replacement changes, also one that restores
/// the modification time. Links are followed. Empty if there is no such file.
struct FileStamp {
  std::string text;
  bool is_folder = false;
  /// Changed so recently that another change could get the same time, and so the same stamp.
  bool is_recent = false;
};
FileStamp stamp_of(const fs::path& path);

}  // namespace grader
