#include "course/roster/roster.h"

#include <gmock/gmock.h>

#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;

/// "101 Mina Park; 102 ..."
std::string roster_of(const std::string& csv, const SheetOptions& options = {}) {
  const Folder home;
  Strings people;
  for (const RosterEntry& person : people_in(read_roster_sheet(home.write("roster.csv", csv), options))) {
    if (!person.is_doubtful) people.push_back(person.ids[0] + " " + person.name);
  }
  return join(people, "; ");
}

TEST(Roster, ReadsTheHeadingsAndIdsThatSystemsWrite) {
  for (const char* csv :
       {"SID,Name\n101,Mina Park\n", "Matrikelnummer;Vorname;Nachname\n101;Mina;Park\n",
        "Vorname;Name;Matrikelnr.\nMina;Park;101,0\n", "LastName,FirstName,ID\nPark,Mina,101.0\n",
        "OrgDefinedId,Last Name,First Name\n#101,Park,Mina\n"})
    EXPECT_EQ(roster_of(csv), "101 Mina Park") << csv;
}

TEST(Roster, HeadingsAndTotalsAreNoStudents) {
  EXPECT_EQ(roster_of("id,name\nSection A,\n101,Ann\n102,Bob\nTotal: 2 students,\n"), "101 Ann; 102 Bob");
}

TEST(Roster, TheTeacherCanNameTheColumns) {
  EXPECT_EQ(roster_of("ID,Kod,Imie\n1,s77,Ala\n", {.columns = parse_column_roles({"id=Kod", "name=Imie"})}),
            "s77 Ala");
  EXPECT_THAT(refusal_of([] { parse_column_roles({"nmae=Imie"}); }), HasSubstr("nmae"));
}

TEST(Roster, ACourseSystemsOwnIdsOutlastTheTeachersChoiceOfColumns) {
  const auto ids_in = [](const std::string& csv, const Strings& roles) {
    const Folder home;
    return people_in(
               read_roster_sheet(home.write("roster.csv", csv), {.columns = parse_column_roles(roles)}))[0]
        .system_ids;
  };
  EXPECT_EQ(
      ids_in("Student,ID,SIS User ID,Section\nAnn,41,s7,A\n", {"id=SIS User ID", "name=Student"})["canvas"],
      "41");
  EXPECT_EQ(ids_in("Identifier,Full name\nParticipant 5,Ann\n", {"id=Identifier"})["moodle"], "5");
}

}  // namespace
}  // namespace grader
