#include "rules/life.h"
#include "rules/scoring.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

Bitboard safe_stones(const Game& game) { return unconditional_life(game.position(), black).stones; }

TEST_CASE("two eyes live unconditionally", "[rules]") {
  const Game two = from_diagram(R"(
      O O O O O O .
      X X X X X O .
      O . X . X O .)");
  CHECK(safe_stones(two) == two.position().stones(black));
  CHECK(to_string(unconditional_life(two.position(), black).eyes) == "A1 B1 D1");
}

TEST_CASE("a false eye is no eye", "[rules]") {
  CHECK(safe_stones(from_diagram(R"(
      O O O O O .
      X X X O O .
      . X . X O .)"))
            .none());
}

TEST_CASE("a treasure walls an eye in, but is not one", "[rules]") {
  CHECK(safe_stones(from_diagram(R"(
      O O O O O .
      X X X O O .
      . X . * O .)"))
            .count() == 4);
  CHECK(safe_stones(from_diagram(R"(
      O O O O .
      X X O O .
      . X * O .)"))
            .none());
}

TEST_CASE("a cyclops lives unless the enemy can hatch in its eye", "[rules]") {
  constexpr std::string_view cyclops = R"(
      O O O .
      X X O .
      + X O .)";
  CHECK(safe_stones(from_diagram(cyclops)).count() == 3);
  CHECK(safe_stones(from_diagram(cyclops, "--eggs 0,1")).none());
}

TEST_CASE("territory differs from area by the stones placed", "[rules]") {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Game game(random_spec(random));
    for (int number = 0; number < 80; ++number) {
      game.play(both_colors[number % 2], random_move(game, both_colors[number % 2], random));
    }
    const Position& position = game.position();
    CHECK(count_board(position, ScoringRule::territory).black_margin() ==
          count_board(position, ScoringRule::area).black_margin() + territory_adjustment(position));
  }
}

}  // namespace
}  // namespace fafnir::test
