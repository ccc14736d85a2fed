#include "search/network/eval_cache.h"

#include "search/simd/kernels.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

NetworkOutput output_with_win(float win) {
  NetworkOutput output;
  output.count_win = win;
  return output;
}

bool knows(const EvalCache& cache, const Position& position) {
  return cache.recall(position) != nullptr;
}

TEST_CASE("a whole output is recalled after another order of moves", "[network]") {
  const Game game = game_with(GENERATE("--size 9", "--size 7x19", "--size 19"));
  const Position first = after(game, "b C3 w E5 b G7 w A1").position();
  Inference inference(*frozen_network(), available_kernels().front().network);
  const NetworkOutput& output = inference.evaluate(Features(first, Utility::of(game)));
  EvalCache cache(GENERATE(1, 64));
  cache.prepare_for({game, black});
  cache.remember(first, output);

  const NetworkOutput* recalled = cache.recall(after(game, "b G7 w A1 b C3 w E5").position());
  REQUIRE(recalled != nullptr);
  CHECK(recalled->count_win == output.count_win);
  CHECK(recalled->margin == output.margin);
  CHECK(recalled->logit.values == output.logit.values);
  CHECK(recalled->ownership.values == output.ownership.values);
}

TEST_CASE("the same stones are another position if more than the order differs", "[network]") {
  const auto [what, arguments, one,
              other] = GENERATE(table<const char*, const char*, const char*, const char*>({
      {"the turn", "--size 9", "b C3 w E5", "w E5 b C3"},
      {"a pass", "--size 9", "b C3 w E5", "w E5 b C3 w pass"},
      {"the ko", "--size 9", "b A2 w B2 w C1 w A1 b B1", "b A2 w B2 w C1 b B1"},
      {"the prisoners", "--size 9 --rules japanese", "w A1 b A2 b B1 b E5", "b A2 b B1 b E5"},
      {"the eggs", "--variant balaur --size 9 --nests C3,E3", "b C3 b D3 b E3", "b C3 b E3 b D3"},
  }));
  INFO(what);
  const Game game = game_with(arguments);
  const Position known = after(game, one).position();
  const Position unknown = after(game, other).position();
  REQUIRE(known.hash_of_stones() == unknown.hash_of_stones());
  EvalCache cache(64);
  cache.prepare_for({game, black});
  cache.remember(known, {});
  CHECK(knows(cache, known));
  CHECK_FALSE(knows(cache, unknown));
}

TEST_CASE("outputs last until the layout or the utility changes", "[network]") {
  const Game game = game_with("--size 9 --rules chinese");
  Question question(game, black);
  EvalCache cache(64);
  cache.prepare_for(question);
  cache.remember(game.position(), {});
  cache.prepare_for({after(game, "b E5"), white});
  CHECK(knows(cache, game.position()));

  SECTION("the rules") { question.utility.rules.removes_dead_stones = false; }
  SECTION("the layout") {
    question.layout = game_with("--size 9 --variant treasure").shared_layout();
  }
  cache.prepare_for(question);
  CHECK_FALSE(knows(cache, game.position()));
}

TEST_CASE("a full cache forgets earlier outputs and mixes none up", "[network]") {
  const Game game = game_with("--size 9");
  EvalCache cache(8);
  cache.prepare_for({game, black});
  std::vector<Position> positions;
  for (const Point point : game.position().playable()) {
    const Position& position = positions.emplace_back(game.position().after(point));
    cache.remember(position, output_with_win(static_cast<float>(point.index())));
  }
  int kept = 0;
  for (const Position& position : positions) {
    const NetworkOutput* recalled = cache.recall(position);
    if (recalled == nullptr) continue;
    CHECK(recalled->count_win == static_cast<float>(position.last_move().point().index()));
    ++kept;
  }
  CHECK(kept > 5);
  CHECK_FALSE(knows(cache, positions.front()));
  CHECK(knows(cache, positions.back()));
}

}  // namespace
}  // namespace fafnir::test
