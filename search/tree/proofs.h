#pragma once

#include "search/evaluator.h"

// Marks the edges that short reading proves to win or lose a treasure, and passes proofs upwards.

namespace fafnir {

/// In positions that the solver may look at.
struct ReadingBudget {
  float for_capture;
  float for_threat;
};

/// Looks among `moves` for the quickest forced capture, up to so many plies.
void prove_forced_capture(Node& node, const Bitboard& moves, int most_plies);
/// Under the threat of a capture, every move that does not answer it loses.
void prove_neglect(Node& node);
/// Has the solver look among `moves` for a long forced capture. Failing that, if the enemy
/// threatens one, every move outside its zone loses. It takes the node's lock as it needs it.
void read_treasures(Node& node, const Bitboard& moves, ReadingBudget budget);
/// `proof` is that of the position at the end of the path. It goes up as far as it decides.
void back_up_proof(const Path& path, Proof proof);

}  // namespace fafnir
