#include "search/tactics/proof_search.h"

#include <map>

#include "search/playout/playout_evaluator.h"
#include "search/report.h"
#include "search/tree/proofs.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

/// Tries every move of the defender. The solver only suggests which of the attacker's to try first.
class BruteForce {
 public:
  bool wins_with(const Position& position, Point point, int plies) {
    const Position next = position.after(point);
    if (next.winner()) return true;
    if (plies < 3 || !wins(next.after(Move::pass()), plies - 2)) return false;
    for (const Point reply : next.playable()) {
      if (!wins(next.after(reply), plies - 2)) return false;
    }
    return true;
  }

  bool wins(const Position& position, int plies) {
    if (position.winner()) return false;
    if (position.winning_points(position.to_move()).any()) return true;
    if (plies < 3) return false;
    const auto [place, is_new] = known_.try_emplace({position.key(), plies}, false);
    if (!is_new) return place->second;
    const auto hint = prove_capture(position, position.playable(), 1500);
    place->second = hint && wins_with(position, hint->move, plies);
    for (const Point point : position.playable()) {
      place->second = place->second || wins_with(position, point, plies);
    }
    return place->second;
  }

 private:
  std::map<std::pair<std::uint64_t, int>, bool> known_;
};

/// Calls `visit` with each position of some random games.
void for_random_positions(int games, const std::function<void(const Position&)>& visit) {
  constexpr std::array boards{"--variant treasure --size 4 --treasures B2,D3",
                              "--variant treasure --size 5x3 --treasures B2,E1",
                              "--variant hoard --size 4 --treasures B2,D3 --nests A4,D1,C3",
                              "--variant treasure --size 5x4 --treasures C2"};
  for (int seed = 0; seed < games; ++seed) {
    Random random(seed);
    Game game = game_with(boards[seed % boards.size()]);
    for (int number = 0; number < 22 && !game.position().winner(); ++number) {
      CAPTURE(seed, number);
      if (number >= 7) visit(game.position());
      game.play(game.position().to_move(), random_move(game, game.position().to_move(), random));
    }
  }
}

TEST_CASE("every proven capture stands against all defences", "[solver][slow]") {
  int long_proofs = 0;
  for_random_positions(80, [&](const Position& position) {
    const auto capture = prove_capture(position, position.playable(),
                                       position.occupied().count() % 3 == 0 ? 2500 : 400);
    if (!capture) return;
    REQUIRE(BruteForce().wins_with(position, capture->move, capture->plies));
    long_proofs += capture->plies > 5 ? 1 : 0;
  });
  CHECK(long_proofs > 20);
}

TEST_CASE("no stone outside a threat's zone is a defence", "[solver][slow]") {
  int refuted = 0;
  for_random_positions(60, [&](const Position& position) {
    const auto threat = prove_threat(position, 400);
    if (!threat) return;
    BruteForce brute_force;
    for (const Point point : position.playable() - threat->zone) {
      REQUIRE(brute_force.wins(position.after(point), threat->plies));
      ++refuted;
    }
  });
  CHECK(refuted > 200);
}

TEST_CASE("a lost treasure is defended, though a move elsewhere has the longer proof", "[solver]") {
  const Game game = from_diagram(R"(
      . . . . . . .
      . . . X . . .
      . . X * . . .
      . . . X . . .
      . . . . . . .)");
  const Question question(game, white);
  const SearchOptions options = options_from("--evaluator playouts").search;
  Random random(1);
  PlayoutEvaluator evaluator(question, *options.kernels, random, PlayoutPolicy::tactical);
  Tree tree(1 << 20);
  Node& root =
      tree[evaluator.expand(tree, question.position, question.allowed_points(), true).node];
  // The threat's proof is marked as a long one, and the defence's as a short one.
  read_treasures(root, question.allowed_points(), {0, 100});
  const Move defence = parse_point("E3");
  for (int edge = 0; edge < root.edge_count(); ++edge) {
    root.edges()[edge].proof = root.edges()[edge].ignores_threat ? -20 : -2;
  }
  root.edges()[root.edge_of(defence)].proof = -6;
  CHECK(rank_candidates(tree, question, evaluator).front().move == defence);
}

TEST_CASE("a long ladder on a treasure's guard is proven, unless it is broken", "[solver][slow]") {
  const Game game = after(game_with("--variant treasure --size 13 --treasures C11"),
                          "b B11 b C12 b C10 w D11 b D12 b E12 b E11 w D10 b D9 w E10");
  const auto capture_in = [](const Game& ladder) {
    const Position position = ladder.position().with_turn(black);
    return prove_capture(position, position.playable(), 20'000);
  };
  const auto capture = capture_in(game);
  REQUIRE(capture);
  CHECK(capture->plies >= 15);
  CHECK_FALSE(capture_in(after(game, "w K4 w K5 w L5")));
}

TEST_CASE("a treasure whose guard lives unconditionally is safe", "[solver]") {
  const Game game = from_diagram(R"(
      . O . O X .
      O O O O * X
      X X X X X X
      . X . X . .)");
  CHECK_FALSE(prove_capture(game.position().with_turn(black), game.position().empty(), 5000));
}

}  // namespace
}  // namespace fafnir::test
