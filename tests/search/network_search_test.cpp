#include "search/network/gumbel.h"
#include "search/search.h"
#include "search/tactics/treasure_solver.h"
#include "tests/support/catch.h"
#include "tests/support/client.h"

namespace fafnir::test {
namespace {

Question question_with(const Game& game, int evaluations) {
  Question question(game, game.position().to_move());
  question.playouts = evaluations;
  return question;
}

TrainingTarget target_from(const Question& question, std::uint64_t seed) {
  const Kernels& kernels = available_kernels().front();
  Random random(seed);
  return GumbelSearch(kernels, *frozen_network()).run(question, random);
}

float share_of(const TrainingTarget& target, Move wanted) {
  for (const auto& [move, share] : target.policy) {
    if (move == wanted) return share;
  }
  return 0;
}

TEST_CASE("auto takes the network at every level, but not on a tiny board", "[network]") {
  const auto chosen = [](const std::string& arguments) {
    return std::string(name_of(options_from("--evaluator auto " + arguments).search.evaluator));
  };
  CHECK(chosen("--variant hoard --size 13") == "network");
  CHECK(chosen("--level 9") == "network");
  CHECK(chosen("--size 5") == "playouts");
  CHECK(chosen("--size 5 --network " + case_path("formats/network-v1.fnet")) == "network");
  CHECK(chosen("--level 1 --size 5 --evaluator network") == "network");
}

TEST_CASE("a reused node gets back the moves that it left out", "[network]") {
  Search search(options_from("--evaluator network").search);
  Game game = game_with("--size 9");
  const std::vector<Move> line = search.run(question_with(game, 300)).candidates.front().variation;
  game.play(black, line.at(0));
  game.play(white, line.at(1));
  const Report report = search.run(question_with(game, 2));
  CHECK(report.candidates.size() == 80);
  CHECK(report.candidates.front().visits > 2);
  float priors = 0;
  for (const Candidate& candidate : report.candidates) priors += candidate.prior;
  CHECK(std::abs(priors - 1) < 1e-4F);
}

TEST_CASE("a node that lacks moves is not proven lost", "[network]") {
  const Game game = game_with("--size 9");
  const bool is_narrow = GENERATE(false, true);
  Tree tree(1 << 16);
  Node& node = tree[tree.add(game.position(), parse_points("E5"), {})];
  if (is_narrow) node.mark_narrow();
  node.prove(0, -2);
  node.prove(node.pass_edge(), -2);
  CHECK(node.proof() == (is_narrow ? 0 : -2));
}

TEST_CASE("a pattern's bias is the weighted mean of its nodes' errors", "[network]") {
  const Game game = game_with("--size 9");
  ValueBias bias;
  auto first = ValueBias::share_for(after(game, "b J9 w A1 b C3 w D4").position());
  auto second = ValueBias::share_for(after(game, "b J8 w A9 b C3 w D4").position());
  bias.update(first, 0.9F, 1);
  bias.update(first, 0.25F, 16);
  bias.update(second, -0.5F, 1);
  CHECK(bias.of(first) == Approx((8 * 0.25 - 0.5) / 9));
  CHECK(bias.of(ValueBias::share_for(after(game, "b J9 w E5 b C3 w D4").position())) == 0);
}

TEST_CASE("threads share the network's tree, full or not", "[network][threads]") {
  SearchOptions options = options_from("--evaluator network").search;
  options.threads = 4;
  options.tree_bytes = GENERATE(60'000, 4'000'000);
  Search search(options);
  Game game = game_with("--variant treasure --size 7 --treasures D4");
  for (int number = 0; number < 3; ++number) {
    const Report report = search.run(question_with(game, 80));
    CHECK(report.playouts == 80);
    CHECK(report.tree_bytes <= options.tree_bytes);
    game.play(report.mover, report.candidates.front().move);
  }
}

TEST_CASE("analysis gives the network's ownership", "[network]") {
  const Game game = after(game_with("--size 9"), "b C3 w G7 b C4 w G6 b D2 w F8");
  const Report report =
      Search(options_from("--evaluator network").search).run(question_with(game, 20));
  CHECK(report.owner_map.ownership(black, parse_point("B2")) > 0.5F);
  CHECK(report.owner_map.ownership(white, parse_point("H8")) > 0.5F);
}

TEST_CASE("a training target is a policy over the allowed moves", "[network]") {
  Question question = question_with(game_with("--size 7"), 16);
  question.bar(parse_points("D4"));
  Bitboard played;
  for (int seed = 0; seed < 6; ++seed) {
    const TrainingTarget target = target_from(question, seed);
    float sum = 0;
    for (const auto& [move, share] : target.policy) sum += share;
    CHECK(std::abs(sum - 1) < 1e-4F);
    CHECK(share_of(target, parse_point("D4")) == 0);
    played |= Bitboard::of(target.move);
  }
  CHECK(played.several());
}

TEST_CASE("without noise, one evaluation plays the policy's favourite", "[network]") {
  const Question question = question_with(game_with("--size 7"), 1);
  GumbelSearch search(available_kernels().front(), *frozen_network());
  for (int seed = 0; seed < 8; ++seed) {
    Random random(seed);
    const TrainingTarget target = search.run(question, random, GumbelSearch::Noise::none);
    for (const auto& [move, share] : target.policy) CHECK(share <= share_of(target, target.move));
  }
}

TEST_CASE("a training target looks further when its first choices are proven lost", "[network]") {
  // Black threatens D3, and then either treasure. The sample network has no idea of that.
  const Game game = from_diagram(R"(
      . . . . . . .
      . . X . X . .
      . X * . * X .
      . . . . . . .
      . . . . . . .)");
  const SearchOptions options =
      options_from("--network " + case_path("formats/network-v1.fnet")).search;
  GumbelSearch search(*options.kernels, options.network());
  Question question(game, white);
  question.playouts = 2;
  for (int seed = 0; seed < 4; ++seed) {
    Random random(seed);
    const Position next = question.position.after(search.run(question, random).move);
    CHECK_FALSE(find_forced_capture(next, next.playable(), 3));
  }
}

TEST_CASE("a training target takes a treasure, and saves one", "[network]") {
  const Game game = after(game_with("--variant treasure --size 9"), "b B5 b C6 b C4");
  for (const Color mover : both_colors) {
    Question question(game, mover);
    question.playouts = 4;
    const TrainingTarget target = target_from(question, 1);
    CHECK(to_string(target.move) == "D5");
    CHECK(share_of(target, target.move) == 1);
    CHECK((target.outcome.win == 1) == (mover == black));
  }
}

}  // namespace
}  // namespace fafnir::test
