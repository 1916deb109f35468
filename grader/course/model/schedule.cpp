#include "course/model/schedule.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>

#include "core/error.h"
#include "core/units.h"
#include "io/calendar.h"
#include "io/text.h"
#include "io/time_zone.h"

namespace grader {

namespace {

constexpr Milliseconds kLongestExtension = std::chrono::days(366);

}  // namespace

std::optional<Instant> due_time(const Policy& policy, const Schedule& schedule) {
  return policy.deadline ? policy.deadline : schedule.closes;
}

std::optional<Instant> closing_time(const Policy& policy, const Schedule& schedule,
                                    std::optional<Instant> extension) {
  if (!schedule.closes || !extension) return schedule.closes;
  return std::max(*schedule.closes, *schedule.closes + (*extension - due_time(policy, schedule).value()));
}

Instant extended_deadline(const std::string& text, const Policy& policy, const Schedule& schedule) {
  const std::optional<Instant> due = due_time(policy, schedule);
  if (!due) throw InputError("the assignment has no deadline to extend");
  const std::optional<Period> period = parse_period(text);
  if (period && period->length > kLongestExtension) throw InputError("an extension is at most a year");
  const Instant extended =
      period ? later_by(*due, *period, 1, policy.time_zone) : parse_deadline(text, policy.time_zone);
  if (extended < *due)
    throw InputError("this is before the deadline of " + format_instant(*due, policy.time_zone));
  return extended;
}

Instant with_extra_time(Instant due, const std::string& text, const Policy& policy,
                        const Schedule& schedule) {
  if (const std::optional<Period> period = parse_period(text); period && period->length <= kLongestExtension)
    return later_by(due, *period, 1, policy.time_zone);
  const std::optional<double> percent =
      text.ends_with('%') ? parse_number(text.substr(0, text.size() - 1)) : std::nullopt;
  if (!percent || *percent < 0 || *percent > 1000)
    throw InputError("expected extra time such as 30min or 50%, found '" + excerpt(text) + "'");
  if (!schedule.opens) throw InputError("a percentage of extra time needs 'opens'");
  const auto length =
      std::chrono::floor<std::chrono::minutes>(due_time(policy, schedule).value() - *schedule.opens);
  return due + std::chrono::round<std::chrono::seconds>(length * *percent / 100);
}

}  // namespace grader
