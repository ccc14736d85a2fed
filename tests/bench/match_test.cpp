#include <cmath>
#include <set>

#include "bench/match/archive.h"
#include "bench/match/opening.h"
#include "bench/match/runner.h"
#include "bench/match/summary.h"
#include "engine/system/files.h"
#include "rules/sgf/sgf.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

using namespace match;

bool is_near(double value, double expected, double tolerance) {
  return std::abs(value - expected) <= tolerance;
}

/// 1 and 2 are the winners, = a draw, and a space a game that is missing.
Records records_from(std::string_view results) {
  Records records;
  for (int number = 0; number < std::ssize(results); ++number) {
    if (results[number] == ' ') continue;
    records[number].number = number;
    records[number].ending = "count";
    if (results[number] != '=') records[number].winner = results[number] - '1';
  }
  return records;
}

Terms terms_with(std::string_view arguments) {
  Terms terms;
  terms.game = options_from(arguments).game;
  return terms;
}

TEST_CASE("Elo and its interval have the known values", "[match]") {
  CHECK(elo_of(0.5) == 0);
  CHECK(is_near(elo_of(0.75), 190.85, 0.01));
  CHECK(is_near(elo_of(1.0 / 11), -400, 1e-9));
  // The examples in Newcombe (1998), "Two-sided confidence intervals for the single proportion".
  const auto [wins, games, low, high] =
      GENERATE(table<int, int, double, double>({{81, 263, 0.2553, 0.3662},
                                                {15, 148, 0.0624, 0.1605},
                                                {0, 20, 0, 0.1611},
                                                {1, 29, 0.0061, 0.1718}}));
  CHECK(is_near(share_interval({wins, games - wins}).low, low, 5e-5));
  CHECK(is_near(share_interval({wins, games - wins}).high, high, 5e-5));
}

TEST_CASE("a clean sweep has a lower bound and no upper one", "[match]") {
  const std::string summary = summary_as_text(records_from(std::string(20, '1')), {});
  CHECK(summary.find("Elo       +inf (95%: +287 to +inf)") != std::string::npos);
  CHECK(score_of(records_from("11=2")).share() == 0.625);
}

TEST_CASE("the SPRT stops at the first pair past its bound", "[match]") {
  // A win is worth ln(1.5) and a loss ln(0.5), against a bound of ln(19).
  const Sprt sprt{{0, elo_of(0.75)}};
  CHECK(is_near(sprt.log_likelihood_ratio({3, 1}), std::log(27.0 / 16), 1e-9));
  CHECK(sprt.follow(records_from("1111111")).finding == Sprt::Finding::none);
  CHECK(sprt.follow(records_from("111111112222222222")).finding == Sprt::Finding::high);
  CHECK(sprt.follow(records_from("22222222")).games == 6);
  CHECK(sprt.follow(records_from("22222222")).finding == Sprt::Finding::low);
  CHECK(sprt.follow(records_from("11 1111111111111")).games == 2);
}

TEST_CASE("the SPRT is wrong about one time in twenty", "[match]") {
  const Sprt sprt{{0, 100}};
  Random random(1);
  int mistakes = 0;
  for (int trial = 0; trial < 400; ++trial) {
    std::string results(300, '1');
    for (char& result : results) result += random.below(2);
    mistakes += static_cast<int>(sprt.follow(records_from(results)).finding == Sprt::Finding::high);
  }
  CHECK(mistakes >= 6);
  CHECK(mistakes <= 30);
}

TEST_CASE("openings are paired, and all are used before one returns", "[match]") {
  const auto [variant, openings] =
      GENERATE(table<std::string, int>({{"go", 25 * 24}, {"balaur", 5 * 4}}));
  const Terms terms = terms_with("--size 9 --variant " + variant);
  std::set<std::string> seen;
  for (int pair = 0; pair < openings; ++pair) {
    const std::string opening = sgf::write(opening_of(terms, 2 * pair));
    REQUIRE(opening == sgf::write(opening_of(terms, 2 * pair + 1)));
    REQUIRE(seen.insert(opening).second);
  }
}

TEST_CASE("no opening decides a game", "[match]") {
  Terms terms = terms_with("--size 5 --variant treasure --treasures A1,C3");
  terms.opening_moves = 12;
  for (int number = 0; number < 100; number += 2) {
    const Game game = opening_of(terms, number);
    REQUIRE(!game.is_over());
    REQUIRE(game.position().winning_points(game.position().to_move()).none());
  }
}

TEST_CASE("the referee's clock runs through main time and Canadian periods", "[match]") {
  RefereeClock clock(parse_time_settings("10+6/2"));
  CHECK(clock.charge(7.5));
  CHECK(clock.time_left() == "2 0");
  CHECK(clock.charge(4.5));
  CHECK(clock.time_left() == "4 1");
  CHECK(clock.charge(4));
  CHECK(clock.time_left() == "6 2");
  CHECK_FALSE(clock.charge(6.01));
  CHECK(clock.charge(5.5));
  CHECK_FALSE(clock.time_left());
  CHECK_FALSE(RefereeClock(parse_time_settings("3")).charge(3.01));
  CHECK_THROWS_AS(parse_time_settings("10+6"), Refusal);
}

TEST_CASE("a journal cut at any byte keeps its whole games and takes more", "[match]") {
  const std::string terms = terms_as_text(terms_with("--size 9"));
  const Records records = records_from("12=");
  const std::string first = to_line(records.at(0));
  const std::string lines = first + '\n' + to_line(records.at(1)) + '\n';
  for (std::size_t bytes = 0; bytes <= lines.size(); ++bytes) {
    const TemporaryFolder folder;
    folder.write("match.json", terms);
    folder.write("games.jsonl", lines.substr(0, bytes));
    Archive(folder.path(""), terms).add({records.at(2), "(;)"});
    const Score score = score_of(read_results(folder.path("")).records);
    REQUIRE(score.wins == static_cast<int>(bytes >= first.size()));
    REQUIRE(score.losses == static_cast<int>(bytes >= lines.size() - 1));
    REQUIRE(score.draws == 1);
  }
}

TEST_CASE("a journal keeps its games whatever ends its lines", "[match]") {
  const std::string end = GENERATE("\r", "\r\n");
  const Records records = records_from("12");
  const TemporaryFolder folder;
  const std::string terms = terms_as_text(terms_with("--size 9"));
  folder.write("match.json", terms);
  folder.write("games.jsonl", to_line(records.at(0)) + end + to_line(records.at(1)) + end);
  CHECK(Archive(folder.path(""), terms).records().size() == 2);
  CHECK(read_results(folder.path("")).records.size() == 2);
}

TEST_CASE("a folder in use, of another match or with a broken line is refused", "[match]") {
  const TemporaryFolder folder;
  const std::string terms = terms_as_text(terms_with("--size 9"));
  const auto refusal_of = [&](const std::string& wanted) {
    try {
      const Archive archive(folder.path(""), wanted);
    } catch (const Refusal& refusal) {
      return std::string(refusal.what());
    }
    return std::string();
  };
  {
    const Archive held(folder.path(""), terms);
    CHECK(refusal_of(terms).ends_with("another process is writing it"));
  }
  CHECK(refusal_of(terms).empty());
  CHECK(refusal_of(terms_as_text(terms_with("--size 9 --komi 1"))).find("'komi' differs") !=
        std::string::npos);
  folder.write("games.jsonl", "\n{\"game\":0}\nhalf");
  CHECK(refusal_of(terms).find("line 2") != std::string::npos);
  CHECK(system::read_file(folder.path("games.jsonl"), 100).ends_with("half"));
}

TEST_CASE("a folder with impossible contents is refused", "[match]") {
  const TemporaryFolder folder;
  folder.write("match.json", R"({"version":1})");
  CHECK_THROWS_WITH(read_results(folder.path("")), mentions("lacks 'eggs'"));

  std::string terms = terms_as_text(terms_with("--size 9"));
  terms.insert(1, R"("deep":)" + std::string(300'000, '[') + std::string(300'000, ']') + ",");
  folder.write("match.json", terms);
  CHECK_NOTHROW(require_same_terms("", read_results(folder.path("")).terms, terms));

  Record record{0, 0, "B+R", "resignation", ""};
  record.efforts[0].seconds = -5;
  CHECK_THROWS_WITH(parse_record(to_line(record)), mentions("seconds"));
  record.ending = "tea";
  CHECK_THROWS_WITH(parse_record(to_line(record)), mentions("unknown ending 'tea'"));
}

TEST_CASE("games played side by side are each filed once", "[match][threads]") {
  Terms terms = terms_with("--size 9");
  terms.commands.fill(R"(while read -r line; do printf '= resign\n\n'; done)");
  Plan plan;
  plan.games = 40;
  plan.concurrency = 4;
  const TemporaryFolder folder;
  Archive archive(folder.path(""), terms_as_text(terms));
  int bars = 0;
  play_match(terms, plan, archive, [&](const std::string& /*bar*/) { ++bars; });
  const Score score = score_of(read_results(folder.path("")).records);
  CHECK(score.wins == 20);
  CHECK(score.losses == 20);
  CHECK(bars == 41);
}

TEST_CASE("a match saved in format 1 opens whole", "[match]") {
  const std::string folder = FAFNIR_TEST_DIR "/formats/match-v1";
  const Results results = read_results(folder);
  Terms terms = terms_with("--size 9 --variant hoard --komi 6.5");
  terms.commands = {"build/fafnir --level 5", "build/fafnir --level 1"};
  CHECK_NOTHROW(require_same_terms(folder, results.terms, terms_as_text(terms)));
  const std::string lines = system::read_file(folder + "/games.jsonl", 1 << 20);
  for (const auto& [number, record] : results.records) {
    CHECK(lines.find(to_line(record) + '\n') != std::string::npos);
    const Game saved = sgf::read(read_sgf(folder, number), {}, terms.opening_moves + 1).game;
    CHECK(sgf::write(saved) == sgf::write(opening_of(terms, number)));
  }
  CHECK(results.records.size() == 2);
}

}  // namespace
}  // namespace fafnir::test
