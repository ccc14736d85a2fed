#include "engine/memory_plan.h"

#include <algorithm>

#include "rules/game.h"
#include "rules/sgf/syntax.h"

namespace fafnir {
namespace {

constexpr std::size_t smallest_tree = 1 << 20;
/// The position and its story, and the copy or the text that some commands make of them.
constexpr std::size_t bytes_per_turn = 1200;
/// A game shorter than one step is part of the program's own needs.
constexpr std::size_t turns_per_step = 1000;
constexpr std::size_t bytes_per_step = bytes_per_turn * turns_per_step;
/// The file, its text in UTF-8, and its properties.
constexpr std::size_t bytes_per_byte_of_sgf = 12;

}  // namespace

MemoryPlan::MemoryPlan(int megabytes, int threads) {
  const int overhead = 14 + threads / 2 + megabytes / 128;
  free_bytes_ = static_cast<std::size_t>(std::max(1, megabytes - overhead)) << 20;
}

std::size_t MemoryPlan::tree_bytes(std::size_t turns) const {
  return free_bytes_ -
         std::min(turns / turns_per_step * bytes_per_step, free_bytes_ - smallest_tree);
}

int MemoryPlan::most_turns() const {
  const std::size_t steps = 1 + (free_bytes_ - smallest_tree) / bytes_per_step;
  return static_cast<int>(std::min(steps * turns_per_step, Game::most_turns));
}

std::size_t MemoryPlan::largest_sgf() const {
  return std::clamp(free_bytes_ / bytes_per_byte_of_sgf >> 20 << 20, std::size_t{1} << 20,
                    sgf::largest_file);
}

}  // namespace fafnir
