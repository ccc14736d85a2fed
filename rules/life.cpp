#include "rules/life.h"

#include <algorithm>

namespace fafnir {
namespace {

/// Where the enemy could ever put a stone while `wall` stands.
Bitboard enemy_reach(const Position& position, Color enemy, const Bitboard& wall) {
  const Layout& layout = position.layout();
  if (!layout.dragons) return layout.open - wall;
  return flood_links(position.stones(enemy) | position.usable_nests(enemy), layout.open - wall);
}

/// The enemy cannot fill such a region without taking its own last liberty or the chain's.
bool is_vital(const Position& position, const Bitboard& region, const Bitboard& chain) {
  return chain.adjacent().contains(region & position.empty());
}

bool survives(const Position& position, const Bitboard& chain, const std::vector<Bitboard>& regions,
              const Bitboard& reach) {
  if (!reach.contains(position.liberties(chain))) return true;
  return std::count_if(regions.begin(), regions.end(), [&](const Bitboard& region) {
           return is_vital(position, region, chain);
         }) >= 2;
}

}  // namespace

SafeArea unconditional_life(const Position& position, Color color) {
  const Bitboard& own = position.stones(color);
  std::vector<Bitboard> chains = components(own);
  std::vector<Bitboard> regions = components(position.layout().open - own);

  SafeArea safe{own, {}};
  for (Bitboard before; before != safe.stones;) {
    before = safe.stones;
    const Bitboard reach = enemy_reach(position, opponent(color), safe.stones);
    std::erase_if(chains, [&](const Bitboard& chain) {
      if (survives(position, chain, regions, reach)) return false;
      safe.stones -= chain;
      return true;
    });
    const Bitboard exposed = (own - safe.stones).adjacent();
    std::erase_if(regions, [&](const Bitboard& region) { return region.meets(exposed); });
  }

  for (const Bitboard& region : regions) {
    for (const Bitboard& chain : chains) {
      if (is_vital(position, region, chain)) safe.eyes |= region;
    }
  }
  return safe;
}

}  // namespace fafnir
