// Positions in which a plausible move throws the game away.

#include "engine/engine.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

Move choice_in(const Game& game, Color mover, const std::string& options) {
  Engine engine(options_from(options + " --no-resign"));
  engine.session().read_sgf(sgf::write(game));
  return *engine.suggest_move({mover});
}

/// A search is a sample, so one seed in five may stray.
void check_choice(const Game& game, Color mover, std::string_view good_points) {
  constexpr int seeds = 5;
  const std::string effort = GENERATE("--playouts 10000", "--evaluator network --playouts 1500");
  const Bitboard good = parse_points(good_points);
  std::string chosen;
  int right = 0;
  for (int seed = 0; seed < seeds && right < seeds - 1; ++seed) {
    const Move move = choice_in(game, mover, effort + " --seed " + std::to_string(seed));
    chosen += to_string(move) + ' ';
    right += static_cast<int>(good.meets(Bitboard::of(move)));
  }
  CAPTURE(effort, good_points, chosen);
  CHECK(right >= seeds - 1);
}

TEST_CASE("a ladder on a treasure's last guard is foreseen", "[blunders][slow]") {
  const Game start = game_with("--variant treasure --size 13");
  // In each the mover is tempted to go on round a treasure of their own, and is a move too slow.
  check_choice(after(start, "b F6 w H6 b F8 w J8 b D8 w L7 b D6 w K6 b C7 w E7"), black, "J7 K8");
  check_choice(after(start, "b E8 w J6 b D6 w K8 b C7"), white, "C6 D8 E7 E6 C8");
  check_choice(after(start, "b G8 w J8 b E7 w K6 b F10 w L7"), black, "J7 K8 L6 J6 L8");
}

TEST_CASE("a treasure is not left inside the enemy's framework", "[blunders][slow]") {
  // Unless the last egg hatches near G5 now, no white stone gets there in time.
  check_choice(after(game_with("--variant hoard --size 9"), "b E5 w C7 b F5"), white, "G3 G7");
}

TEST_CASE("the last nest beside a treasure is taken, even in a short search", "[blunders]") {
  const auto reply_to = [](std::string_view moves) {
    const Game game = after(game_with("--variant hoard --treasures G17,R13,C7,N3"), moves);
    const Color mover = game.position().to_move();
    return to_string(choice_in(game, mover, "--evaluator network --playouts 24"));
  };
  CHECK(reply_to("b Q16") == "Q10");
  CHECK(reply_to("b Q16 w Q10 b D16") == "K16");
  CHECK(reply_to("b Q4 w D16") == "K4");
}

TEST_CASE("a treasure's guard is not left to a ko", "[blunders][slow]") {
  const Game game = from_diagram(R"(
      . . . . . . .
      . . X . . . .
      . X * X . . .
      . X O X . O .
      . O . O O X O
      . . O . O X O
      . . . . . . .)");
  // No ko threat would help once Black has taken C4, so the two stones at F2 must wait.
  check_choice(game, white, "C3");
  check_choice(game, black, "C3");
}

TEST_CASE("an egg is spent in time, and where it can live", "[blunders][slow]") {
  const Game game = from_diagram(R"(
      . . O X . . . . .
      . . O X . . . . .
      . . O X . . + . .
      . . O X . . . . .
      . . O X X X X X X
      . . O O X . . . X
      . . . O X X + X X
      . . . O X . . . X
      . . . O X X X X X)",
                                 "--eggs 0,1 --komi 0.5");
  check_choice(game, white, "G7");
}

TEST_CASE("the last way into a region is taken, or shut", "[blunders][slow]") {
  const Game game = from_diagram(R"(
      + . . O X . . . .
      . . . O X . . . .
      . . . O X . . . .
      . . . O X . . . .
      . . . O . . . . .
      . . . O X . . . .
      . . . O X . . . .
      . . . O X . . . .
      . . . O X . . . .)");
  for (const Color mover : both_colors) check_choice(game, mover, "E5");
}

}  // namespace
}  // namespace fafnir::test
