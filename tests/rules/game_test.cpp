#include "rules/handicap.h"
#include "rules/variants/random_layout.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/reference_board.h"

namespace fafnir::test {
namespace {

void compare_game_with_reference(Random& random) {
  Game game(random_spec(random));
  ReferenceBoard reference(game.layout(), game.rules());
  const int moves = std::min(300, 30 + 2 * game.layout().size.area());
  for (int number = 0; number < moves; ++number) {
    const Color color = game.position().to_move();
    if (game.layout().size.area() < 100 || number % 16 == 0) {
      REQUIRE(game.legal_points(color) == reference.legal_points(color));
    }
    const Move move = random_move(game, color, random);
    game.play(color, move);
    reference.play(color, move);
    const Position& position = game.position();
    for (const Color side : both_colors) {
      REQUIRE(position.stones(side) == reference.stones(side));
      REQUIRE(position.prisoners(side) == reference.prisoners(side));
      REQUIRE(position.eggs(side) == reference.eggs(side));
    }
    REQUIRE(position.in_atari() == reference.stones_in_atari());
    REQUIRE(position.winner() == reference.winner());
  }
}

TEST_CASE("the bitboard rules agree with the reference board", "[rules]") {
  for (int seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    compare_game_with_reference(random);
  }
}

TEST_CASE("undo restores every position and its legal moves", "[rules]") {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Game game(random_spec(random));
    std::vector<std::pair<Position, Bitboard>> before;
    for (int number = 0; number < 60; ++number) {
      const Color color = game.position().to_move();
      before.emplace_back(game.position(), game.legal_points(color));
      game.play(color, random_move(game, color, random));
    }
    for (; !before.empty(); before.pop_back()) {
      game.undo();
      REQUIRE(game.position() == before.back().first);
      REQUIRE(game.legal_points(game.position().to_move()) == before.back().second);
    }
    CHECK_THROWS_WITH(game.undo(), mentions("0 moves to take back"));
  }
}

TEST_CASE("an illegal move is explained", "[rules]") {
  const Game game = from_diagram(R"(
      . X O . . .
      X O . O . +
      . X O . * .)");
  const auto why = [&](Color color, std::string_view vertex) {
    return game.why_illegal(color, parse_move(vertex)).value_or("legal");
  };
  CHECK(why(black, "B1") == "B1 already has a stone");
  CHECK(why(black, "E1") == "E1 is a treasure");
  CHECK(why(black, "G1") == "G1 is off the board");
  CHECK(why(black, "F3") == "F3 touches none of your stones and is not a nest");
  CHECK_THAT(why(black, "F2"), mentions("no egg left"));
  CHECK_THROWS_WITH(after(game_with(""), "b A2 b B1 w A1"),
                    "A1 would leave your stone without a liberty");
  CHECK_THROWS_WITH(after(game, "b C2 w B2"), mentions("takes back the ko"));
  CHECK_NOTHROW(after(game, "b C2 w E2 b pass w B2"));
}

TEST_CASE("only passes by both players end the game", "[rules]") {
  CHECK_FALSE(after(Game(), "b pass b pass").is_over());
  CHECK(after(Game(), "b pass w pass").is_over());
  CHECK(after(Game(), "b pass w pass w pass").is_over());
  CHECK_FALSE(after(Game(), "b pass w pass b D4").is_over());
}

TEST_CASE("impossible layouts and set-ups are refused", "[rules]") {
  CHECK_THROWS_WITH(game_with("--variant treasure --treasures A1,A2,B1"), mentions("no neighbour"));
  CHECK_THROWS_WITH(game_with("--variant hoard --treasures D4 --nests D4"),
                    mentions("no free nest"));
  CHECK_THROWS_WITH(game_with("--variant balaur --size 7"), mentions("no standard nests"));
  CHECK_THROWS_WITH(from_diagram("X . \n * X"), mentions("already be captured"));
  CHECK_THROWS_WITH(from_diagram("X . \n O X"), mentions("no liberty"));
}

TEST_CASE("random layouts are symmetric, spaced and fixed by their number", "[rules]") {
  for (const BoardSize size : {BoardSize{9, 9}, {10, 10}, {13, 13}, {11, 11}, {19, 9}, {19, 19}}) {
    for (std::uint32_t number = 0; number < 100; ++number) {
      const Bitboard treasures = random_treasures(size, number);
      REQUIRE(treasures.several());
      REQUIRE(Bitboard::whole(size, 2).contains(treasures));
      REQUIRE(treasures.adjacent().count() == 4 * treasures.count());
      for (const Point point : treasures) {
        REQUIRE(treasures.contains(Point(size.width - 1 - point.x(), size.height - 1 - point.y())));
      }
    }
  }
  CHECK(to_string(random_treasures({9, 9}, 1)) == "G6 C4");
  CHECK(to_string(random_treasures({19, 19}, 7)) == "F17 N16 M12 E11 K10 P9 H8 G4 O3");
}

TEST_CASE("handicap stones suit the variant", "[rules]") {
  CHECK(to_string(fixed_handicap(Game().layout(), 3)) == "D16 Q16 D4");
  CHECK(to_string(fixed_handicap(Game().layout(), 7)) == "D16 Q16 D10 K10 Q10 D4 Q4");
  CHECK(free_handicap(Game().layout(), 20).count() == 20);
  CHECK_THROWS(fixed_handicap(game_with("--size 8").layout(), 5));
  CHECK_THROWS(free_handicap(game_with("--variant treasure").layout(), 5));
  const Game corner_nests = game_with("--variant hoard --nests D4,D16,Q4,Q16");
  CHECK_THROWS(fixed_handicap(corner_nests.layout(), 4));
  CHECK_THROWS(free_handicap(corner_nests.layout(), 4));

  const Game balaur = game_with("--variant balaur --size 9");
  CHECK_THROWS(fixed_handicap(balaur.layout(), 5));
  const Bitboard five = free_handicap(balaur.layout(), 5);
  CHECK(five.count() == 5);
  CHECK_FALSE(five.contains(balaur.layout().nests[white]));
}

TEST_CASE("the default komi is the fair one, on the layout where it was measured", "[rules]") {
  const auto komi_of = [](const std::string& game) { return game_with(game).komi(); };
  CHECK(komi_of("--variant balaur --size 9") == 5.5);
  CHECK(komi_of("--variant balaur --size 13") == 3.5);
  CHECK(komi_of("--variant balaur") == 6.5);
  CHECK(komi_of("--variant treasure --size 9") == 6.5);
  CHECK(komi_of("--rules new-zealand") == 7);
  CHECK(komi_of("--variant balaur --size 9 --rules chinese") == 6.5);
  CHECK(komi_of("--variant hoard --size 9 --eggs 2 --treasures C5,G5") == 10.5);
  CHECK(komi_of("--variant hoard --size 9 --komi 0") == 0);
  CHECK(komi_of("--variant go --size 9") == 7.5);
  for (const std::string other :
       {"--eggs 3,2", "--treasures E4", "--treasures random:1", "--nests B2,H8"}) {
    CHECK(komi_of("--variant hoard --size 9 " + other) == 6.5);
  }
  CHECK(komi_of("--variant hoard --size 13") == 10.5);
  CHECK(komi_of("--variant hoard") == 6.5);
}

TEST_CASE("a handicap game has half a point of komi, unless one was agreed", "[rules]") {
  for (const Variant& variant : variants) {
    const GameSpec spec = options_from("--size 9 --variant " + std::string(variant.name)).game;
    CHECK(new_game(spec, 2).komi() == 0.5);
  }
  CHECK(new_game(options_from("--komi 4").game, 2).komi() == 4);
  CHECK(new_game({}, 3).white_bonus() == 3.5);
}

}  // namespace
}  // namespace fafnir::test
