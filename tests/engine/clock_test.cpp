#include "engine/engine.h"
#include "engine/pacing.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

using ClockKind = TimeControl::Kind;

/// A referee's clock, kept apart from the engine's own.
struct Referee {
  bool charge(double seconds) {
    left.main_time -= seconds;
    const double overrun = -left.main_time;
    if (overrun <= 0) {
      if (left.kind == ClockKind::fischer) left.main_time += left.period;
      return true;
    }
    left.main_time = 0;
    if (left.kind == ClockKind::absolute || left.kind == ClockKind::fischer) return false;
    used += overrun;
    if (used > left.period + 1e-9) return false;
    if (left.kind == ClockKind::byo_yomi || ++stones == left.count) used = stones = 0;
    return true;
  }

  TimeControl left;
  double used = 0;
  int stones = 0;
};

TEST_CASE("the longest thoughts and full lag never lose on time", "[clock]") {
  const TimeControl control = GENERATE(
      TimeControl{ClockKind::absolute, 300}, TimeControl{ClockKind::canadian, 60, 30, 5},
      TimeControl{ClockKind::canadian, 0, 1, 1}, TimeControl{ClockKind::canadian, 0, 10, 25},
      TimeControl{ClockKind::byo_yomi, 60, 5, 1}, TimeControl{ClockKind::fischer, 60, 2});
  const bool always_unclear = GENERATE(false, true);
  Clock clock(control);
  Referee referee{control};
  double total = 0;
  for (int move = 0; move < 200; ++move) {
    const Allowance allowance = clock.allowance(std::max(10, 150 - move)).value();
    REQUIRE(allowance.normal <= allowance.most);
    const double seconds = always_unclear ? allowance.most : allowance.normal;
    clock.charge(seconds);
    total += seconds;
    CAPTURE(control.main_time, control.period, move);
    // Sudden death leaves no room for lag on moves beyond all expectation.
    REQUIRE(referee.charge(seconds +
                           (control.kind == ClockKind::absolute && move > 150 ? 0 : Clock::lag)));
  }
  CHECK(total > 0.7 * control.main_time + 5 * control.period);
}

TEST_CASE("time_left corrects the clock", "[clock]") {
  Clock canadian({ClockKind::canadian, 600, 30, 5});
  canadian.correct(4, 2);
  CHECK(canadian.allowance(50)->most == Approx(1.9));
  canadian.correct(0, 0);
  CHECK(canadian.allowance(50)->most == 0);

  Clock byo_yomi({ClockKind::byo_yomi, 600, 30, 5});
  byo_yomi.correct(30, 3);
  CHECK(byo_yomi.allowance(50)->most == Approx(29.9));

  Clock untold;
  CHECK_FALSE(untold.allowance(50));
  untold.correct(10, 0);
  CHECK(untold.allowance(50)->most < 1);
  untold.charge(0.1);
  CHECK_FALSE(untold.allowance(50));
}

TEST_CASE("a clear choice stops early and an unclear one goes on", "[clock]") {
  const auto enough = [](std::int64_t best, std::int64_t rival, double elapsed) {
    Report report;
    report.candidates.resize(2);
    report.candidates[0].visits = best;
    report.candidates[1].visits = rival;
    report.playouts = best + rival;
    return has_thought_enough(report, elapsed, {1, 3});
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
    engine.table().undo(1);
    return now - start;
  };
  double total = 0;
  for (int move = 0; move < 40; ++move) total += seconds_for_move();
  CHECK(total > 20);
  CHECK(total < 100);

  engine.set_time_left(black, 0, 0);
  CHECK(seconds_for_move() < 0.6);
  engine.table().start(engine.game().spec());
  CHECK(seconds_for_move() > 0.7);
}

}  // namespace
}  // namespace fafnir::test
