#pragma once

#include "search/simd/kernels.h"

namespace fafnir {

struct NetworkOutput;

/// What became of each point over many playouts. All figures are shares of the playouts.
class OwnerMap {
 public:
  /// The playout must have been run with `wants_final_board`.
  void add(const Layout& layout, const Playout& playout);
  /// The network's forecast counts as one playout.
  void add(const Layout& layout, Color mover, const NetworkOutput& output);

  /// From -1 for the enemy's to 1 for `color`'s.
  float ownership(Color color, Point point) const;
  float mean_ownership(Color color, const Bitboard& points) const;
  /// How often the point stayed empty between both colours: neither dared to fill it.
  float shared(Point point) const { return share(shared_[point]); }
  /// How often `color` won by capturing this treasure.
  float captured(Color color, Point treasure) const { return share(captures_[color][treasure]); }

 private:
  float share(double count) const;

  std::int64_t playouts_ = 0;
  PointMap<double> black_less_white_;
  PointMap<double> shared_;
  ByColor<PointMap<double>> captures_;
};

/// Tactical playouts with fixed seeds, each colour starting half of them. The result depends on
/// the stones and eggs alone, and not on the turn, the last move or a ko.
OwnerMap playout_ownership(const Position& position, const Kernels& kernels, int playouts,
                           bool treasures_fall);

}  // namespace fafnir
