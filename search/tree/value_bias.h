#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "rules/position.h"

namespace fafnir {

/// Subtree value bias, as in KataGo. A network that misjudges a local exchange does so all over the
/// tree. So nodes whose last moves and nearby stones are the same pool the amounts by which
/// search has corrected them. Many threads may use it at once.
class ValueBias {
 public:
  /// A node's pattern, and what it has put into the pool, in fixed point.
  struct Share {
    std::int32_t error = 0;
    std::int32_t weight = 0;
    std::uint16_t pattern = 0;
  };

  ValueBias() : pools_(patterns) {}

  static Share share_for(const Position& position);
  /// The mean error of the pattern.
  float of(const Share& share) const;
  /// Replaces what the node has put in.
  void update(Share& share, float error, std::int64_t visits);

  void add(const Share& share) { add(share.pattern, share.error, share.weight); }
  void clear();

 private:
  static constexpr std::size_t patterns = 1 << 13;

  struct Pool {
    std::atomic<std::int64_t> error;
    std::atomic<std::int64_t> weight;
  };

  void add(std::uint16_t pattern, std::int64_t error, std::int64_t weight);

  std::vector<Pool> pools_;
};

}  // namespace fafnir
