#include "cache/scratch_folder.h"

#include <string_view>

namespace grader {
namespace {

constexpr std::string_view kScratchPrefix = "scratch-";

}  // namespace

ScratchFolder::ScratchFolder(const fs::path& parent) : folder_(parent, kScratchPrefix) {
  sandbox::OwnedFolder::sweep(parent, kScratchPrefix);
}

}  // namespace grader
