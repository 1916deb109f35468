#include "tests/support/classroom.h"

namespace support {
namespace {

using Downloads = Classroom;
const std::string kBinary("%PDF\0\0", 6);

TEST_F(Downloads, Canvas) {
  download = home.write(
      "submissions.zip",
      zipped({{"parkmina_LATE_4102_88731_sum-1.c",
               "#include \"add.h\"\n" + c_program(R"(printf("%d", ADD(a, b));)")},
              {"parkmina_LATE_4102_88732_add-1.h", "#define ADD(a, b) a + b"},
              {"de_la_cruz_4103_88733_sum.c.txt", kWrongSum},
              {"\u1100\u1161_4104_88734_project.zip",
               zipped({{"p\\src\\main.c", kRightSum}, {"p/.vs/x.c", "x"}, {"p/Debug/p.exe", kBinary}})},
              {"lee_4105_88735_report.pdf", kBinary},
              {"lee_4105_text.html", "<p>hello</p>"},
              {"LATE_anon_x7Kq_88736_sum.c", kRightSum},
              {"__MACOSX/._ghost_9_9_sum.c", kBinary},
              {"._ghost_8_8_sum.c", kBinary}}));
  batch();
  EXPECT_EQ(grades["layout"], "canvas");
  EXPECT_EQ(scores(), "4102=100 4103=0 4104=100 4105=null x7Kq=100");
  EXPECT_EQ(student("4102")["late"], true);
  EXPECT_EQ(student("4103")["late"], false);
  EXPECT_EQ(student("x7Kq")["late"], true);
  EXPECT_EQ(student("4103")["name"], "de_la_cruz");
  EXPECT_EQ(student("4104")["name"], "가");
  EXPECT_EQ(student("4103")["results"][0]["verdict"], "WA");
  EXPECT_THAT(reason_for("report.pdf"), HasSubstr("not source code"));
  EXPECT_EQ(grades["unmatched"].size(), 2);
  EXPECT_EQ(grades["litter"].size(), 4);
}

TEST_F(Downloads, MoodleInBothFormsInsideAWrapper) {
  hand_in({{"week 1/Mina Park_5120_assignsubmission_file/src/sum.c", kRightSum},
           {"week 1/Old Style_5121_assignsubmission_file_/sum.c", kWrongSum},
           {"week 1/Flat Form_5122_assignsubmission_file_my_1_2_sum.c", kRightSum},
           {"week 1/Typed In_5123_assignsubmission_onlinetext/onlinetext.html", "<p>3</p>"}});
  batch();
  EXPECT_EQ(scores(), "5120=100 5121=0 5122=100 5123=null");
  EXPECT_EQ(student("5120")["name"], "Mina Park");
  EXPECT_TRUE(student("5120")["late"].is_null());
}

TEST_F(Downloads, BlackboardWithSeveralAttempts) {
  hand_in(
      {{"hw_1_m_park_attempt_2026-03-01-10-00-00.txt", "Name: Mina Park (m_park)\r\nAssignment: hw_1\r\n"},
       {"hw_1_m_park_attempt_2026-03-01-10-00-00_sum.c", kRightSum},
       {"hw_1_m_park_attempt_2026-03-02-10-00-00_sum.c", kWrongSum},
       {"hw_1_m_park_attempt_2026-03-03-10-00-00_essay.pdf", kBinary},
       {"hw_1_007_attempt_2026-03-03-00-00-01_sum.c", kRightSum}});
  batch();
  EXPECT_EQ(scores(), "007=100 m_park=0");
  EXPECT_EQ(student("m_park")["name"], "Mina Park");
  EXPECT_THAT(reason_for("01-10-00-00_sum.c"), HasSubstr("not the one that counts"));
  for (const std::string rule : {"first", "best"}) {
    assign(
        "{problems: [sum], timezone: Asia/Seoul, deadline: 2026-03-02 23:59, late: {penalty: 10%, per: 1d}, "
        "attempt: " +
        rule + "}");
    batch();
    EXPECT_EQ(scores(), "007=90 m_park=100");
  }
}

TEST_F(Downloads, AFolderOrCloneForEachStudent) {
  hand_in({{"hw-submissions/hw-kim/src/sum.c", kRightSum},
           {"hw-submissions/hw-kim/backup/copy.c", kRightSum},
           {"hw-submissions/hw-kim/.git/x.c", "x"},
           {"hw-submissions/hw-lee/.DS_Store", kBinary},
           {"hw-submissions/hw-noh.zip", zipped({{"sum.c", kWrongSum}})}});
  batch();
  EXPECT_EQ(scores(), "kim=100 lee=0 noh=0");
  EXPECT_EQ(student("lee")["status"], "missing");
}

TEST_F(Downloads, AClassOfOne) {
  hand_in({{"kim/sum.c", kRightSum}});
  batch();
  EXPECT_EQ(scores(), "kim=100");
}

TEST_F(Downloads, AFileForEachStudent) {
  hand_in({{"all/0042.c", kRightSum},
           {"all/kim.py", "print(sum(map(int, input().split())))"},
           {"all/lee.c.txt", kWrongSum}});
  batch();
  EXPECT_EQ(scores(), "0042=100 kim=100 lee=0");
}

TEST_F(Downloads, ATeachersOwnPattern) {
  fs::copy(sum, home / "add", fs::copy_options::recursive);
  assign("problems: [{problem: sum, weight: 30}, {problem: add, weight: 10}]");
  hand_in({{"kim_min_sum.c", kRightSum},
           {"kim_min_ADD.c", kRightSum},
           {"lee_add.c", kRightSum},
           {"noh_sun.c", kRightSum}});
  expect_refusal(batch_arguments(), "--from '{student}_{problem}.*'");
  expect_refusal(batch_arguments({"--from", "{studnet}.c"}), "did you mean 'student'?");
  const Outcome outcome = batch({"--from", "{student}_{problem}.c"});
  EXPECT_EQ(scores(), "kim_min=40 lee=10");
  EXPECT_THAT(outcome.out, HasSubstr("1 file could be someone's work"));
  EXPECT_THAT(reason_for("noh_sun.c"), HasSubstr("whose it is"));
}

TEST_F(Downloads, AmbiguityIsNeverAGuessOrAZero) {
  fs::copy(sum, home / "add", fs::copy_options::recursive);
  assign("problems: [{problem: sum, weight: 1}, {problem: add, weight: 1, files: ['b*.c']}]\nlanguages: [c]");
  hand_in({{"both/sum.c", kRightSum},
           {"both/src/b1.c", kRightSum},
           {"half/sum.c", kRightSum},
           {"misnamed/sum.c", kRightSum},
           {"misnamed/second.c", kRightSum + "\n"},
           {"python/sum.py", "print(3)"},
           {"rivals/sum.c", kWrongSum},
           {"rivals/sum_v2.c", kRightSum},
           {"twofold/b_sum.c", kRightSum}});
  batch();
  EXPECT_EQ(scores(), "both=2 half=1 misnamed=null python=null rivals=null twofold=null");
  EXPECT_THAT(reason_for("sum_v2.c"), HasSubstr("unclear which program"));
  EXPECT_THAT(reason_for("second.c"), HasSubstr("fits no problem"));
  EXPECT_THAT(reason_for("sum.py"), HasSubstr("not in an allowed language"));

  home.write("out/overrides.yaml",
             "students:\n  rivals: {problems: {sum: {file: sum_v2.c}}}\n  misnamed: {problems: {add: {file: "
             "second.c}}}");
  batch();
  EXPECT_EQ(scores(), "both=2 half=1 misnamed=2 python=null rivals=1 twofold=null");
}

TEST_F(Downloads, NobodyVanishesOrGetsAZeroWhileTheirAnswerMayLieUnread) {
  download = home.write("class.zip", zipped({{"binary/sum.exe", kBinary},
                                             {"hidden/.DS_Store", kBinary},
                                             {"newer/sum.c", kWrongSum},
                                             {"newer/final.zip", "cut short"},
                                             {"notepad/sum.c", kWrongSum},
                                             {"notepad/fixed.txt", kRightSum},
                                             {"wrong/sum.c", kWrongSum},
                                             {"wrong/input.txt", "1 2\n"}}));
  batch();
  EXPECT_EQ(scores(), "binary=null hidden=0 newer=null notepad=null wrong=0");
}

TEST_F(Downloads, ALayoutThatFitsByChanceIsDoubted) {
  hand_in({{"hw_1_2024001_kim.c", kRightSum}, {"hw_1_2024002_lee.c", kRightSum}});
  EXPECT_THAT(batch().out, HasSubstr("all the files are one student's"));
  download = home.write("by-problem.zip", zipped({{"sum/kim.c", kRightSum}, {"other/kim.c", kRightSum}}));
  expect_refusal(batch_arguments(), "'sum' looks like a problem");
}

TEST_F(Downloads, OneBadSubmissionNeverStopsTheRest) {
  describe("limits: {time: 100ms}");
  std::string nested = zipped({{"sum.c", kRightSum}});
  for (int level = 0; level < 3; ++level) nested = zipped({{"in.zip", nested}});
  Files many;
  Files bomb;
  for (int i = 0; i <= 10'000; ++i) many[std::to_string(i) + ".md"] = "";
  for (int i = 0; i < 70; ++i) bomb[std::to_string(i) + ".c"] = std::string(1'000'000, ' ');
  hand_in({{"binary/sum.c", kBinary},
           {"bomb/x.zip", zipped(bomb)},
           {"corrupt/x.zip", nested.substr(0, 90)},
           {"empty/sum.c", ""},
           {"endless/sum.c", c_program("for (;;) {}")},
           {"fine/sum.c", kRightSum},
           {"huge/sum.c", std::string(2 << 20, ' ')},
           {"link/notes.md", ""},
           {"many/x.zip", zipped(many)},
           {"nested/x.zip", nested},
           {"outside/x.zip",
            zipped({{"../../fine/sum.c", kWrongSum}, {(home / "escaped.c").string(), kRightSum}})}});
  fs::create_symlink(home / "sum/reference.c", download / "link/sum.c");
  batch();
  EXPECT_EQ(scores(),
            "binary=null bomb=null corrupt=null empty=null endless=0 fine=100 huge=null link=null many=null "
            "nested=null outside=null");
  EXPECT_EQ(verdicts_of(student("endless")["results"][0]), "TLE SKIP SKIP");
  EXPECT_THAT(reason_for("bomb/x.zip"), HasSubstr("limit of 64 MiB"));
  EXPECT_THAT(reason_for("many/x.zip"), HasSubstr("limit of 10000 entries"));
  EXPECT_THAT(reason_for("in.zip"), HasSubstr("nested deeper"));
  EXPECT_THAT(reason_for("link/sum.c"), HasSubstr("link"));
  EXPECT_THAT(reason_for("escaped.c"), HasSubstr("outside"));
  EXPECT_FALSE(fs::exists(home / "escaped.c"));
}

TEST_F(Downloads, ADownloadThatWasCutShortIsRefusedWhole) {
  const std::string whole = zipped({{"kim.c", kRightSum}, {"lee.c", kRightSum}});
  download = home.write("cut.zip", whole.substr(0, whole.size() / 2));
  expect_refusal(batch_arguments(), "cut short");
  download = home.write("empty/.DS_Store", "").parent_path();
  expect_refusal(batch_arguments(), "no student's work was found");
}

TEST_F(Downloads, LegacyNamesNeedTheirEncodingNamed) {
  // Written under stand-in names, which are then replaced by CP949 bytes without the UTF-8 flag.
  std::string zip = zipped({{"@@@@/sum.c", kRightSum}, {"%%%%/sum.c", kWrongSum}});
  for (std::size_t at = 0; (at = zip.find("PK", at)) != std::string::npos; ++at) {
    if (zip[at + 2] == 3 || zip[at + 2] == 1) zip[at + (zip[at + 2] == 3 ? 7 : 9)] = 0;
  }
  zip = grader::replace_all(grader::replace_all(zip, "@@@@", "\xb0\xa1\xb3\xaa"), "%%%%", "\xb4\xd9\xb6\xf3");
  download = home.write("legacy.zip", zip);
  expect_refusal(batch_arguments(), "--encoding CP949");
  batch({"--encoding", "CP949"});
  EXPECT_EQ(scores(), "가나=100 다라=0");
}

}  // namespace
}  // namespace support
