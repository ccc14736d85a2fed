#include "rules/variants/random_layout.h"

#include <algorithm>

#include "rules/base/last_result.h"
#include "rules/base/random.h"
#include "rules/base/refusal.h"
#include "rules/notation.h"
#include "rules/variants/race.h"
#include "rules/variants/star_points.h"

namespace fafnir {
namespace {

void require_room_for_treasures(BoardSize size) {
  if (std::min(size.width, size.height) >= 9) return;
  throw Refusal(Refusal::Kind::unacceptable_size,
                "random treasures need a board of at least 9x9, not " + to_string(size));
}

int random_treasure_pairs(BoardSize size) {
  if (size.is_large()) return 4;
  return std::min(size.width, size.height) >= 11 ? 2 : 1;
}

Bitboard within_two_steps(BoardSize size, const Bitboard& points) {
  return ((points | points.adjacent()) & Bitboard::whole(size)).adjacent() | points |
         points.adjacent();
}

/// Tries the points in a random order, and keeps each that opens no race. Every treasure needs an
/// egg in reserve for its defence, so there are fewer than without dragons.
Bitboard draw_without_races(Layout layout, std::uint32_t number) {
  const BoardSize size = layout.size;
  const int wanted = size.is_large() ? 3 : 2;
  Bitboard untried = Bitboard::whole(size, 1) - fixed_handicap_points(size, 4) -
                     layout.nests[black] - layout.nests[white];
  for (Random random(number); untried.any() && layout.treasures.count() < wanted;) {
    const Point point = random.pick(reading_order(untried));
    Layout trial = layout;
    trial.place_treasures({point});
    untried.remove(point);
    if (!is_free_of_races(trial)) continue;
    layout = trial;
    untried -= within_two_steps(size, {point});
  }
  return layout.treasures;
}

}  // namespace

Bitboard random_treasures(BoardSize size, std::uint32_t number) {
  require_room_for_treasures(size);
  Bitboard treasures;
  const Point centre(size.width / 2, size.height / 2);
  if (size.is_large() && size.half_turn(centre) == centre) treasures.add(centre);

  Bitboard allowed = Bitboard::whole(size, 2) - fixed_handicap_points(size, 4);
  for (const Point point : allowed) {
    if (within_two_steps(size, {point}).contains(size.half_turn(point))) allowed.remove(point);
  }
  Random random(number);
  for (int pair = 0; pair < random_treasure_pairs(size); ++pair) {
    const Point point = random.pick(reading_order(allowed - within_two_steps(size, treasures)));
    treasures |= {point, size.half_turn(point)};
  }
  return treasures;
}

Bitboard random_treasures_for_dragons(const Layout& layout, std::uint32_t number) {
  require_room_for_treasures(layout.size);
  static LastResult<std::pair<Layout, std::uint32_t>, Bitboard> last;
  const Bitboard treasures =
      last.get({layout, number}, [&] { return draw_without_races(layout, number); });
  if (treasures.any()) return treasures;
  throw Refusal("with these nests and eggs, one side would win the race to any random treasure");
}

}  // namespace fafnir
