#pragma once

#include <cstdint>
#include <vector>

#include "build/program.h"
#include "core/gradebook.h"
#include "core/submission.h"
#include "plugin/registry.h"

namespace grader {

/// Finds programs for one problem that share code which is rare in the class. Renaming, reformatting,
/// comments and the order of functions make no difference. It keeps fingerprints, not sources.
class SimilarityIndex {
 public:
  struct Fingerprint {
    std::uint32_t hash = 0;
    std::uint16_t file = 0;
    std::uint16_t line_span = 0;
    std::int32_t line = 0;
  };

  explicit SimilarityIndex(const Registry& registry) : registry_(registry) {}

  /// Code that was handed out.
  void ignore(const std::vector<SourceFile>& starter);
  void add(std::size_t student, const std::vector<SourceFile>& files);
  /// The closest pairs first, with SimilarPair::problem left at 0.
  std::vector<SimilarPair> closest_pairs(std::size_t most = 100) const;

 private:
  struct Program {
    std::size_t student = 0;
    std::size_t files = 0;
    /// Sorted by hash.
    std::vector<Fingerprint> prints;
  };

  /// Marks only the code whose hashes are in `uncommon`, which is sorted.
  static SimilarPair describe(const Program& first, const Program& second, double overlap,
                              const std::vector<std::uint32_t>& uncommon);

  const Registry& registry_;
  std::vector<std::uint32_t> starter_;
  std::vector<Program> programs_;
};

}  // namespace grader
