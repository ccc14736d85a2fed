#pragma once

#include "rules/game.h"
#include "search/search.h"

// Each measurement starts from the game's position and takes about `seconds`.

namespace fafnir::bench {

struct PlayoutSpeed {
  double playouts_per_second;
  /// Passes included.
  double moves_per_playout;
  /// By treasure, or else by area with komi 6.5.
  double black_win_rate;
};

/// Fills `batch` with as many playouts from `start` as the search runs at once.
void run_batch(std::vector<Playout>& batch, const Position& start, PlayoutPolicy policy,
               const Kernels& kernels, Random& random);

/// The kernel alone, in batches as large as the search's.
PlayoutSpeed measure_playouts(const Game& game, PlayoutPolicy policy, const SearchOptions& options,
                              double seconds);

/// Playouts a second with the tree's cost included, from an empty tree.
double measure_search(const Game& game, const SearchOptions& options, double seconds);

/// Evaluations a second, of the positions of a game that the network plays from there. The
/// inputs are worked out anew each time.
double measure_network(const Game& game, const SearchOptions& options, double seconds);

}  // namespace fafnir::bench
