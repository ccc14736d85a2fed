#include "bench/speed.h"

#include <bit>
#include <future>

#include "engine/system/system.h"

namespace fafnir::bench {
namespace {

constexpr double conventional_komi = 6.5;

struct Tally {
  double playouts = 0;
  double moves = 0;
  double black_wins = 0;
};

void run_batch(std::vector<Playout>& batch, const Position& start, Policy policy,
               const Kernels& kernels, Random& random) {
  batch.resize(playout_batch);
  for (Playout& playout : batch) {
    playout.start = &start;
    playout.seed = random.next();
  }
  kernels.run_playouts(batch, policy);
}

Tally play_until(double deadline, const Position& start, Policy policy, const Kernels& kernels,
                 Random random) {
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
  const Goal goal = Goal::of(game);
  std::vector<Position> positions{game.position()};
  while (std::ssize(positions) < game.layout().size.area()) {
    const Position& position = positions.back();
    const Opinion& opinion =
        inference.evaluate(Features(position, goal), random.below(Inference::symmetries));
    Move best = Move::pass();
    for (const Point point : position.playable()) {
      if (opinion.logit[point] > opinion.logit[best.point()]) best = point;
    }
    if (best.is_pass() || position.after(best).winner()) break;
    positions.push_back(position.after(best));
  }
  return positions;
}

double evaluate_for(double seconds, const Game& game, const SearchOptions& options, Random random) {
  const Goal goal = Goal::of(game);
  Inference inference(options.network(), options.kernels->network);
  const std::vector<Position> positions = policy_game(game, inference, random);
  const double start = system::steady_seconds();
  double evaluations = 0;
  do {
    inference.evaluate(Features(random.pick(positions), goal), random.below(Inference::symmetries));
    evaluations += 1;
  } while (system::steady_seconds() < start + seconds);
  return evaluations / (system::steady_seconds() - start);
}

class Digest {
 public:
  void add(std::int64_t value) { state_ = Random(state_ + value).next(); }
  std::uint32_t value() const { return static_cast<std::uint32_t>(state_); }

 private:
  std::uint64_t state_ = 0;
};

void digest_game(const Game& game, const Kernels& kernels, Digest& digest) {
  Random random(1);
  std::vector<Playout> batch;
  run_batch(batch, game.position(), Policy::uniform, kernels, random);
  for (const Playout& playout : batch) digest.add(playout.moves * 1000 + playout.area_margin);

  for (const Evaluator& evaluator : {playout_evaluator, network_evaluator}) {
    Question question(game, black);
    question.playouts = evaluator.uses_network ? 16 : 512;
    for (const Candidate& candidate : Search({&kernels, evaluator}).run(question).candidates) {
      digest.add(candidate.visits * 1000 + candidate.move.point().index());
      digest.add(std::bit_cast<std::int32_t>(candidate.utility));
    }
  }
}

}  // namespace

PlayoutSpeed measure_playouts(const Game& game, Policy policy, const SearchOptions& options,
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

std::uint32_t signature(const Kernels& kernels) {
  Digest digest;
  for (const Variant& variant : variants) {
    for (const int side : {9, 13, 19}) {
      GameSpec spec;
      spec.size = {side, side};
      spec.set_variant(variant.name);
      digest_game(Game(spec), kernels, digest);
    }
  }
  return digest.value();
}

}  // namespace fafnir::bench
