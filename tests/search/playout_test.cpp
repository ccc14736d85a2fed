#include <algorithm>

#include "bench/signature.h"
#include "search/simd/kernels.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

std::vector<Playout> play_out(const Position& start, PlayoutPolicy policy, int count,
                              const Kernels& kernels = available_kernels().front()) {
  Random random(1);
  std::vector<Playout> playouts(count);
  for (Playout& playout : playouts) {
    playout.start = &start;
    playout.seed = random.next();
    playout.wants_final_board = true;
  }
  kernels.run_playouts(playouts, policy);
  return playouts;
}

bool same_result(const Playout& a, const Playout& b) {
  return a.winner == b.winner && a.area_margin == b.area_margin && a.moves == b.moves &&
         a.played_first == b.played_first && a.final_area == b.final_area;
}

TEST_CASE("playouts are the same on every instruction set and in any batch", "[kernel]") {
  const PlayoutPolicy policy = GENERATE(PlayoutPolicy::uniform, PlayoutPolicy::tactical);
  for (int seed = 0; seed < 24; ++seed) {
    Random random(seed);
    Game game(random_spec(random));
    for (int number = 0; number < seed && !game.position().winner(); ++number) {
      game.play(both_colors[number % 2], random_move(game, both_colors[number % 2], random));
    }
    const auto expected = play_out(game.position(), policy, 40);
    for (const Kernels& kernels : available_kernels()) {
      CAPTURE(seed, kernels.isa);
      const auto found = play_out(game.position(), policy, 19, kernels);
      REQUIRE(std::equal(found.begin(), found.end(), expected.begin(), same_result));
    }
  }
}

TEST_CASE("uniform playouts have the known length and balance", "[kernel]") {
  const auto playouts = play_out(game_with("--size 9").position(), PlayoutPolicy::uniform, 8000);
  double moves = 0;
  double black_wins = 0;
  for (const Playout& playout : playouts) {
    moves += playout.moves;
    black_wins += playout.area_margin > 6.5 ? 1 : 0;
  }
  CHECK(moves / 8000 == Approx(111).margin(1));
  CHECK(black_wins / 8000 == Approx(0.446).margin(0.02));
}

TEST_CASE("tactical playouts take a treasure, and block one even by self-atari", "[kernel]") {
  const Game game = from_diagram(R"(
      . . . . .
      . X . X .
      X * . . .
      . X X . .)");
  for (const Playout& playout : play_out(game.position(), PlayoutPolicy::tactical, 64)) {
    REQUIRE(playout.winner == black);
    REQUIRE(playout.moves == 1);
  }
  const Game tight = after(game, "b C3");
  for (const Playout& playout : play_out(tight.position(), PlayoutPolicy::tactical, 64)) {
    REQUIRE(playout.played_first[white].contains(parse_point("C2")));
  }
}

TEST_CASE("a playout's dragons neither hatch without an egg nor enter a cyclops", "[kernel]") {
  const Game game = from_diagram(R"(
      . . . . . .
      O O O . . .
      X X O . . .
      + X O . . .)");
  for (const Playout& playout : play_out(game.position(), PlayoutPolicy::tactical, 64)) {
    REQUIRE(to_string(playout.final_area[black]) == "A2 B2 A1 B1");
  }
}

TEST_CASE("a playout shuts a gate that the last stone has come to", "[kernel]") {
  const Game start = from_diagram(R"(
      + . . . . X . . .
      . . . . . X . . .
      . . . . . X . . .
      . . . . . X . . .
      . . O . . . . . .
      . . . . . X . . .
      . . . . . X . . .
      . . . . . X . . .
      . . . . . X . . .)");
  const Game game = after(start, "w D5");
  const auto shuts = [](const Playout& playout) {
    return playout.played_first[black].meets(parse_points("E4 E5 E6"));
  };
  CHECK(std::ranges::all_of(play_out(game.position(), PlayoutPolicy::tactical, 512), shuts));
  CHECK_FALSE(std::ranges::all_of(play_out(game.position(), PlayoutPolicy::uniform, 512), shuts));
}

TEST_CASE("shapes are found for both colours and in all orientations", "[kernel]") {
  const Game game = from_diagram(R"(
      . . . . . . . . .
      . X O X . . . . .
      . . . . . . O . .
      . . . . . . X . .
      . . . . . . O . .
      . . . . . . . . .)");
  const Bitboard shapes = available_kernels().front().shape_points(game.position());
  CHECK(shapes.contains(parse_points("C4 F3 H3")));
  CHECK_FALSE(shapes.meets(parse_points("A1 C2 J6")));
}

TEST_CASE("the bench signature is the same on every instruction set", "[kernel][slow]") {
  const std::uint32_t expected = bench::signature(available_kernels().front());
  for (const Kernels& kernels : available_kernels()) CHECK(bench::signature(kernels) == expected);
}

}  // namespace
}  // namespace fafnir::test
