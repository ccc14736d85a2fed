#include "bench/speed.h"

#include <future>

#include "engine/system/system.h"
#include "search/network/inference.h"

namespace fafnir::bench {
namespace {

constexpr double conventional_komi = 6.5;

struct Tally {
  double playouts = 0;
  double moves = 0;
  double black_wins = 0;
};

Tally play_until(double deadline, const Position& start, PlayoutPolicy policy,
                 const Kernels& kernels, Random random) {
  Tally tally;
  std::vector<Playout> batch;
  do {
    run_batch(batch, start, policy, kernels, random);
    for (const Playout& playout : batch) {
      const bool black_wins =
          playout.winner ? playout.winner == black : playout.area_margin > conventional_komi;
      tally.playouts += 1;
      tally.moves += playout.moves;
      tally.black_wins += black_wins ? 1 : 0;
    }
  } while (system::steady_seconds() < deadline);
  return tally;
}

/// The policy's first choices, until it passes or has made as many moves as there are points.
std::vector<Position> policy_game(const Game& game, Inference& inference, Random& random) {
  const Utility utility = Utility::of(game);
  std::vector<Position> positions{game.position()};
  while (std::ssize(positions) < game.layout().size.area()) {
    const Position& position = positions.back();
    const NetworkOutput& output =
        inference.evaluate(Features(position, utility), random.below(Inference::symmetries));
    Move best = Move::pass();
    for (const Point point : position.playable()) {
      if (output.logit[point] > output.logit[best.point()]) best = point;
    }
    if (best.is_pass() || position.after(best).winner()) break;
    positions.push_back(position.after(best));
  }
  return positions;
}

double evaluate_for(double seconds, const Game& game, const SearchOptions& options, Random random) {
  const Utility utility = Utility::of(game);
  Inference inference(options.network(), options.kernels->network);
  const std::vector<Position> positions = policy_game(game, inference, random);
  const double start = system::steady_seconds();
  double evaluations = 0;
  do {
    inference.evaluate(Features(random.pick(positions), utility),
                       random.below(Inference::symmetries));
    evaluations += 1;
  } while (system::steady_seconds() < start + seconds);
  return evaluations / (system::steady_seconds() - start);
}

}  // namespace

void run_batch(std::vector<Playout>& batch, const Position& start, PlayoutPolicy policy,
               const Kernels& kernels, Random& random) {
  batch.resize(playout_batch);
  for (Playout& playout : batch) {
    playout.start = &start;
    playout.seed = random.next();
  }
  kernels.run_playouts(batch, policy);
}

PlayoutSpeed measure_playouts(const Game& game, PlayoutPolicy policy, const SearchOptions& options,
                              double seconds) {
  Random seeds(options.seed);
  const double start = system::steady_seconds();
  std::vector<std::future<Tally>> threads(options.threads);
  for (auto& thread : threads) {
    thread = std::async(std::launch::async, play_until, start + seconds, game.position(), policy,
                        *options.kernels, Random(seeds.next()));
  }
  Tally sum;
  for (auto& thread : threads) {
    const Tally tally = thread.get();
    sum = {sum.playouts + tally.playouts, sum.moves + tally.moves,
           sum.black_wins + tally.black_wins};
  }
  const double elapsed = system::steady_seconds() - start;
  return {sum.playouts / elapsed, sum.moves / sum.playouts, sum.black_wins / sum.playouts};
}

double measure_search(const Game& game, const SearchOptions& options, double seconds) {
  const double start = system::steady_seconds();
  double elapsed = 0;
  std::int64_t playouts = 0;
  // A search that proves the game ends early, and is then begun afresh.
  while (elapsed < seconds) {
    Search search(options);
    search.start(Question(game, game.position().to_move()));
    search.wait(std::chrono::duration<double>(seconds - elapsed));
    search.stop();
    elapsed = system::steady_seconds() - start;
    playouts += search.report().playouts;
  }
  return static_cast<double>(playouts) / elapsed;
}

double measure_network(const Game& game, const SearchOptions& options, double seconds) {
  Random seeds(options.seed);
  std::vector<std::future<double>> threads(options.threads);
  for (auto& thread : threads) {
    thread =
        std::async(std::launch::async, evaluate_for, seconds, game, options, Random(seeds.next()));
  }
  double sum = 0;
  for (auto& thread : threads) sum += thread.get();
  return sum;
}

}  // namespace fafnir::bench
