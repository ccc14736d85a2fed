#pragma once

#include <vector>

#include "search/evaluator.h"
#include "search/question.h"

namespace fafnir {

/// A first move, with figures for the player who makes it.
struct Candidate {
  Move move;
  std::int64_t visits = 0;
  float win_rate = 0;
  /// With a treasure as the whole board.
  float score_lead = 0;
  float utility = 0;
  /// The priors' share for this move; over all moves they add up to 1.
  float prior = 0;
  Proof proof = 0;
  /// The expected line, from this move on.
  std::vector<Move> variation;
  /// The ways to win and lose, and the score of a count, apart.
  Outcome outcome = {};
};

/// Where a search stands.
struct Report {
  Color mover = black;
  /// All allowed moves, the best first: quick wins, then by visits, then slow losses. With the
  /// network, the much visited move with the best lower bound leads. A pass
  /// with a known result leads unless the best other move is worth more.
  std::vector<Candidate> candidates;
  /// In this search, without those of a tree that was reused.
  std::int64_t playouts = 0;
  std::size_t tree_bytes = 0;
  OwnerMap owner_map;
};

/// Safe while workers run.
std::vector<Candidate> rank_candidates(const Tree& tree, const Question& question,
                                       const Evaluator& evaluator);

}  // namespace fafnir
