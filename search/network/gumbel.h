#pragma once

#include <vector>

#include "rules/base/random.h"
#include "search/network/eval_cache.h"
#include "search/simd/kernels.h"
#include "search/tree/tree.h"

namespace fafnir {

/// What a short search has to teach the network, for the player to move.
struct TrainingTarget {
  Move move;
  /// A policy that is better than the network's own. The shares add up to 1.
  std::vector<std::pair<Move, float>> policy;
  Outcome outcome;
  /// The network's own, which has something to teach about the positions before this one.
  PointMap<float> ownership = {};
};

/// The search for self-play, after Danihelka, Guez, Schrittwieser and Silver, "Policy improvement
/// by planning with Gumbel" (2022). It draws a few moves from the policy and narrows them down
/// by sequential halving, which improves the policy even with a handful of evaluations. Below the
/// root it is the ordinary search. It runs on the caller's thread.
class GumbelSearch {
 public:
  static constexpr int most_evaluations = 10'000;
  /// Without noise the candidates are the policy's favourites, which plays better and teaches less.
  enum class Noise : std::uint8_t { gumbel, none };

  /// Both must outlive it.
  GumbelSearch(const Kernels& kernels, const Network& network);

  /// Makes about as many evaluations as the question has playouts, up to `most_evaluations`. The
  /// question must allow some move. With one evaluation, the noise samples the policy.
  TrainingTarget run(const Question& question, Random& random, Noise noise = Noise::gumbel);

 private:
  const Kernels& kernels_;
  const Network& network_;
  Tree tree_;
  /// The tree starts afresh with each move, but much of it was valued for the move before.
  EvalCache cache_;
};

}  // namespace fafnir
