#include "search/network/features.h"

#include <algorithm>
#include <cmath>

#include "search/tactics/tactics.h"

namespace fafnir {
namespace {

/// What a few convolutions could not work out, as it may lie all across the board.
struct Chains {
  explicit Chains(const Position& position) {
    for (const Color color : both_colors) {
      for (Bitboard left = position.stones(color); left.any();) {
        const Bitboard chain = flood({left.first()}, left);
        add(position, color, chain);
        left -= chain;
      }
    }
  }

  void add(const Position& position, Color color, const Bitboard& chain) {
    constexpr int large_from = 4;
    const int liberties = position.liberties(chain).count();
    if (liberties >= 1 && liberties <= 4) by_liberties[liberties - 1] |= chain;
    if (chain.count() >= large_from) large |= chain;
    if (liberties == 1 && !escapes_ladder(position.with_turn(color), chain.first())) {
      laddered |= chain;
    } else if (liberties == 2) {
      const Bitboard starts = ladder_starts(position.with_turn(opponent(color)), chain.first());
      if (starts.any()) laddered |= chain;
      if (color != position.to_move()) ladder_moves |= starts;
    }
  }

  std::array<Bitboard, 4> by_liberties;
  Bitboard large;
  Bitboard laddered;
  Bitboard ladder_moves;
};

/// The empty points that a player could grow to without capturing.
Bitboard future_reach(const Position& position, Color color) {
  if (!position.layout().dragons) return position.empty();
  return flood_links(position.reachable(color), position.empty());
}

Bitboard self_ataris(const Position& position, const Bitboard& playable) {
  Bitboard points = playable - position.empty().adjacent_twice();
  for (const Point point : points) {
    if (self_atari(position, point).none()) points.remove(point);
  }
  return points;
}

std::array<Bitboard, Features::plane_count> planes_of(const Position& position) {
  const Layout& layout = position.layout();
  const Color own = position.to_move();
  const Color enemy = opponent(own);
  const Bitboard playable = position.playable();
  const Chains chains(position);
  return {layout.open,
          position.stones(own),
          position.stones(enemy),
          layout.treasures,
          chains.by_liberties[0],
          chains.by_liberties[1],
          chains.by_liberties[2],
          chains.by_liberties[3],
          chains.large,
          chains.laddered,
          chains.ladder_moves,
          self_ataris(position, playable),
          playable,
          position.with_turn(enemy).playable(),
          position.ko(),
          Bitboard::of(position.last_move()),
          Bitboard::of(position.move_before_last()),
          position.usable_nests(own) & position.empty(),
          position.usable_nests(enemy) & position.empty(),
          future_reach(position, own),
          future_reach(position, enemy),
          position.winning_points(own),
          position.winning_points(enemy),
          Bitboard::whole(layout.size, 2)};
}

std::array<float, Features::global_count> globals_of(const Position& position,
                                                     const Utility& utility, float score_offset) {
  const Layout& layout = position.layout();
  const float side = std::sqrt(static_cast<float>(layout.size.area()));
  const auto flag = [](bool value) { return static_cast<float>(value); };
  const auto eggs = [&](Color color) {
    return std::sqrt(static_cast<float>(std::min(position.eggs(color), 6))) / 2;
  };
  return {std::clamp(score_offset / (2 * side), -2.0F, 2.0F),
          flag(utility.rules.scoring == ScoringRule::territory),
          flag(!utility.rules.removes_dead_stones),
          flag(utility.rules.ko_rule == KoRule::simple_ko),
          flag(position.passes() == 1),
          flag(position.passes() >= 2),
          flag(layout.treasures.any()),
          flag(layout.dragons),
          eggs(position.to_move()),
          eggs(opponent(position.to_move())),
          (side - 12) / 8,
          static_cast<float>(position.occupied().count()) / (side * side)};
}

}  // namespace

Features::Features(const Position& position, const Utility& utility)
    : size(position.layout().size),
      score_offset(
          static_cast<float>(margin_for(position.to_move(), utility.score_offset(position)))) {
  globals = globals_of(position, utility, score_offset);
  PointMap<std::uint32_t> bits;
  std::uint32_t bit = 1;
  for (const Bitboard& plane : planes_of(position)) {
    for (const Point point : plane) bits[point] |= bit;
    bit <<= 1;
  }
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) planes[y * size.width + x] = bits[{x, y}];
  }
}

}  // namespace fafnir
