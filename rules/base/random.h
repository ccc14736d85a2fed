#pragma once

#include <cstdint>

namespace fafnir {

/// SplitMix64. The standard distributions differ between libraries, and numbered layouts, seeded
/// games and the bench signature must be the same on every machine.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  /// A number from 0 to `limit` - 1.
  constexpr int below(int limit) {
    return static_cast<int>(((next() >> 32) * static_cast<std::uint64_t>(limit)) >> 32);
  }

  constexpr bool chance(int percent) { return below(100) < percent; }

  template <class Items>
  auto pick(const Items& items) {
    return items[below(static_cast<int>(items.size()))];
  }

 private:
  std::uint64_t state_;
};

}  // namespace fafnir
