#include "engine/endgame/rulings.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace fafnir {
namespace {

/// A stone that the enemy may take in a ko, and its last liberty.
struct Ko {
  Point stone;
  Point mouth;
};

std::vector<Ko> kos_held_by(const Position& position, Color color) {
  const Position enemys_turn = position.without_history().with_turn(opponent(color));
  std::vector<Ko> kos;
  for (const Point mouth : enemys_turn.capturing_points() & enemys_turn.playable()) {
    const Bitboard taken = enemys_turn.after(mouth).ko();
    if (taken.any()) kos.push_back({taken.first(), mouth});
  }
  return kos;
}

/// The one chain that closes its own ko and bears on the enemy's, if it has just one eye besides.
Bitboard chain_with_one_eye(const Position& position, Color color, Ko own, Ko enemys) {
  const Bitboard& stones = position.stones(color);
  const Bitboard beside = Bitboard{own.mouth}.adjacent() - Bitboard{own.stone};
  const Bitboard chain = flood(beside | Bitboard{enemys.stone}.adjacent(), stones);
  const Bitboard eye = position.liberties(chain) - Bitboard{own.mouth};
  const bool is_eye = eye.single() && stones.contains(eye.adjacent() & position.layout().open);
  return is_eye ? chain : Bitboard{};
}

/// Three points along one edge from the corner, and one beside the corner on the other.
bool is_bent_four_in_corner(const Bitboard& shape, BoardSize size) {
  if (std::min(size.width, size.height) < 3) return false;
  for (const int dx : {1, -1}) {
    for (const int dy : {1, -1}) {
      const int x = dx > 0 ? 0 : size.width - 1;
      const int y = dy > 0 ? 0 : size.height - 1;
      const Bitboard bend{Point(x, y), Point(x + dx, y), Point(x, y + dy)};
      if (shape == (bend | Bitboard{Point(x + 2 * dx, y)})) return true;
      if (shape == (bend | Bitboard{Point(x, y + 2 * dy)})) return true;
    }
  }
  return false;
}

bool threatens_bent_four(const Position& position, const Bitboard& chain) {
  const Bitboard liberties = position.liberties(chain);
  if (chain.count() != 3 || liberties.count() != 2) return false;
  // With a liberty in the crook of the three, the eye is a bulky five.
  for (const Point liberty : liberties) {
    if (!(Bitboard{liberty}.adjacent() & chain).single()) return false;
  }
  const auto with = [&](const Bitboard& point) {
    return is_bent_four_in_corner(chain | point, position.layout().size);
  };
  return with({liberties.first()}) || with(liberties - Bitboard{liberties.first()});
}

}  // namespace

Bitboard double_ko_sekis(const Position& position) {
  Bitboard stones;
  const std::vector<Ko> whites = kos_held_by(position, white);
  for (const Ko blacks_ko : kos_held_by(position, black)) {
    for (const Ko whites_ko : whites) {
      const Bitboard dark = chain_with_one_eye(position, black, blacks_ko, whites_ko);
      const Bitboard light = chain_with_one_eye(position, white, whites_ko, blacks_ko);
      if (dark.any() && light.any())
        stones |= dark | light | Bitboard{blacks_ko.stone, whites_ko.stone};
    }
  }
  return stones;
}

Bitboard lost_to_bent_four(const Position& position, const StoneStatus& status) {
  Bitboard lost;
  for (const Color attacker : both_colors) {
    const Bitboard& defenders = position.stones(opponent(attacker));
    for (const Bitboard& three : components(position.stones(attacker))) {
      if (!threatens_bent_four(position, three)) continue;
      const Bitboard eye = three | position.liberties(three);
      const Bitboard wall = (eye.adjacent() & position.layout().open) - eye;
      if (!defenders.contains(wall)) continue;
      const Bitboard prey = flood(wall, defenders);
      const Bitboard outside = position.stones(attacker) - three - status.dead - status.seki;
      const bool is_enclosed = (outside | three | prey | position.empty())
                                   .contains(prey.adjacent() & position.layout().open);
      if (is_enclosed && outside.adjacent().contains(position.liberties(prey) - eye)) lost |= prey;
    }
  }
  return lost;
}

Bitboard forced_connections(const Position& position, const StoneStatus& status,
                            const ByColor<Bitboard>& territory) {
  // A dragon may be unable to reach the dame, and then it forces nothing.
  if (position.layout().dragons) return {};
  Bitboard filled;
  for (const Color color : both_colors) {
    Bitboard stones = position.stones(color) - status.dead;
    for (Bitboard before; std::exchange(before, stones) != stones;) {
      for (const Bitboard& chain : components(before - status.seki)) {
        const Bitboard eye = (chain.adjacent() & territory[color]) - stones;
        const Bitboard sides = eye.adjacent() & position.layout().open;
        const bool joins = eye.single() && stones.contains(sides) && !chain.contains(sides);
        if (joins && position.empty().contains(eye) && !chain.adjacent().meets(stones - before))
          stones |= eye;
      }
    }
    filled |= stones - position.stones(color);
  }
  return filled;
}

}  // namespace fafnir
