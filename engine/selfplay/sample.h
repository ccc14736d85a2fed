#pragma once

#include <string>

#include "search/network/gumbel.h"

namespace fafnir::selfplay {

inline constexpr int format_version = 2;

/// A position, and what the network should have said of it, for the player to move.
struct Sample {
  Features features;
  Color mover;
  /// Its policy is empty where there was no search. Its forecast leans on the searches that
  /// followed.
  TrainingTarget target;
  /// How the game ended.
  Outcome outcome = {};
  /// It too leans on the positions that followed. At a treasure, who took it.
  PointMap<float> ownership = {};
};

/// Builds a file of training data, as docs/training.md describes it.
class SampleWriter {
 public:
  void add(const Sample& sample);
  int count() const { return count_; }
  std::string file() const;

 private:
  std::string bytes_;
  int count_ = 0;
};

}  // namespace fafnir::selfplay
