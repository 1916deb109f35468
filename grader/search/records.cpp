#include "search/records.h"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "problem/input/decimal.h"
#include "problem/input/expression.h"

namespace grader {
namespace {

constexpr std::int64_t kMaxCells = 2'000'000;

/// `from` plus `step`, but no further than `bound`.
std::int64_t towards(std::int64_t from, std::int64_t step, std::int64_t bound) {
  const __int128 reached = static_cast<__int128>(from) + step;
  return static_cast<std::int64_t>(step < 0 ? std::max<__int128>(reached, bound)
                                            : std::min<__int128>(reached, bound));
}

/// Walks a record beside its format, keeps the cells that still have a place, and fills the rest.
class RecordFitter {
 public:
  /// Without `random`, new cells get their simplest value, and new lengths `size` more than their least. With
  /// `changes`, about that many in a thousand of the old cells are replaced too.
  RecordFitter(const InputFormat& whole, Random* random, std::int64_t size, std::int64_t changes = 0)
      : whole_(whole), random_(random), size_(size), changes_(changes) {}

  bool overflowed() const { return room_ < 0; }

  void fit(const InputFormat& format, Record& record) {
    record.resize(format.size());
    for (std::size_t i = 0; i < format.size(); ++i) {
      const Field& field = format[i];
      if (field.kind == Field::Kind::repeat) {
        fit_rounds(field, record[i]);
      } else if (field.kind == Field::Kind::choice) {
        fit_choice(field, record[i]);
      } else {
        fit_cells(field, take_room(field.rows.low.value(scope_)), record[i]);
      }
      if (field.is_integer()) scope_[field.name] = record[i].cells.empty() ? 0 : record[i].cells[0];
    }
  }

 private:
  /// How one field's cells are drawn in one input. Inputs that differ in kind find more than inputs
  /// that all mix everything.
  struct Style {
    enum Spread { near_zero, two_values, anywhere, at_the_ends } spread = near_zero;
    /// Of symbols: how often the first is taken, and how many are in use.
    std::int64_t first_percent = 0;
    std::int64_t symbols = 0;
    bool is_length = false;
    /// Of real numbers: the place that they are rounded to.
    std::int64_t step = 1;
  };

  bool is_drawing() const { return random_ != nullptr && changes_ == 0; }

  std::int64_t length_within(const Range& range, std::int64_t present) {
    const std::int64_t fewest = range.low.value(scope_);
    const std::int64_t most = std::max(fewest, range.high.value(scope_));
    if (is_drawing()) return draw_length(fewest, most);
    return random_ == nullptr && size_ > 0 ? towards(fewest, size_, most) : std::clamp(present, fewest, most);
  }

  void fit_rounds(const Field& field, Value& value) {
    value.rounds.resize(take_room(length_within(field.rows, std::ssize(value.rounds))));
    for (Record& round : value.rounds) fit(field.body, round);
    if (overflowed()) return;
    if (field.connected && is_drawing()) lay_tree(field.body[0].values, value.rounds);
    for (const OrderRule& rule : field.orders) {
      if (rule.order == Order::distinct)
        make_column_distinct(field.body[rule.field], rule.field, value.rounds);
    }
    for (const OrderRule& rule : field.orders) {
      if (rule.order == Order::distinct) continue;
      std::ranges::stable_sort(
          value.rounds, {}, [&](const Record& round) -> const auto& { return round[rule.field].cells; });
      if (rule.order == Order::descending) std::ranges::reverse(value.rounds);
    }
  }

  /// Only single values are mended. Equal strings make the input invalid, and it is passed over.
  void make_column_distinct(const Field& field, std::size_t index, std::vector<Record>& rounds) {
    if (field.kind != Field::Kind::single || rounds.empty()) return;
    std::vector<std::int64_t> cells;
    cells.reserve(rounds.size());
    for (const Record& round : rounds) cells.push_back(round[index].cells.at(0));
    make_distinct(cells, field.values.low.value(scope_), field.values.high.value(scope_));
    for (std::size_t i = 0; i < rounds.size(); ++i) rounds[i][index].cells = {cells[i]};
  }

  void fit_choice(const Field& field, Value& value) {
    const std::vector<std::int64_t> before = value.cells;
    fit_cells(field, take_room(1), value);
    if (value.cells != before) value.rounds.clear();
    if (overflowed()) return;
    value.rounds.resize(1);
    fit(body_of(field, value), value.rounds[0]);
  }

  /// Makes some of the edges a tree: a path, a star, or something in between.
  void lay_tree(const Range& range, std::vector<Record>& edges) {
    std::vector<std::int64_t> vertices{range.low.value(scope_)};
    while (vertices.back() < range.high.value(scope_) && vertices.size() <= edges.size())
      vertices.push_back(vertices.back() + 1);
    if (random_->percent(70)) shuffle(vertices);
    const std::int64_t shape = random_->between(0, 5);
    for (std::size_t i = 1; i < vertices.size(); ++i) {
      const std::size_t parent = shape == 0 ? i - 1 : random_->index_below(shape == 1 ? 1 : i);
      const std::size_t side = random_->index_below(2);
      edges[i - 1][side].cells = {vertices[i]};
      edges[i - 1][1 - side].cells = {vertices[parent]};
    }
    shuffle(edges);
  }

  template <typename T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = 1; i < items.size(); ++i) std::swap(items[i], items[random_->index_below(i + 1)]);
  }

  std::int64_t take_room(std::int64_t wanted) {
    wanted = std::clamp<std::int64_t>(wanted, 0, 4 * kMaxCells);
    room_ -= wanted;
    return overflowed() ? 0 : wanted;
  }

  void fit_cells(const Field& field, std::int64_t rows, Value& value) {
    const std::int64_t columns =
        std::clamp<std::int64_t>(length_within(field.columns, value.columns), 0, kMaxCells + 1);
    const std::int64_t low = field.values.low.value(scope_);
    const std::int64_t high = std::max(low, field.values.high.value(scope_));
    std::vector<std::int64_t> cells(take_room(rows * columns));
    for (std::int64_t at = 0; at < std::ssize(cells); ++at) {
      const std::int64_t old = at / columns * value.columns + at % columns;
      const bool is_kept =
          at % columns < value.columns && old < std::ssize(value.cells) &&
          (changes_ == 0 || style_of(field).is_length || random_->between(0, 999) >= changes_);
      cells[at] = std::clamp(is_kept ? value.cells[old] : draw(field, low, high), low, high);
      if (field.except && cells[at] == field.except->value(scope_))
        cells[at] = cells[at] < high ? cells[at] + 1 : towards(high, -1, low);
    }
    if (std::ranges::count(field.orders, Order::distinct, &OrderRule::order) > 0)
      make_distinct(cells, low, high);
    for (const OrderRule& rule : field.orders) {
      if (rule.order == Order::sorted) std::ranges::sort(cells);
      if (rule.order == Order::descending) std::ranges::sort(cells, std::greater());
    }
    value.columns = columns;
    value.cells = std::move(cells);
  }

  void make_distinct(std::vector<std::int64_t>& cells, std::int64_t low, std::int64_t high) {
    std::set<std::int64_t> taken(cells.begin(), cells.end());
    std::set<std::int64_t> seen;
    std::int64_t spare = low;
    for (std::int64_t& cell : cells) {
      if (seen.insert(cell).second) continue;
      while (spare < high && !taken.insert(spare).second) ++spare;
      cell = spare;
    }
    if (is_drawing()) shuffle(cells);
  }

  std::int64_t draw_length(std::int64_t low, std::int64_t high) {
    if (low == high) return low;
    const std::int64_t top = towards(low, random_->percent(15) ? 2 * size_ : size_, high);
    // The greater of two, since there are few distinct short inputs.
    return random_->percent(15) ? top : std::max(random_->between(low, top), random_->between(low, top));
  }

  const Style& style_of(const Field& field) {
    const auto [at, is_new] = styles_.try_emplace(&field);
    Style& style = at->second;
    if (!is_new) return style;
    if (random_->percent(50))
      style.spread = static_cast<Style::Spread>(random_->between(Style::two_values, Style::at_the_ends));
    style.first_percent = random_->between(25, 90);
    style.symbols = random_->percent(50) ? std::ssize(field.symbols) : random_->between(2, 3);
    if (field.decimals > 0 && random_->percent(40))
      style.step = unit_of(field.decimals - (random_->percent(50) ? 1 : 0));
    style.is_length = field.is_integer() && (sets_a_length(whole_, field.name) ||
                                             (sets_a_bound(whole_, field.name) && random_->percent(85)));
    return style;
  }

  std::int64_t draw(const Field& field, std::int64_t low, std::int64_t high) {
    const std::int64_t simplest = std::clamp<std::int64_t>(0, low, high);
    if (random_ == nullptr)
      return size_ > 0 && field.is_integer() && sets_a_length(whole_, field.name) ? towards(low, size_, high)
                                                                                  : simplest;
    const Style& style = style_of(field);
    if (style.is_length) return draw_length(low, high);
    if (!field.symbols.empty()) {
      if (style.symbols > 3 || field.kind == Field::Kind::choice) return random_->between(low, high);
      return random_->percent(style.first_percent) ? 0 : random_->between(1, style.symbols - 1);
    }
    const bool is_narrow = towards(low, 2 * size_, high) == high;
    if (style.spread == Style::at_the_ends && random_->percent(80))
      return random_->percent(is_narrow ? 50 : style.first_percent) ? high : low;
    if (style.spread == Style::anywhere || is_narrow)
      return random_->between(low, high) / style.step * style.step;
    const std::int64_t reach = (style.spread == Style::two_values ? 1 : size_ + 1) * unit_of(field.decimals);
    return random_->between(towards(simplest, -reach, low), towards(simplest, reach, high)) / style.step *
           style.step;
  }

  const InputFormat& whole_;
  Random* random_;
  std::int64_t size_;
  std::int64_t changes_;
  Scope scope_;
  std::map<const Field*, Style> styles_;
  std::int64_t room_ = kMaxCells;
};

}  // namespace

Record random_record(const InputFormat& format, Random& random, std::int64_t size) {
  Record record;
  RecordFitter fitter(format, &random, size);
  fitter.fit(format, record);
  return fitter.overflowed() ? Record() : record;
}

Record simplest_record(const InputFormat& format, std::int64_t extra) {
  Record record;
  RecordFitter fitter(format, nullptr, extra);
  fitter.fit(format, record);
  return fitter.overflowed() ? Record() : record;
}

void vary(const InputFormat& format, Record& record, Random& random) {
  RecordFitter(format, &random, 5, 1 + 1000 * random.between(2, 6) / (cells_in(record) + 1))
      .fit(format, record);
}

void repair(const InputFormat& format, Record& record) {
  RecordFitter(format, nullptr, 0).fit(format, record);
}

std::int64_t cells_in(const Record& record) {
  std::int64_t cells = 0;
  for (const Value& value : record) {
    cells += std::ssize(value.cells);
    for (const Record& round : value.rounds) cells += cells_in(round);
  }
  return cells;
}

bool sets_a_length(const InputFormat& format, const std::string& name) {
  return std::ranges::any_of(format, [&](const Field& field) {
    return field.rows.mentions(name) || field.columns.mentions(name) || sets_a_length(field.body, name);
  });
}

bool sets_a_bound(const InputFormat& format, const std::string& name) {
  return std::ranges::any_of(format, [&](const Field& field) {
    return field.values.mentions(name) || sets_a_bound(field.body, name);
  });
}

}  // namespace grader
