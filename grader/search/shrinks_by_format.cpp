#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "problem/input/expression.h"
#include "problem/input/input_format.h"
#include "search/records.h"
#include "search/shrinks.h"

namespace grader {
namespace {

/// Rounds of a repeated block that are looked into one by one.
constexpr std::size_t kMaxRoundsEntered = 60;

/// The way from the whole input to one round: a field and a round of it, at each level.
using Path = std::vector<std::pair<std::size_t, std::size_t>>;

void erase_columns(Value& value, Span span) {
  std::int64_t at = 0;
  std::erase_if(value.cells, [&](std::int64_t) {
    const std::int64_t column = at++ % value.columns;
    return column >= span.from && column < span.from + span.count;
  });
  value.columns -= std::clamp<std::int64_t>(value.columns - span.from, 0, span.count);
}

/// Lowers an integer, and removes places from everything that it is the length of. Values that it
/// bounds are taken for positions, such as a cell's row or an edge's ends, and close up at `positions_from`.
struct Cut {
  std::string name;
  Span span;
  std::optional<std::int64_t> positions_from;

  void apply(const InputFormat& format, Record& record, Scope scope) const {
    for (std::size_t i = 0; i < format.size(); ++i) {
      const Field& field = format[i];
      Value& value = record[i];
      if (field.is_integer()) scope[field.name] = value.cells[0];
      if (field.is_integer() && field.name == name) value.cells[0] -= span.count;
      if (field.kind == Field::Kind::ending) continue;
      if (field.rows.mentions(name)) {
        erase_span(value.rounds, span);
        erase_span(value.cells, span, value.columns);
      }
      if (field.columns.mentions(name)) erase_columns(value, span);
      if (positions_from && field.values.high.mentions(name) && !sets_a_length(format, field.name)) {
        const __int128 first = static_cast<__int128>(field.values.low.value(scope)) + *positions_from;
        for (std::int64_t& cell : value.cells)
          cell -= static_cast<std::int64_t>(std::clamp<__int128>(cell - first, 0, span.count));
      }
      for (Record& round : value.rounds) apply(body_of(field, value), round, scope);
    }
  }
};

void replace_everywhere(const InputFormat& format, Record& record, std::int64_t old, std::int64_t simpler) {
  for (std::size_t i = 0; i < format.size(); ++i) {
    if (format[i].symbols.empty() && format[i].decimals == 0 && !sets_a_length(format, format[i].name))
      std::ranges::replace(record[i].cells, old, simpler);
    for (Record& round : record[i].rounds)
      replace_everywhere(body_of(format[i], record[i]), round, old, simpler);
  }
}

class FormatShrinker {
 public:
  FormatShrinker(const InputFormat& format, const std::string& input)
      : format_(format),
        record_(std::make_shared<Record>(read_input(format, input))),
        coarse_(input.size() > kSmallInputBytes) {}

  Shrinks list() {
    visit(format_, *record_, {}, {});
    // Equal values also change together, since their being equal may be the point.
    for (const auto& [value, count] : counts_) {
      for (const std::int64_t simpler : simpler_values(count > 1 ? value : 0, 0)) {
        shrinks_.simplifications.push_back(
            edited({}, [&format = format_, old = value, simpler](Record& whole) {
              replace_everywhere(format, whole, old, simpler);
            }));
      }
    }
    std::ranges::stable_sort(cuts_, std::greater(), [](const auto& cut) { return cut.first; });
    for (auto& [share, cut] : cuts_) shrinks_.cuts.push_back(std::move(cut));
    return std::move(shrinks_);
  }

 private:
  LazyInput edited(const Path& path, const std::function<void(Record&)>& edit) const {
    return [&format = format_, original = record_, path, edit] {
      Record record = *original;
      Record* round = &record;
      for (const auto& [field, index] : path) round = &(*round)[field].rounds[index];
      edit(*round);
      repair(format, record);
      return write_input(format, record);
    };
  }

  void visit(const InputFormat& format, const Record& record, const Path& path, Scope scope) {
    for (std::size_t i = 0; i < format.size(); ++i) {
      const Field& field = format[i];
      const Value& value = record[i];
      for (std::size_t round = 0; value.rounds.size() <= kMaxRoundsEntered && round < value.rounds.size();
           ++round) {
        Path deeper = path;
        deeper.emplace_back(i, round);
        visit(body_of(field, value), value.rounds[round], deeper, scope);
      }
      const std::int64_t rounds = std::ssize(value.rounds);
      const std::int64_t spare_rounds = rounds - field.rows.low.value(scope);
      for (const Span span : spans_to_try(spare_rounds > 0 ? rounds : 0, coarse_)) {
        if (span.count <= spare_rounds)
          add_cut(span, rounds, edited(path, [=](Record& round) { erase_span(round[i].rounds, span); }));
      }
      if (field.kind == Field::Kind::repeat || field.kind == Field::Kind::choice) continue;
      const bool is_length = field.is_integer() && sets_a_length(format, field.name);
      if (is_length || (field.is_integer() && sets_a_bound(format, field.name)))
        add_cuts(format, field, value.cells[0], path, scope);
      const std::int64_t spare_columns = value.columns - field.columns.low.value(scope);
      for (const Span span : spans_to_try(spare_columns > 0 ? value.columns : 0, coarse_)) {
        if (span.count <= spare_columns)
          add_cut(span, value.columns, edited(path, [=](Record& round) { erase_columns(round[i], span); }));
      }
      const std::int64_t low = field.values.low.value(scope);
      if (!is_length)
        add_simplifications(field, i, value,
                            std::clamp<std::int64_t>(0, low, std::max(low, field.values.high.value(scope))),
                            path);
      if (field.is_integer()) scope[field.name] = value.cells[0];
    }
  }

  void add_cut(Span span, std::int64_t length, LazyInput input) {
    cuts_.emplace_back(static_cast<double>(span.count) / static_cast<double>(length), std::move(input));
  }

  void add_cuts(const InputFormat& format, const Field& field, std::int64_t length, const Path& path,
                const Scope& scope) {
    const bool is_bound = sets_a_bound(format, field.name);
    const bool is_both = is_bound && sets_a_length(format, field.name);
    for (const Span span : spans_to_try(length, coarse_ || length > 100)) {
      if (length - span.count < field.values.low.value(scope)) continue;
      std::vector<std::optional<std::int64_t>> starts{span.from};
      if (is_bound) starts.emplace_back();
      // An edge of a tree goes together with a vertex, and a place in a permutation with a value.
      for (std::int64_t other = 0;
           is_both && span.count == 1 && length <= 20 && other < length && !has_grid(format); ++other)
        starts.emplace_back(other);
      for (const std::optional<std::int64_t> start : starts) {
        add_cut(span, length,
                edited(path, [&format, scope, cut = Cut{field.name, span, start}](Record& round) {
                  cut.apply(format, round, scope);
                }));
      }
    }
  }

  static bool has_grid(const InputFormat& format) {
    return std::ranges::count(format, Field::Kind::grid, &Field::kind) > 0;
  }

  void add_simplifications(const Field& field, std::size_t i, const Value& value, std::int64_t simplest,
                           const Path& path) {
    const auto add = [&](const std::function<void(std::vector<std::int64_t>&)>& edit) {
      shrinks_.simplifications.push_back(edited(path, [=](Record& round) { edit(round[i].cells); }));
    };
    const std::vector<std::int64_t>& cells = value.cells;
    for (const Span span : spans_to_try(std::ssize(cells), coarse_)) {
      if (std::count(cells.begin() + span.from, cells.begin() + span.from + span.count, simplest) ==
          span.count)
        continue;
      add([=](std::vector<std::int64_t>& changed) {
        std::fill_n(changed.begin() + span.from, span.count, simplest);
      });
    }
    if (coarse_ && cells.size() > 1) return;
    for (std::size_t at = 0; at < cells.size() && field.symbols.size() != 2; ++at) {
      if (field.symbols.empty() && field.decimals == 0) ++counts_[cells[at]];
      for (const std::int64_t simpler : simpler_reals(cells[at], simplest, field.decimals))
        add([=](std::vector<std::int64_t>& changed) { changed[at] = simpler; });
    }
  }

  const InputFormat& format_;
  std::shared_ptr<const Record> record_;
  bool coarse_;
  /// Each with the share of its length that it removes.
  std::vector<std::pair<double, LazyInput>> cuts_;
  /// How often each number occurs.
  std::map<std::int64_t, int> counts_;
  Shrinks shrinks_;
};

}  // namespace

Shrinks shrinks_by_format(const InputFormat& format, const std::string& input) {
  return FormatShrinker(format, input).list();
}

}  // namespace grader
