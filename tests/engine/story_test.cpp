#include <set>

#include "engine/story/story.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

using Kind = Event::Kind;

std::vector<Kind> last_events(const Game& game) {
  const DragonHistory dragon_history(game);
  std::vector<Kind> kinds;
  for (const Event& event : dragon_history.events_of_last_turn()) kinds.push_back(event.kind);
  return kinds;
}

std::string name_at(const Game& game, std::string_view vertex) {
  const DragonHistory dragon_history(game);
  for (const Dragon& dragon : dragon_history.dragons()) {
    if (dragon.stones.contains(parse_point(vertex))) return dragon.name;
  }
  return "";
}

TEST_CASE("a dragon keeps its name as it grows, and the larger one in a merger", "[story]") {
  const Game born = after(game_with("--variant balaur --size 9"), "b C3 b G3");
  CHECK(last_events(born) == std::vector{Kind::birth});
  CHECK(name_at(born, "C3") != name_at(born, "G3"));
  const Game grown = after(born, "b F4");
  CHECK(last_events(grown).empty());
  CHECK(name_at(grown, "F4") == name_at(born, "G3"));
  const Game merged = after(grown, "b E4 b D4");
  CHECK(last_events(merged) == std::vector{Kind::merger});
  CHECK(name_at(merged, "C3") == name_at(born, "G3"));
}

TEST_CASE("a suicide's last stone is among the dead", "[story]") {
  const Game start = from_diagram(". . . +\nO O . .\nX . O .", "--rules tromp-taylor");
  const DragonHistory dragon_history(after(start, "b B1"));
  CHECK(to_string(dragon_history.events_of_last_turn().at(0).points) == "A1 B1");
}

TEST_CASE("captures bite, split and kill", "[story]") {
  const Game game = from_diagram(R"(
      X O . . . + .
      . . . O . . .
      . . O X O . .
      . X X . X . O
      . . . . . X X)");
  const Game split = after(game, "w D2");
  CHECK(last_events(split).back() == Kind::split);
  CHECK(name_at(split, "E2") == name_at(game, "D3"));
  CHECK(name_at(split, "B2") != name_at(game, "D3"));
  CHECK(last_events(after(game, "w F2 w E1")).back() == Kind::bite);
  CHECK(last_events(after(game, "w A4")) == std::vector{Kind::death});
  Game edited = after(game, "b pass");
  edited.set_up({parse_points("A5 D3"), {}, std::nullopt});
  CHECK(last_events(edited).empty());
}

TEST_CASE("a cyclops and a treasure are told once", "[story]") {
  const Game game = from_diagram(R"(
      . . . O +
      X . . . .
      . X * X .)");
  const Game cyclops = after(game, "b B2");
  CHECK(last_events(cyclops) == std::vector{Kind::cyclops});
  CHECK(last_events(after(cyclops, "w pass")).empty());
  const Game won = after(cyclops, "b C2 w pass");
  CHECK_THAT(tell_story(DragonHistory(won)).back(), mentions("the treasure C1"));
  CHECK(last_events(won).empty());
}

TEST_CASE("names stay distinct and undo takes the story back", "[story]") {
  for (int seed = 0; seed < 10; ++seed) {
    Random random(seed);
    Game game = game_with("--variant balaur --size 9 --eggs 4");
    DragonHistory dragon_history(game);
    std::vector<std::string> story_at_half_time;
    for (int number = 0; number < 200; ++number) {
      if (number == 100) story_at_half_time = tell_story(dragon_history);
      game.play(both_colors[number % 2], random_move(game, both_colors[number % 2], random));
      dragon_history.follow(game);
      std::set<std::string> names;
      Bitboard stones;
      for (const Dragon& dragon : dragon_history.dragons()) {
        REQUIRE(names.insert(dragon.name).second);
        REQUIRE_FALSE(stones.meets(dragon.stones));
        stones |= dragon.stones;
      }
      REQUIRE(stones == game.position().occupied());
    }
    game.undo(100);
    dragon_history.follow(game);
    CHECK(tell_story(dragon_history) == story_at_half_time);
  }
}

}  // namespace
}  // namespace fafnir::test
