#include <set>

#include "app/selfplay_command.h"
#include "app/subcommands.h"
#include "engine/selfplay/player.h"
#include "engine/selfplay/runner.h"
#include "engine/selfplay/shapes.h"
#include "engine/system/files.h"
#include "rules/base/text.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

selfplay::Config config_from(const std::string& arguments) {
  std::vector<std::string> words;
  for (const std::string_view word : split(arguments)) words.emplace_back(word);
  selfplay::Config config = read_selfplay_config({words, selfplay_command().options});
  config.search.custom_network = frozen_network();
  return config;
}

std::vector<Game> games_drawn(const std::string& arguments, int count) {
  const selfplay::GameInitializer initializer(config_from(arguments).mix);
  Inference inference(*frozen_network(), available_kernels().front().network);
  Random random(1);
  std::vector<Game> games;
  while (std::ssize(games) < count) {
    initializer.draw_komi(games.emplace_back(initializer.draw(random)), random, inference);
  }
  return games;
}

TEST_CASE("self-play varies what the options leave open", "[selfplay]") {
  std::set<std::string> seen;
  for (const Game& game : games_drawn("--komi 5 --sizes 7,9:2", 200)) {
    CHECK(game.komi() == 5);
    seen.insert({std::string(game.spec().variant.name), std::string(game.rules().name),
                 to_string(game.layout().size), game.handicap() > 0 ? "handicap" : "even"});
  }
  CHECK(seen.size() == variants.size() + rule_sets.size() + 4);
}

TEST_CASE("self-play keeps the rules and the standard nests that it is given", "[selfplay]") {
  for (const Game& game : games_drawn("--komi 5 --size 9 --rules aga", 20)) {
    CHECK(game.rules().name == "aga");
  }
  for (const Game& game : games_drawn("--komi 5 --variant balaur --size 9 --nests standard", 30)) {
    CHECK(game.layout().nests == game_with("--variant balaur --size 9").layout().nests);
  }
}

TEST_CASE("self-play keeps to a house variant", "[selfplay]") {
  const std::string house = "--variant hoard --size 6 --treasures C3 --nests B5,E2 --eggs 1";
  std::set<double> komis;
  for (const Game& game : games_drawn(house, 8)) {
    CHECK(game.layout() == game_with(house).layout());
    komis.insert(game.komi());
  }
  CHECK(komis.size() > 1);
  CHECK_THROWS_WITH(games_drawn("--sizes 9:0", 1), mentions("--sizes"));
  CHECK_THROWS_WITH(games_drawn("--variant treasure --treasures J9 --sizes 7", 1),
                    mentions("off the"));
}

TEST_CASE("samples hold the game's result from their mover's side", "[selfplay]") {
  Game game = game_with("--size 5 --rules tromp-taylor --komi 2.5");
  const Kernels& kernels = available_kernels().front();
  Random random(GENERATE(1, 2));
  const auto samples = selfplay::Player(kernels, *frozen_network(), {4}).play(game, random);
  const double margin = count_board(game.position(), ScoringRule::area).black_margin() - 2.5;
  REQUIRE(samples.size() > 1);
  for (const selfplay::Sample& sample : samples) {
    CHECK(sample.outcome.margin == margin_for(sample.mover, margin));
    CHECK(sample.outcome.win == (sample.outcome.margin > 0 ? 1 : 0));
  }
  const selfplay::Sample& last = samples.back();
  float area = 0;
  for (const Point point : game.layout().open) area += last.ownership[point];
  CHECK(area + last.features.score_offset == last.outcome.margin);
}

TEST_CASE("a sample's ownership is a moving average of what was expected later", "[selfplay]") {
  Game game = game_with("--size 5 --rules tromp-taylor --komi 2.5");
  Random random(1);
  const auto samples =
      selfplay::Player(available_kernels().front(), *frozen_network(), {4}).play(game, random);
  REQUIRE(samples.size() > 2);
  for (const Point point : game.layout().open) {
    double weight = 1;
    double blacks = 0;
    for (const auto& later : std::span(samples).subspan(1, samples.size() - 2)) {
      blacks += 0.2 * weight * margin_for(later.mover, later.target.ownership[point]);
      weight *= 0.8;
    }
    blacks += weight * margin_for(samples.back().mover, samples.back().ownership[point]);
    CHECK(samples.front().ownership[point] == Approx(blacks).margin(1e-5));
  }
}

TEST_CASE("shards, threads and restarts make the same files", "[selfplay][threads]") {
  const TemporaryFolder folder;
  const auto run = [&](const std::string& out, const std::string& more) {
    return selfplay::run(
        config_from("--variant go --size 2 --komi 0.5 --playouts 2 --games 22 --seed 7 --out " +
                    folder.path(out) + more));
  };
  CHECK_THAT(run("whole", " --threads 2"), mentions("22 games"));
  CHECK_THAT(run("parts", " --shard 2/2"), mentions("Wrote 2 games"));
  CHECK_THAT(run("parts", " --threads 1"),
             mentions("20 games") && mentions("Kept 2 stored games "));
  for (const std::string file : {"/7-00001.fdata", "/7-00002.fdata"}) {
    CHECK(system::read_file(folder.path("whole") + file, 1 << 20) ==
          system::read_file(folder.path("parts") + file, 1 << 20));
  }
}

TEST_CASE("self-play resumes to the number asked for, and only with its options", "[selfplay]") {
  const TemporaryFolder folder;
  const auto run = [&](const std::string& more) {
    return selfplay::run(config_from("--variant go --size 2 --komi 0.5 --playouts 2 --out " +
                                     folder.path("") + more));
  };
  CHECK_THAT(run(" --games 25"), mentions("Wrote 25 games"));
  CHECK_THAT(run(" --games 25"), mentions("Kept 25 stored games") && mentions("Wrote 0 games"));
  CHECK_THAT(run(" --games 41"), mentions("Kept 20 stored games") && mentions("Wrote 21 games"));
  CHECK_THAT(run(" --games 41"), mentions("Kept 41 stored games"));
  const auto files = system::list_folder(folder.path(""));
  CHECK_THROWS_WITH(run(" --games 60 --komi 1.5"), mentions("made with --komi '0.5'"));
  CHECK_THROWS_WITH(run(" --games 60 --seed 1 --rules aga"), mentions("made with no --rules"));
  CHECK(system::list_folder(folder.path("")) == files);
}

TEST_CASE("self-play gives a size its own playouts", "[selfplay]") {
  const TemporaryFolder folder;
  const auto games = [&](const std::string& out, const std::string& playouts) {
    selfplay::run(config_from("--variant go --size 3 --games 2 --seed 7 --out " + folder.path(out) +
                              " --playouts " + playouts));
    return system::read_file(folder.path(out) + "/7-00001.fdata", 1 << 20);
  };
  CHECK(games("listed", "2 --playouts-by-size 9:3,3:8") == games("deep", "8"));
  CHECK(games("unlisted", "2 --playouts-by-size 3x4:8") == games("shallow", "2"));
  CHECK(games("deep", "8") != games("shallow", "2"));
  CHECK_THROWS_WITH(games("listed", "2"), mentions("made with --playouts-by-size '9:3,3:8'"));
  CHECK_THROWS_WITH(config_from("--playouts-by-size 96"), mentions("as in 9:96"));
  CHECK_THROWS_WITH(config_from("--playouts-by-size 9:0"), mentions("the playouts"));
  CHECK_THROWS_WITH(config_from("--playouts-by-size 9:8,9x9:4"), mentions("twice"));
}

TEST_CASE("a folder of self-play in format 1 goes on", "[selfplay]") {
  const TemporaryFolder folder;
  folder.write("9-00001.fdata", read_case("formats/data-v1.fdata"));
  if (GENERATE(false, true)) folder.write("selfplay.json", read_case("formats/selfplay-v1.json"));
  CHECK_THAT(selfplay::run(config_from("--size 3 --variant go --playouts 2 --games 21 --out " +
                                       folder.path(""))),
             mentions("of seed 9") && mentions("Wrote 1 game "));
}

TEST_CASE("self-play sets fights up, and has some hopeless komis", "[selfplay]") {
  int fights = 0;
  int hopeless = 0;
  for (const Game& game : games_drawn("--size 9 --variants go,treasure --handicap 0", 150)) {
    REQUIRE_FALSE(game.layout().dragons);
    fights += static_cast<int>(game.position().occupied().any());
    hopeless += static_cast<int>(game.position().occupied().none() && std::abs(game.komi()) > 40);
  }
  CHECK(fights > 20);
  CHECK(hopeless > 0);
}

TEST_CASE("an eye shape is shut in by both walls", "[selfplay]") {
  const Game game = game_with("--size 9 --variant treasure");
  Random random(1);
  for (const Point start : game.layout().open) {
    const auto [stones, eye_space] = selfplay::eye_shape(game.layout(), start, 6, white, random);
    const Bitboard& open = game.layout().open;
    REQUIRE(eye_space.count() == 6);
    REQUIRE(flood(eye_space, open - stones[white]) == eye_space);
    REQUIRE(flood(stones[white], open - stones[black]) == (eye_space | stones[white]));
  }
}

TEST_CASE("an unsearched sample has the result at its own komi", "[selfplay]") {
  Game game = game_with("--size 7 --rules tromp-taylor");
  Random random(3);
  const auto samples =
      selfplay::Player(available_kernels().front(), *frozen_network(), {1}).play(game, random, [&] {
        game.set_komi(std::to_string(random.below(30)));
      });
  REQUIRE(samples.size() > 2);
  for (const selfplay::Sample& sample : samples) {
    float area = 0;
    for (const Point point : game.layout().open) area += sample.ownership[point];
    CHECK(area + sample.features.score_offset == sample.outcome.margin);
    CHECK(sample.target.policy.empty());
  }
}

TEST_CASE("an unsearched game keeps few positions of its settled end", "[selfplay]") {
  constexpr int span = 10;
  selfplay::Player player(available_kernels().front(), *frozen_network(), {1});
  Random random(3);
  int in_the_fight = 0;
  int at_the_end = 0;
  for (int i = 0; i < 80; ++i) {
    Game game = game_with("--size 9");
    std::vector<int> kept;
    player.play(game, random, [&] { kept.push_back(game.move_count()); });
    for (const int move : kept) {
      if (move >= 2 * span && move < 3 * span) ++in_the_fight;
      if (move >= game.move_count() - span) ++at_the_end;
    }
  }
  CHECK(3 * at_the_end < 2 * in_the_fight);
}

}  // namespace
}  // namespace fafnir::test
