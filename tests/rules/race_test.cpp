#include "rules/variants/race.h"

#include <set>

#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

std::string race_on(const std::string& options) {
  const std::optional<Race> race = find_race(game_with(options).layout());
  return race ? to_string(race->winner) + (race->is_proven ? "" : "?") : "none";
}

TEST_CASE("a layout's race is found, and told from a suspicion", "[race]") {
  CHECK(race_on("--variant hoard --treasures E15") == "black");
  CHECK(race_on("--variant hoard --size 9 --treasures G6,C4") == "black");
  CHECK(race_on("--variant hoard --size 9 --treasures H8 --black-nests A1 --white-nests G7") ==
        "white");
  CHECK(race_on("--variant hoard --size 13 --treasures E9,J5") == "black?");
  CHECK(race_on("--variant hoard --size 13 --treasures D7") == "none");
  // B1 leaves both A2 and C2 to be filled.
  CHECK(race_on("--variant treasure --size 5 --treasures A1,C1,D1") == "black");
  CHECK(race_on("--variant treasure --size 5 --treasures A1") == "none");
}

std::string lead_after(std::string_view moves) {
  const Game start = game_with("--variant hoard --treasures G17,R13,C7,N3");
  const auto lead = race_lead(after(start, moves).position());
  return lead ? to_string(lead->leader) : "none";
}

TEST_CASE("whoever gets both nests beside a treasure leads the race", "[race]") {
  CHECK(lead_after("") == "none");
  CHECK(lead_after("b Q16") == "none");
  CHECK(lead_after("b Q16 w Q10") == "none");
  CHECK(lead_after("b Q16 w D4 b Q10") == "black");
  CHECK(lead_after("b Q16 w D4 b K10 w D10 b Q10") == "white");
  // White's own race is a move slower, and a threat that can still be met changes nothing.
  CHECK(lead_after("b Q16 w D4 b Q10 w D10") == "black");
  CHECK(lead_after("b Q16 w D4 b Q10 w C5 b D10") == "black");
  // The last nest is still to be taken.
  CHECK(lead_after("b Q16 w D4") == "black");
}

TEST_CASE("no first births decide a race on the standard 19x19 board", "[race]") {
  const Game game = game_with("--variant hoard");
  for (const Point first : game.position().playable()) {
    const Position next = game.position().after(first);
    for (const Point reply : next.playable()) {
      CAPTURE(to_string(first), to_string(reply));
      CHECK_FALSE(race_lead(next.after(reply)));
    }
  }
}

TEST_CASE("the large standard boards of Hoard Go are free of races", "[race][slow]") {
  CHECK(is_free_of_races(game_with("--variant hoard --size 13").layout()));
  CHECK(is_free_of_races(game_with("--variant hoard --size 19").layout()));
}

TEST_CASE("random layouts with dragons are varied, and free of races", "[race][slow]") {
  for (const std::string board : {"9", "13", "19", "11 --black-nests C3,J9 --white-nests C9,J3"}) {
    std::set<std::string> seen;
    for (int number = 0; number < 8; ++number) {
      const Game game = game_with("--variant hoard --size " + board +
                                  " --treasures random:" + std::to_string(number));
      CAPTURE(board, number);
      REQUIRE(game.layout().treasures.any());
      REQUIRE_FALSE(find_race(game.layout()));
      seen.insert(to_string(game.layout().treasures));
    }
    CHECK(seen.size() >= 4);
  }
  CHECK_THROWS_WITH(game_with("--variant hoard --size 9 --eggs 2,0 --treasures random:1"),
                    mentions("would win the race"));
}

/// Tries every move of both sides.
bool takes_treasure(const Position& position, int moves_left) {
  if (position.winning_points(position.to_move()).any()) return true;
  if (moves_left == 0) return false;
  for (const Point point : position.playable()) {
    const Position next = position.after(point);
    bool holds = next.winning_points(next.to_move()).none() &&
                 takes_treasure(next.after(Move::pass()), moves_left - 1);
    for (const Point reply : next.playable()) {
      holds = holds && takes_treasure(next.after(reply), moves_left - 1);
    }
    if (holds) return true;
  }
  return false;
}

TEST_CASE("a race that is proven is won by brute force", "[race][slow]") {
  int proofs = 0;
  Random random(1);
  for (int trial = 0; trial < 150; ++trial) {
    Game game = game_with("--variant hoard --size 5x4 --treasures A2,D4 --nests A4,B1,E1,E3");
    for (int moves = random.below(7); moves > 0; --moves) {
      game.play(game.position().to_move(), random_move(game, game.position().to_move(), random));
    }
    const Position& position = game.position();
    if (position.winner() || !wins_race(position)) continue;
    CAPTURE(trial);
    REQUIRE(std::ranges::any_of(std::array{1, 2, 3, 4, 5, 6},
                                [&](int moves) { return takes_treasure(position, moves); }));
    ++proofs;
  }
  CHECK(proofs > 30);
}

}  // namespace
}  // namespace fafnir::test
