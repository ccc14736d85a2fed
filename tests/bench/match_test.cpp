#include <cmath>
#include <set>

#include "bench/match/opening.h"
#include "bench/match/summary.h"
#include "rules/sgf/sgf.h"
#include "tests/support/catch.h"
#include "tests/support/matches.h"

namespace fafnir::test {
namespace {

using namespace match;

bool is_near(double value, double expected, double tolerance) {
  return std::abs(value - expected) <= tolerance;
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
  const MatchConfig config = terms_with("--size 9 --variant " + variant);
  std::set<std::string> seen;
  for (int pair = 0; pair < openings; ++pair) {
    const std::string opening = sgf::write(opening_of(config, 2 * pair));
    REQUIRE(opening == sgf::write(opening_of(config, 2 * pair + 1)));
    REQUIRE(seen.insert(opening).second);
  }
}

TEST_CASE("no opening decides a game", "[match]") {
  MatchConfig config = terms_with("--size 5 --variant treasure --treasures A1,C3");
  config.opening_moves = 12;
  for (int number = 0; number < 100; number += 2) {
    const Game game = opening_of(config, number);
    REQUIRE(!game.is_over());
    REQUIRE(game.position().winning_points(game.position().to_move()).none());
  }
}

TEST_CASE("the referee tells the time in whole seconds, and never as none", "[match]") {
  Clock clock(parse_time_settings("10+6/2"));
  clock.charge(7.5);
  CHECK(time_left_of(clock) == "2 0");
  clock.charge(4.5);
  CHECK(time_left_of(clock) == "4 1");
  clock.charge(4);
  CHECK(time_left_of(clock) == "6 2");
  clock.charge(5.5);
  CHECK_FALSE(time_left_of(clock));
  CHECK_THROWS_AS(parse_time_settings("10+6"), Refusal);
}

}  // namespace
}  // namespace fafnir::test
