#pragma once

#include "bench/match/record.h"

// All figures are for the first engine. A draw is half a win.

namespace fafnir::match {

struct Score {
  int wins = 0;
  int losses = 0;
  int draws = 0;

  void add(const Record& record);
  int games() const { return wins + losses + draws; }
  double share() const { return games() == 0 ? 0.5 : (wins + 0.5 * draws) / games(); }
};

Score score_of(const Records& records);

struct Interval {
  double low;
  double high;
};

/// Wilson's 95% interval for the share of points, which holds up even when one side wins all.
Interval share_interval(const Score& score);

/// Infinite for a share of 0 or 1.
double elo_of(double share);

/// Wald's sequential test of two Elo differences, with a 5% chance of either mistake.
struct Sprt {
  enum class Finding { none, low, high };
  struct State {
    Finding finding;
    double log_likelihood_ratio;
    int games;
  };

  Interval elo;

  /// The test is decided when the ratio is this far from zero.
  static double bound();
  double log_likelihood_ratio(const Score& score) const;
  /// Takes whole pairs in the order of their numbers, up to the first gap or finding. The order
  /// in which games end would favour short ones.
  State follow(const Records& records) const;
};

}  // namespace fafnir::match
