#pragma once

#include "rules/base/random.h"
#include "search/search.h"

namespace fafnir {

/// How well to play. A weaker level reads less and overlooks moves, as a person does; what it
/// plays is still the best that it saw. Nothing here depends on the speed of the machine.
class Level {
 public:
  static constexpr int top = 10;

  explicit Level(int number = top) : number_(number) {}

  int number() const { return number_; }
  bool is_top() const { return number_ == top; }
  void weaken(Question& question, EvaluatorKind evaluator, Random& random) const;

 private:
  int number_;
};

}  // namespace fafnir
