#pragma once

#include <string>
#include <string_view>

namespace fafnir {

/// One of several equal parts of a job, for spreading it over machines.
struct Shard {
  /// From 0.
  int index = 0;
  int count = 1;

  /// "K/N", with K from 1.
  static Shard parse(std::string_view text);

  std::string name() const { return std::to_string(index + 1) + '/' + std::to_string(count); }
  bool has(int item) const { return item % count == index; }
};

}  // namespace fafnir
