#pragma once

#include "rules/position.h"
#include "rules/rule_set.h"

namespace fafnir {

/// The stones that are not simply alive.
struct StoneStatus {
  Bitboard dead;
  Bitboard seki;
};

/// The exact count of a finished game, before komi.
struct Count {
  /// The empty points and dead stones that each player surrounds and scores.
  ByColor<Bitboard> territory;
  ByColor<int> points;

  int black_margin() const { return points[black] - points[white]; }
};

Count count_board(const Position& position, ScoringRule scoring, const StoneStatus& status = {});

/// Black's margin by territory less Black's margin by area, seki aside. Every stone played is a
/// point by area and none by territory.
int territory_adjustment(const Position& position);

}  // namespace fafnir
