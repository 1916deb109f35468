#include "search/shrinks.h"

#include "problem/input/decimal.h"

namespace grader {

std::vector<Span> spans_to_try(std::int64_t length, bool coarse) {
  std::vector<Span> spans;
  if (length > 0) spans.push_back({0, length});
  const std::int64_t least = coarse ? std::max<std::int64_t>(length / 16, 1) : 1;
  for (std::int64_t count = length / 2; count >= least; count /= 2) {
    // Among few places, every position is tried: a maze's corridor may go only as a pair of rows.
    const std::int64_t step = length <= 16 && !coarse ? 1 : count;
    for (std::int64_t from = length - count; from >= 0; from -= step) spans.push_back({from, count});
    if (count == 3) count = 4;  // so that 2 is not passed over
  }
  return spans;
}

std::vector<std::int64_t> simpler_values(std::int64_t value, std::int64_t simplest) {
  const __int128 sign = value < simplest ? -1 : 1;
  const __int128 distance = sign * (static_cast<__int128>(value) - simplest);
  // The same with one significant digit, which is easier to work with by hand.
  __int128 unit = 1;
  while (unit * 10 <= sign * value) unit *= 10;
  const __int128 rounded = sign * (value / unit * unit - simplest);
  std::vector<std::int64_t> values;
  __int128 last = -1;
  for (const __int128 step : {__int128{0}, __int128{1}, __int128{2}, distance / 100, distance / 10,
                              distance / 2, distance < 20 ? distance - 1 : rounded}) {
    if (step <= last || step >= distance) continue;
    values.push_back(static_cast<std::int64_t>(simplest + sign * step));
    last = step;
  }
  if (simplest == 0 && value < -2 && value != INT64_MIN) values.push_back(-value);
  return values;
}

std::vector<std::int64_t> simpler_reals(std::int64_t value, std::int64_t simplest, int decimals) {
  const std::int64_t unit = unit_of(decimals);
  std::vector<std::int64_t> values = simpler_values(value / unit, simplest / unit);
  for (std::int64_t& each : values) each *= unit;
  for (std::int64_t place = unit; place > 1 && value % place != 0; place /= 10)
    values.push_back(value / place * place);
  return values;
}

}  // namespace grader
