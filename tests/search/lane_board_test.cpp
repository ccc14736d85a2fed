// Compiled once for each instruction set, like the kernel itself.

#include "search/simd/kernels.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/reference_board.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/search/lane_board_test.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "search/simd/board-inl.h"

#ifndef FAFNIR_LANE_STEP
#define FAFNIR_LANE_STEP
namespace fafnir {

/// What the kernel thought of one move in one lane.
struct LaneStep {
  Bitboard playable;
  Bitboard stone;
  bool wins;
  Bitboard own;
  Bitboard enemy;
  Bitboard in_atari;
};

using LaneGames = std::vector<std::vector<LaneStep>>;

}  // namespace fafnir
#endif

HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE {

/// A different game in each lane. Eyes get filled, so there are many large captures.
template <class F>
LaneGames play_folded(const Position& start, int moves) {
  using Words = typename Plane<F>::Words;
  using Flag = typename Plane<F>::Flag;
  LaneBoard<F> board(start.layout());
  board.load(Flag::all(true), start, true);
  Words random = Words::zero();
  for (int lane = 0; lane < Words::count; ++lane) {
    random = select(Flag::only(lane), Words::all(Random(lane).next()), random);
  }
  LaneGames games(Words::count);
  for (int move = 0; move < moves; ++move) {
    random = next_random(random);
    Plane<F> winning = Plane<F>::nothing();
    const Plane<F> playable = board.playable(winning);
    const Plane<F> stone = playable.random_point(random, Flag::all(true));
    Placement<F> next;
    board.place(stone, next);
    board.advance(Flag::all(true), stone, next);
    for (int lane = 0; lane < Words::count; ++lane) {
      games[lane].push_back({playable.in_lane(lane), stone.in_lane(lane),
                             (stone & winning).any().has(lane), board.enemy.in_lane(lane),
                             board.own.in_lane(lane), board.in_atari.in_lane(lane)});
    }
  }
  return games;
}

LaneGames play_in_lanes(const Position& start, int moves) {
  if (SmallFolding::fits(start.layout().size)) return play_folded<SmallFolding>(start, moves);
  if (MediumFolding::fits(start.layout().size)) return play_folded<MediumFolding>(start, moves);
  return play_folded<LargeFolding>(start, moves);
}

}  // namespace fafnir::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fafnir::test {
namespace {

void compare_with_reference(const Layout& layout, const std::vector<LaneStep>& steps) {
  ReferenceBoard reference(layout, parse_rule_set("japanese"));
  for (std::size_t number = 0; number < steps.size() && !reference.winner(); ++number) {
    const LaneStep& step = steps[number];
    const Color color = both_colors[number % 2];
    if (layout.size.area() < 100 || number % 32 == 0) {
      REQUIRE(step.playable == reference.legal_points(color));
    }
    REQUIRE(step.stone.count() == std::min(1, step.playable.count()));
    reference.play(color, step.stone.any() ? Move(step.stone.first()) : Move::pass());
    REQUIRE(step.own == reference.stones(color));
    REQUIRE(step.enemy == reference.stones(opponent(color)));
    REQUIRE(step.wins == reference.winner().has_value());
    if (!step.wins) REQUIRE(step.in_atari == reference.stones_in_atari());
  }
}

TEST_CASE("the kernel's rules agree with the reference board on every instruction set",
          "[kernel]") {
  const std::map<std::string_view, LaneGames (*)(const Position&, int)> players{
      {"avx512", HWY_CHOOSE_AVX3(play_in_lanes)},
      {"avx2", HWY_CHOOSE_AVX2(play_in_lanes)},
      {"portable", &HWY_STATIC_DISPATCH(play_in_lanes)}};
  for (const Kernels& kernels : available_kernels()) {
    for (int seed = 0; seed < 60; ++seed) {
      CAPTURE(kernels.isa, seed);
      Random random(seed);
      const Game game(random_spec(random));
      const int moves = 20 + 3 * game.layout().size.area() / 2;
      const LaneGames games = players.at(kernels.isa)(game.position(), moves);
      compare_with_reference(game.layout(), games[seed % games.size()]);
    }
  }
}

}  // namespace
}  // namespace fafnir::test
#endif
