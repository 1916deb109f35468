#include "course/analysis/similarity.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "core/strings.h"
#include "intake/file_languages.h"
#include "language/language.h"
#include "language/tokens.h"

namespace grader {
namespace {

using Fingerprint = SimilarityIndex::Fingerprint;

/// Tokens in one fingerprint.
constexpr std::size_t kGram = 14;
/// Winnowing keeps the least hash of every so many, so any shared run of 17 tokens is seen.
constexpr std::size_t kWindow = 4;
constexpr std::size_t kMaxTokens = 10'000;
/// Code that more programs share is an idiom. The bound also keeps the work linear in the class's size.
constexpr std::size_t kMaxSharers = 12;
constexpr std::size_t kMinShared = 12;
constexpr double kMinOverlap = 0.6;

/// FNV-1a, which is the same everywhere, so that reports are.
std::uint32_t mix(std::uint32_t hash, std::string_view bytes) {
  for (const unsigned char byte : bytes) hash = (hash ^ byte) * 16777619U;
  return (hash ^ 0xffU) * 16777619U;
}

/// A name counts only by where it first appears in the gram: that survives renaming, and still tells
/// a[i][j] from a[i][i].
std::uint32_t hash_of_gram(std::span<const Token> gram, std::span<const char> is_name) {
  std::uint32_t hash = 2166136261U;
  for (std::size_t i = 0; i < gram.size(); ++i) {
    const char first_use =
        static_cast<char>(std::ranges::find(gram, gram[i].text, &Token::text) - gram.begin());
    hash = mix(hash, is_name[i] != 0 ? std::string_view(&first_use, 1) : gram[i].text);
  }
  return hash;
}

std::vector<Fingerprint> grams_of(const SourceFile& file, std::size_t index, const Language& language) {
  std::vector<Token> tokens = tokenize(file.text, language.syntax);
  // Optional braces are a matter of formatting.
  std::erase_if(tokens, [](const Token& token) { return token.text == "{" || token.text == "}"; });
  tokens.resize(std::min(tokens.size(), kMaxTokens));
  std::vector<char> is_name;
  is_name.reserve(tokens.size());
  for (const Token& token : tokens) {
    is_name.push_back(static_cast<char>(token.kind == Token::Kind::word &&
                                        !contains(language.syntax.keywords, token.text)));
  }
  std::vector<Fingerprint> grams;
  for (std::size_t i = 0; i + kGram <= tokens.size(); ++i) {
    grams.push_back({hash_of_gram(std::span(tokens).subspan(i, kGram), std::span(is_name).subspan(i, kGram)),
                     static_cast<std::uint16_t>(index),
                     static_cast<std::uint16_t>(std::min(tokens[i + kGram - 1].line - tokens[i].line, 100)),
                     tokens[i].line});
  }
  return grams;
}

/// A header is read like the sources beside it.
const Language* language_among(const std::vector<SourceFile>& files, const SourceFile& file,
                               const Registry& registry) {
  const FileLanguages languages(registry, names_of(files));
  const Language* language = languages.of(file.name);
  for (std::size_t i = 0; language == nullptr && i < files.size(); ++i)
    language = languages.of(files[i].name);
  return language;
}

std::vector<std::uint32_t> distinct_hashes(const std::vector<Fingerprint>& sorted) {
  std::vector<std::uint32_t> hashes;
  for (const Fingerprint& print : sorted) {
    if (hashes.empty() || hashes.back() != print.hash) hashes.push_back(print.hash);
  }
  return hashes;
}

}  // namespace

void SimilarityIndex::ignore(const std::vector<SourceFile>& starter) {
  for (const SourceFile& file : starter) {
    const Language* language = language_among(starter, file, registry_);
    if (language == nullptr) continue;
    for (const Fingerprint& gram : grams_of(file, 0, *language)) starter_.push_back(gram.hash);
  }
  std::ranges::sort(starter_);
}

void SimilarityIndex::add(std::size_t student, const std::vector<SourceFile>& files) {
  Program program{student, files.size()};
  for (std::size_t index = 0; index < files.size() && program.prints.size() < kMaxTokens / 2; ++index) {
    const Language* language = language_among(files, files[index], registry_);
    if (language == nullptr) continue;
    const std::vector<Fingerprint> grams = grams_of(files[index], index, *language);
    const Fingerprint* last = nullptr;
    for (std::size_t i = 0; i + kWindow <= grams.size(); ++i) {
      const Fingerprint* least =
          &*std::ranges::min_element(std::span(grams).subspan(i, kWindow), {}, &Fingerprint::hash);
      if (least != std::exchange(last, least) && !std::ranges::binary_search(starter_, least->hash))
        program.prints.push_back(*least);
    }
  }
  std::ranges::sort(program.prints, {}, &Fingerprint::hash);
  program.prints.shrink_to_fit();
  programs_.push_back(std::move(program));
}

SimilarPair SimilarityIndex::describe(const Program& first, const Program& second, double overlap,
                                      const std::vector<std::uint32_t>& uncommon) {
  const auto side = [&](const Program& own, const Program& other) {
    std::vector<std::set<int>> lines(own.files);
    for (const Fingerprint& print : own.prints) {
      if (!std::ranges::binary_search(uncommon, print.hash) ||
          !std::ranges::binary_search(other.prints, print.hash, {}, &Fingerprint::hash))
        continue;
      for (int line = print.line; line <= print.line + print.line_span; ++line)
        lines[print.file].insert(line);
    }
    SimilarPair::Side result{own.student};
    for (const std::set<int>& each : lines) result.lines.emplace_back(each.begin(), each.end());
    return result;
  };
  return {0, overlap, side(first, second), side(second, first)};
}

std::vector<SimilarPair> SimilarityIndex::closest_pairs(std::size_t most) const {
  // Equal programs count as one, or a large ring of copies would pass for an idiom.
  std::map<std::vector<std::uint32_t>, std::vector<std::size_t>> equals;
  for (std::size_t i = 0; i < programs_.size(); ++i)
    equals[distinct_hashes(programs_[i].prints)].push_back(i);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> uses;  // a hash, and the first of its equal programs
  for (const auto& [hashes, members] : equals) {
    for (const std::uint32_t hash : hashes) uses.emplace_back(hash, members[0]);
  }
  std::ranges::sort(uses);
  std::vector<std::size_t> copies(programs_.size());
  for (const auto& [hashes, members] : equals) copies[members[0]] = members.size();

  std::vector<std::uint32_t> uncommon;
  std::vector<std::size_t> rare(programs_.size());
  std::unordered_map<std::uint64_t, std::uint32_t> shared;
  for (auto run = uses.begin(), end = run; run != uses.end(); run = end) {
    std::size_t students = 0;
    for (; end != uses.end() && end->first == run->first; ++end) students += copies[end->second];
    const bool most_of_the_class = students > 3 && 2 * students > programs_.size();
    if (static_cast<std::size_t>(end - run) > kMaxSharers || most_of_the_class) continue;
    uncommon.push_back(run->first);
    for (auto a = run; a != end; ++a) {
      ++rare[a->second];
      for (auto b = a + 1; b != end; ++b) ++shared[(std::uint64_t{a->second} << 32) | b->second];
    }
  }

  std::vector<std::tuple<double, std::size_t, std::size_t>> found;  // negated overlap first, to sort
  for (const auto& [key, count] : shared) {
    const std::size_t a = key >> 32;
    const std::size_t b = key & 0xffffffff;
    const double overlap = count / static_cast<double>(std::min(rare[a], rare[b]));
    if (count >= kMinShared && overlap >= kMinOverlap) found.emplace_back(-overlap, a, b);
  }
  for (const auto& [hashes, members] : equals) {
    for (std::size_t i = 1; i < members.size() && rare[members[0]] >= kMinShared; ++i)
      found.emplace_back(-1, members[0], members[i]);
  }
  std::ranges::sort(found);
  found.resize(std::min(found.size(), most));
  std::vector<SimilarPair> pairs;
  pairs.reserve(found.size());
  for (const auto& [negated, a, b] : found)
    pairs.push_back(describe(programs_[a], programs_[b], -negated, uncommon));
  return pairs;
}

}  // namespace grader
