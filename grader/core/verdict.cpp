#include "core/verdict.h"

#include <array>

namespace grader {
namespace {

struct Spelling {
  std::string_view code;
  std::string_view words;
};

// In the order of the enumeration.
constexpr std::array<Spelling, 9> kSpellings{{{"AC", "accepted"},
                                              {"WA", "wrong answer"},
                                              {"TLE", "time limit exceeded"},
                                              {"MLE", "memory limit exceeded"},
                                              {"OLE", "output limit exceeded"},
                                              {"RE", "runtime error"},
                                              {"CE", "compile error"},
                                              {"JE", "judge error"},
                                              {"SKIP", "skipped"}}};

}  // namespace

std::string_view code_of(Verdict verdict) {
  return kSpellings.at(static_cast<std::size_t>(verdict)).code;
}

std::string_view words_for(Verdict verdict) {
  return kSpellings.at(static_cast<std::size_t>(verdict)).words;
}

std::optional<Verdict> verdict_from_code(std::string_view code) {
  for (std::size_t i = 0; i < kSpellings.size(); ++i) {
    if (kSpellings[i].code == code) return static_cast<Verdict>(i);
  }
  return std::nullopt;
}

}  // namespace grader
