#include <cmath>

#include "engine/engine.h"
#include "engine/time/stopping.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

using ClockKind = TimeControl::Kind;

/// A game in which every move takes all that is allowed, and `lag` more. Returns the time thought,
/// or nothing for a loss on time.
std::optional<double> play_against(Clock referee, TimeManager manager, double lag, bool is_told) {
  double total = 0;
  for (int move = 0; move < 150; ++move) {
    if (is_told && referee.in_overtime()) {
      manager.correct(std::floor(referee.period_left()), referee.count_left());
    } else if (is_told) {
      manager.correct(std::floor(referee.main_left()), 0);
    }
    const TimeBudget budget = manager.budget(std::max(10, 150 - move)).value();
    REQUIRE(budget.normal <= budget.most);
    manager.charge(budget.most);
    total += budget.most;
    // Even the quickest reply takes a moment.
    if (!referee.charge(budget.most + lag + 0.02)) return std::nullopt;
  }
  return total;
}

TEST_CASE("the longest thoughts survive 300 ms of lag by default", "[clock]") {
  const TimeControl control = GENERATE(
      TimeControl{ClockKind::absolute, 300}, TimeControl{ClockKind::canadian, 60, 30, 5},
      TimeControl{ClockKind::canadian, 0, 1, 1}, TimeControl{ClockKind::canadian, 0, 25, 25},
      TimeControl{ClockKind::canadian, 5, 5, 5}, TimeControl{ClockKind::byo_yomi, 60, 5, 1},
      TimeControl{ClockKind::byo_yomi, 0, 1, 1}, TimeControl{ClockKind::byo_yomi, 10, 1, 1},
      TimeControl{ClockKind::fischer, 60, 2}, TimeControl{ClockKind::fischer, 1, 1},
      TimeControl{ClockKind::fischer, 10, 3, 0, 10, 2});
  const bool is_told = GENERATE(false, true);
  const double lag = GENERATE(0.0, 0.15, 0.3);
  CAPTURE(control.kind, control.main_time, control.period, control.count, is_told, lag);
  const auto total = play_against(Clock(control), TimeManager(control), lag, is_told);
  REQUIRE(total);
  CHECK(*total > 0.7 * control.main_time + 2 * control.period);
}

TEST_CASE("a larger lag is learnt from time_left, or can be given", "[clock]") {
  const TimeControl control = GENERATE(
      TimeControl{ClockKind::absolute, 600}, TimeControl{ClockKind::canadian, 0, 30, 10},
      TimeControl{ClockKind::byo_yomi, 120, 5, 1}, TimeControl{ClockKind::byo_yomi, 0, 5, 3},
      TimeControl{ClockKind::canadian, 120, 5, 1});
  const double lag = GENERATE(0.6, 1.5);
  CAPTURE(control.kind, control.main_time, lag);
  CHECK(play_against(Clock(control), TimeManager(control), lag, true));
  CHECK(play_against(Clock(control), TimeManager(control, lag), lag, false));
  CHECK_FALSE(play_against(Clock(control), TimeManager(control), lag, false));
}

TEST_CASE("a game of a few seconds is still played with thought", "[clock]") {
  for (const TimeControl control :
       {TimeControl{ClockKind::absolute, 3}, {ClockKind::canadian, 0, 1, 7}}) {
    TimeManager manager(control);
    CHECK(manager.budget(50)->normal > 0.03);
  }
}

TEST_CASE("a clock runs through main time and its periods", "[clock]") {
  Clock canadian({ClockKind::canadian, 10, 6, 2});
  CHECK(canadian.charge(12));
  CHECK(canadian.limit() == 4);
  CHECK(canadian.charge(4));
  CHECK(canadian.limit() == 6);
  CHECK_FALSE(canadian.charge(6.01));

  Clock byo_yomi({ClockKind::byo_yomi, 10, 5, 3});
  CHECK(byo_yomi.charge(15));
  CHECK(byo_yomi.count_left() == 3);
  CHECK(byo_yomi.charge(11));
  CHECK(byo_yomi.count_left() == 1);
  CHECK_FALSE(byo_yomi.charge(5.01));

  Clock fischer({ClockKind::fischer, 10, 4, 0, 11});
  CHECK(fischer.charge(1));
  CHECK(fischer.limit() == 11);
  CHECK_FALSE(fischer.charge(11.01));
  CHECK_FALSE(Clock({ClockKind::absolute, 3}).charge(3.01));
}

TEST_CASE("time_left corrects the clock, and no main time left starts the overtime", "[clock]") {
  TimeManager canadian({ClockKind::canadian, 600, 30, 5});
  canadian.correct(4, 2);
  CHECK(canadian.budget(50)->most == Approx(1.6));
  canadian.correct(0, 0);
  CHECK(canadian.budget(50)->most == Approx(5.6));

  TimeManager byo_yomi({ClockKind::byo_yomi, 600, 30, 5});
  byo_yomi.correct(0, 0);
  CHECK(byo_yomi.budget(50)->most == Approx(29.6));

  TimeManager untold;
  CHECK_FALSE(untold.budget(50));
  untold.correct(10, 0);
  CHECK(untold.budget(50)->most < 1);
  untold.charge(0.1);
  CHECK_FALSE(untold.budget(50));
}

TEST_CASE("a clear choice stops early and an unclear one goes on", "[clock]") {
  const auto enough = [](std::int64_t best, std::int64_t rival, double elapsed) {
    Report report;
    report.candidates.resize(2);
    report.candidates[0].visits = best;
    report.candidates[1].visits = rival;
    report.playouts = best + rival;
    return should_stop(report, elapsed, {1, 3});
  };
  CHECK_FALSE(enough(950, 50, 0.3));
  CHECK(enough(950, 50, 0.6));
  CHECK(enough(700, 300, 1.0));
  CHECK_FALSE(enough(550, 450, 1.5));
  CHECK(enough(550, 450, 3.0));
}

TEST_CASE("the engine keeps its own clock and resets it for a new game", "[clock][threads]") {
  double now = 0;
  Environment environment;
  environment.now = [&] { return now += 0.05; };
  Engine engine(options_from("--size 9 --no-resign"), environment);
  engine.set_time_control({ClockKind::absolute, 100});
  const auto seconds_for_move = [&] {
    const double start = now;
    engine.make_move({black});
    engine.session().undo(1);
    return now - start;
  };
  double total = 0;
  for (int move = 0; move < 40; ++move) total += seconds_for_move();
  CHECK(total > 20);
  CHECK(total < 100);

  engine.set_time_left(black, 0, 0);
  CHECK(seconds_for_move() < 0.6);
  engine.session().start(engine.game().spec());
  CHECK(seconds_for_move() > 0.7);
}

}  // namespace
}  // namespace fafnir::test
