#include "search/search.h"
#include "search/playout/playout_evaluator.h"
#include "search/tactics/tactics.h"
#include "search/tactics/treasure_solver.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

Report search(const Game& game, Color mover, int playouts, std::string_view arguments = "") {
  Question question(game, mover);
  question.playouts = playouts;
  return Search(options_from(arguments).search).run(question);
}

std::int64_t total_visits(const Report& report) {
  std::int64_t visits = 0;
  for (const Candidate& candidate : report.candidates) visits += candidate.visits;
  return visits;
}

TEST_CASE("RAVE credits just the points that were played, on every instruction set", "[kernel]") {
  const Game game = game_with(GENERATE("--size 2", "--size 9", "--size 19"));
  const Bitboard points = game.position().empty();
  Random random(1);
  Bitboard played;
  for (const Point point : points) {
    if (random.below(2) == 0) played.add(point);
  }
  for (const Kernels& kernels : available_kernels()) {
    AlignedVector<std::byte> memory(Node::bytes_for(points, {RaveView::arrays}));
    Node& node = *new (memory.data()) Node(game.position(), points, {RaveView::arrays});
    const EdgeView edges = node.view();
    const RaveView rave = PlayoutEvaluator::rave_of(node);
    kernels.record_rave(edges, rave, played, 0.25F);
    kernels.record_rave(edges, rave, points, 0.5F);
    for (int edge = 0; edge < edges.padded_count; ++edge) {
      CAPTURE(kernels.isa, edge);
      const bool is_point = edge < points.count();
      const bool was_played = is_point && played.contains(edges.moves[edge].point());
      CHECK(rave.games[edge] == (was_played ? 2.0F : (is_point ? 1.0F : 0.0F)));
      CHECK(rave.wins[edge] == (was_played ? 0.75F : (is_point ? 0.5F : 0.0F)));
    }
  }
}

TEST_CASE("a treasure in one is taken and stopped, even with no time", "[search]") {
  const std::string evaluator =
      GENERATE("--evaluator playouts", "--evaluator network", "--evaluator uct");
  const Game game = after(game_with("--variant treasure --size 9"), "b B5 b C6 b C4");
  const Candidate win = search(game, black, 1, evaluator).candidates.front();
  CHECK(to_string(win.move) == "D5");
  CHECK(win.proof == 1);
  CHECK(to_string(search(game, white, 1, evaluator).candidates.front().move) == "D5");
}

TEST_CASE("old visits do not carry a move that now has a penalty", "[search]") {
  Search searcher(options_from("").search);
  Question question(game_with("--size 5"), black);
  question.playouts = 2000;
  const Move favourite = searcher.run(question).candidates.front().move;
  question.playouts = 32;
  question.penalty[favourite.point()] = 2;
  CHECK(searcher.run(question).candidates.front().move != favourite);
}

TEST_CASE("a treasure that cannot be blocked is saved by a capture", "[search]") {
  const Game game = from_diagram(R"(
      . O . . .
      O X X X .
      X * . X .
      . X X . .)");
  // A block at C2 would be suicide, but Black's A2 is in atari.
  CHECK(to_string(treasure_defences(game.position().with_turn(white))) == "A1");
}

TEST_CASE("a double threat is found three plies deep", "[search]") {
  const Game game = from_diagram(R"(
      . . . . . . .
      . . X . X . .
      . X * . * X .
      . . . . . . .
      . . . . . . .)");
  const Candidate best = search(game, black, 1).candidates.front();
  CHECK(to_string(best.move) == "D3");
  CHECK(best.proof == 3);
}

TEST_CASE("a chain of threats is found five plies deep", "[search]") {
  const Game game = from_diagram(R"(
      . . . . . . . . .
      . . . . . . . . .
      . . X . X . X . .
      . X * . * . * X .
      . . . . . . . . .
      . . . . . . . . .
      . . . . . . . . .)");
  CHECK_FALSE(find_forced_capture(game.position(), game.position().playable(), 3));
  const Candidate best = search(game, black, 1).candidates.front();
  CHECK(best.proof == 5);
}

/// Tries every move of both sides.
bool wins_by_brute_force(const Position& position, int plies) {
  for (const Point point : position.playable()) {
    const Position next = position.after(point);
    if (next.winner()) return true;
    if (plies == 1) continue;
    bool holds = wins_by_brute_force(next.after(Move::pass()), plies - 2);
    for (const Point reply : next.playable()) {
      holds =
          holds && !next.after(reply).winner() && wins_by_brute_force(next.after(reply), plies - 2);
    }
    if (holds) return true;
  }
  return false;
}

TEST_CASE("the treasure solver agrees with brute force", "[search]") {
  int deep_wins = 0;
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    Game game =
        game_with(seed % 2 == 0 ? "--variant treasure --size 4 --treasures B2,D3"
                                : "--variant hoard --size 4 --treasures B2,D3 --nests A4,D1,C3");
    for (int number = 0; number < 24 && !game.position().winner(); ++number) {
      const Position position = game.position();
      for (const int plies : {1, 3, 5}) {
        if (plies == 5 && number < 6) continue;
        CAPTURE(seed, number, plies);
        const bool wins = wins_by_brute_force(position, plies);
        REQUIRE(find_forced_capture(position, position.playable(), plies).has_value() == wins);
        deep_wins += wins && position.winning_points(position.to_move()).none() ? 1 : 0;
      }
      game.play(position.to_move(), random_move(game, position.to_move(), random));
    }
  }
  CHECK(deep_wins > 50);
}

TEST_CASE("proofs rise through the tree, and the longest defence is chosen", "[search]") {
  const Game game = from_diagram(R"(
      . X . . .
      X * . X .
      . X X . .)");
  const std::string evaluator = GENERATE("--evaluator playouts", "--evaluator network");
  const Report report = search(after(game, "b C3 b E2 b D1"), white, 2000, evaluator);
  CHECK(report.candidates.front().proof < 0);
  CHECK(report.playouts < 2000);
}

TEST_CASE("ladders are read, and bend at a treasure", "[search]") {
  const auto is_caught = [](std::string_view corner) {
    const Game game = from_diagram(std::string(R"(
        . X . . . . .
        X O X . . . .
        X . . . . . .
        . . . . . . .
        . . . . . . .
        . . . . . )") + std::string(corner) +
                                   R"( .
        . . . . . . .)");
    return runs_into_ladder(game.position().with_turn(white), parse_point("B5"));
  };
  CHECK(is_caught("."));
  CHECK_FALSE(is_caught("O"));
  CHECK(is_caught("*"));
}

TEST_CASE("the search kills at the vital point", "[search]") {
  const Game game = from_diagram(R"(
      . X . X . X .
      X X X X X X X
      O O O O O O O
      O O O O O O O
      O O . . . O O)",
                                 "--komi 0.5");
  CHECK(to_string(search(game, black, 2000).candidates.front().move) == "D1");
  CHECK(to_string(search(game, white, 2000).candidates.front().move) == "D1");
}

TEST_CASE("one thread with a seed repeats exactly", "[search]") {
  const auto visits = [](std::string_view seed) {
    std::string text;
    for (const Candidate& move : search(game_with("--size 9"), black, 1500, seed).candidates) {
      text += to_string(move.move) + ":" + std::to_string(move.visits) + " ";
    }
    return text;
  };
  CHECK(visits("--seed 5") == visits("--seed 5"));
  CHECK(visits("--seed 5") != visits("--seed 6"));
}

TEST_CASE("the tree is reused two moves later, but not under another komi", "[search]") {
  Search engine(options_from("").search);
  const auto run = [&](const Game& game, int playouts) {
    Question question(game, game.position().to_move());
    question.playouts = playouts;
    return engine.run(question);
  };
  Game game = game_with("--size 5");
  const std::vector<Move> line = run(game, 5000).candidates.front().variation;
  game.play(black, line.at(0));
  game.play(white, line.at(1));
  CHECK(total_visits(run(game, 16)) > 100);
  game.set_komi("0");
  CHECK(total_visits(run(game, 16)) == 16);
}

TEST_CASE("threads share a tree that fills up, and go on", "[search][threads]") {
  SearchOptions options = options_from("").search;
  options.threads = 4;
  options.tree_bytes = 100'000;
  Search engine(options);
  Game game = game_with("--variant treasure --size 9");
  for (int number = 0; number < 4; ++number) {
    Question question(game, game.position().to_move());
    question.playouts = 2000;
    const Report report = engine.run(question);
    CHECK(report.playouts == 2000);
    CHECK(total_visits(report) >= 2000);
    CHECK(report.tree_bytes > 45'000);
    CHECK(report.tree_bytes <= 100'000);
    game.play(report.mover, report.candidates.front().move);
  }
}

TEST_CASE("no visit is lost as a full tree makes room", "[search][threads]") {
  SearchOptions options = options_from("--evaluator playouts").search;
  options.threads = GENERATE(1, 3);
  options.tree_bytes = 100'000;
  Search engine(options);
  Question question(game_with("--size 9"), black);
  question.playouts = 20'000;
  const Report report = engine.run(question);
  CHECK(total_visits(report) == 20'000);
  CHECK(report.tree_bytes <= options.tree_bytes);
}

TEST_CASE("a full tree gives up its least visited nodes, and keeps their results", "[search]") {
  const Game game = game_with("--size 9");
  Tree tree(200'000);
  const auto add = [&](const Position& position) {
    return tree.add(position, position.playable(), {});
  };
  add(game.position());
  int grown = 0;
  for (; !tree.is_full(); ++grown) {
    tree.root().edges()[grown].child = add(game.position().after(tree.root().move(grown)));
    tree.root().view().visits[grown] = grown + 1;
  }
  tree.reclaim();
  CHECK(tree.bytes_used() < 110'000);
  Node& root = tree.root();
  CHECK(root.edges()[0].child == no_node);
  CHECK(root.view().visits[0] == 1);
  const int best = grown - 1;
  CHECK(tree[root.edges()[best].child].position() == game.position().after(root.move(best)));
}

TEST_CASE("a node that two edges share survives the making of room", "[search]") {
  const Game game = game_with("--size 9");
  Tree tree(100'000);
  const auto add = [&](std::string_view moves) {
    return tree.add(after(game, moves).position(), parse_points("A1"), {});
  };
  add("");
  add("b J9");
  const NodeId shared = add("b E5");
  tree[shared].set_first_value({});
  tree.publish(shared);
  for (Edge& edge : tree.root().edges()) edge.child = shared;
  tree.reclaim();
  const NodeId moved = tree.find_transposition(after(game, "b E5").position());
  CHECK(moved < shared);
  for (const Edge& edge : tree.root().edges()) CHECK(edge.child == moved);
  CHECK(tree.bytes_used() == 2 * tree.root().bytes());
}

TEST_CASE("every line that is reported is legal under superko", "[search]") {
  const std::string evaluator = GENERATE("--evaluator playouts", "--evaluator network");
  const Game game = game_with(
      GENERATE("--size 2 --rules tromp-taylor --komi 0.5", "--size 3x2 --rules aga --komi 0.5"));
  std::size_t longest = 0;
  for (const Candidate& candidate : search(game, black, 3000, evaluator).candidates) {
    Game line = game;
    for (const Move move : candidate.variation)
      REQUIRE_NOTHROW(line.play(line.position().to_move(), move));
    longest = std::max(longest, candidate.variation.size());
  }
  CHECK(longest >= 5);
}

TEST_CASE("with no threads the caller searches while it waits", "[search]") {
  SearchOptions options = options_from("").search;
  options.threads = 0;
  Question question(game_with("--size 9"), black);
  question.playouts = 300;
  Search searcher(options);
  searcher.start(question);
  CHECK(searcher.report().playouts == 0);
  CHECK_FALSE(searcher.wait(std::chrono::seconds(0)));
  CHECK(searcher.report().playouts > 0);
  CHECK(searcher.wait(std::chrono::hours(1)));
  CHECK(searcher.report().playouts == 300);
}

}  // namespace
}  // namespace fafnir::test
