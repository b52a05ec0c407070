#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <random>

#include "io/reading.hpp"
#include "remelt/core/embedded.hpp"
#include "remelt/io/files.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/io/output_files.hpp"
#include "remelt/io/render.hpp"

namespace remelt::io {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

Result sample() {
  TableBuilder rows;
  rows.text("=name", "a,\"b\"").number("x", -0.04, Digits::decimals(1));
  rows.text("=name", "=1+1").number("x", no_value, Digits::decimals(1));
  rows.text("=name", "-5").number("x", 12.26, Digits::decimals(1));
  return {.rows = rows.finish()};
}

TEST(Render, CsvQuotesAndGuardsFormulas) {
  EXPECT_EQ(render(sample(), Format::csv), "'=name,x\n\"a,\"\"b\"\"\",0.0\n'=1+1,\n-5,12.3\n");
}

TEST(Render, SignificantDigits) {
  std::string out;
  for (const double value : {1234.5, 0.0012345, 1.2345e22, -0.0}) {
    append_number(out, value, Digits::significant(3));
    out += ' ';
  }
  EXPECT_EQ(out, "1230 0.00123 1.23e+22 0 ");
}

TEST(Render, TextIsAlignedAndHarmless) {
  TableBuilder rows;
  rows.text("n", "é\x1b").number("value", 1).text("n", "a\nb").number("value", 20);
  EXPECT_EQ(render({.title = "T", .rows = rows.finish()}, Format::text),
            "T\nn      value\né\\x1b      1\na b       20\n");
}

TEST(Render, JsonHoldsTheWholeResult) {
  Result result = sample();
  result.facts = {{"cost", 2.5}, {"model", "m"}};
  result.sections.push_back({"folds", "Folds", result.rows});
  result.notes = {"bad \xFF\n"};
  const auto json = nlohmann::json::parse(render(result, Format::json));
  EXPECT_EQ(json["rows"].dump(),
            R"([{"=name":"a,\"b\"","x":0.0},{"=name":"=1+1","x":null},{"=name":"-5","x":12.3}])");
  EXPECT_TRUE(json["folds"] == json["rows"]);
  EXPECT_EQ(json["version"].get<std::string>(), version());
  EXPECT_EQ(json["cost"].dump() + json["model"].dump(), "2.5\"m\"");
  EXPECT_EQ(json["notes"][0].get<std::string>(), "bad \uFFFD\n");
}

TEST(Render, FormatFollowsTheExtension) {
  EXPECT_EQ(format_of("a.b/OUT.TSV"), Format::tsv);
  EXPECT_EQ(format_of("out.xlsx"), Format::xlsx);
  EXPECT_THROW((void)format_of("out.xls"), InputError);
}

TEST(RenderProperty, WriteThenReadIsExact) {
  const std::vector<std::string> pieces{"a", "1", " ", "\t", "\r", "\n", "\"", "'",      ",",
                                        ";", "|", "=", "-",  "+",  "@",  "é",  "\u00A0", "# "};
  std::mt19937 random(2);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<std::string> remarks(5);
    std::vector<double> hours;
    for (std::string& remark : remarks) {
      while (random() % 4 != 0) remark += pieces[random() % pieces.size()];
      hours.push_back(static_cast<double>(random() % 10'000) / (trial % 3 == 0 ? 7 : 1000));
    }
    Result result;
    result.rows.set_text("@remark", remarks);
    result.rows.set_numbers("ageing_h", hours);
    const std::string file = render(result, trial % 2 == 0 ? Format::csv : Format::tsv);
    const Records records = parsed(file);
    ASSERT_EQ(texts(records, "@remark"), remarks) << file;
    ASSERT_EQ(numbers(records, "ageing_h"), hours) << file;
  }
}

class Files : public testing::Test {
 protected:
  void SetUp() override {
    fs::create_directory(folder);
    write_file(file, "old");
  }
  void TearDown() override { fs::remove_all(folder); }

  const fs::path folder = fs::temp_directory_path() / ("remelt-files-" + std::to_string(getpid()));
  const fs::path file = folder / "out.csv";
};

TEST_F(Files, ReplacingKeepsPermissionsAndLinks) {
  const auto permissions = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  fs::permissions(file, permissions);
  fs::create_symlink("out.csv", folder / "link");
  write_file(folder / "link", "new");
  EXPECT_EQ(read_file(file), "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(fs::status(file).permissions(), permissions);
}

TEST_F(Files, AFailedWriteLeavesOnlyTheOldFile) {
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{4, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const std::string error = error_of([&] { write_file(file, "more than four bytes"); });
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_THAT(error, HasSubstr("cannot write"));
  EXPECT_EQ(read_file(file), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(Files, ARunLeavesTheWaitingFilesOfAnotherAlone) {
  OutputFiles slow;
  slow.add(file, "slow");
  write_file(folder / "other.csv", "quick");
  EXPECT_EQ(read_file(file), "old");
  slow.commit();
  EXPECT_EQ(read_file(file), "slow");
}

TEST_F(Files, ACommitThatFailsMidwaySaysWhatIsNew) {
  OutputFiles files;
  files.add(file, "new");
  files.add(folder / "taken", "new");
  fs::create_directory(folder / "taken");
  EXPECT_THAT(error_of([&] { files.commit(); }), HasSubstr("out.csv on, are already new"));
}

TEST_F(Files, APipeOrDescriptorIsWrittenInPlace) {
  const fs::path pipe = folder / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
  write_file(pipe, "abc");
  std::string got(3, ' ');
  EXPECT_EQ(read(reader, got.data(), got.size()), 3);
  EXPECT_EQ(got, "abc");
  close(reader);
  const int redirected = open(file.c_str(), O_WRONLY | O_APPEND);
  write_file("/dev/fd/" + std::to_string(redirected), "er");
  close(redirected);
  EXPECT_EQ(read_file(file), "older");
}

TEST_F(Files, Refusals) {
  EXPECT_THAT(error_of([&] { require_writable(folder / "no/out.csv"); }), HasSubstr("no folder"));
  EXPECT_THROW(require_writable(folder), InputError);
  EXPECT_THROW((void)read_file(folder), InputError);
  EXPECT_THROW((void)read_file(folder / "absent"), InputError);
  fs::resize_file(file, max_file_bytes + 1);
  EXPECT_THAT(error_of([&] { (void)read_file(file); }), HasSubstr("limit of 1 GB"));
}

TEST(AlignedText, GoesOnBelowWhenWiderThanThePage) {
  const Table rows =
      TableBuilder().text("heat", "A").number("first", 1).number("second", 2).finish();
  EXPECT_EQ(render({.rows = rows}, Format::text, 12),
            "heat  first\nA         1\n\nheat  second\nA          2\n");
}

}  // namespace
}  // namespace remelt::io
