#include "io/calendar.h"

#include <gtest/gtest.h>

#include "core/error.h"

namespace grader {
namespace {

TEST(Calendar, ReadsEverySpellingThatHasOneMeaning) {
  for (const char* text :
       {"2026-03-02 23:05", "2026-03-02T14:05:00Z", "2026-03-02 15:05:00 +01:00",
        "2026-03-02T14:05:00.250+00:00", "2026/3/2 23:05:00", "Monday, 2 March 2026, 11:05 PM",
        "Monday, March 2, 2026, 11:05 pm", "2 Mar 2026 23:05", "2026-03-02 오후 11:05:00",
        "2026-03-02 14:05:00 UTC", "2026-03-02 23:05:00 +0900"}) {
    EXPECT_NO_THROW(EXPECT_EQ(format_instant(parse_instant(text, "Asia/Seoul"), "Asia/Seoul"),
                              "2026-03-02 23:05:00 +09:00")
                    << text)
        << text;
  }
  EXPECT_EQ(format_instant(parse_instant("2026-07-01 12:00", "Europe/Berlin"), ""),
            "2026-07-01 10:00:00 +00:00");
}

TEST(Calendar, ADateWithItsYearLastIsReadIfItOrItsNeighboursAllowOneOrder) {
  for (const char* text :
       {"25/03/2026 10:00", "3/25/2026 10:00:00", "25.03.2026 10:00", "Mar 25, 2026 at 10am"})
    EXPECT_EQ(format_utc(parse_instant(text, "UTC")), "2026-03-25T10:00:00Z") << text;
  const DateOrder order = order_among({"03/02/2026 10:00", "03/25/2026 10:00"});
  EXPECT_EQ(format_utc(parse_instant("03/02/2026 10:00", "UTC", order)), "2026-03-02T10:00:00Z");
  EXPECT_EQ(order_among({"25/03/2026 10:00", "03/25/2026 10:00"}), DateOrder::unknown);
}

TEST(Calendar, RefusesToGuess) {
  parse_instant("2026-03-02 10:00Z", "");
  EXPECT_THROW(parse_instant("2026-03-02 10:00", ""), InputError);
  for (const char* text : {"", "03/02/2026 10:00", "03/02/26 10:00", "02.03.2026 10:00", "2026-03-02",
                           "2026-02-30 10:00", "46083.5", "2026-03-02 10:00 CST"}) {
    EXPECT_THROW(parse_instant(text, "UTC"), InputError) << text;
  }
}

}  // namespace
}  // namespace grader
