#include "rules/handicap.h"

#include <fmt/format.h>

#include <algorithm>

#include "rules/base/refusal.h"
#include "rules/notation.h"
#include "rules/variants/star_points.h"

namespace fafnir {
namespace {

constexpr int most_stones_with_treasures = 4;

void check_number(const Layout& layout, int stones) {
  const int most = layout.treasures.any() ? most_stones_with_treasures : layout.open.count() - 1;
  if (stones < 2 || stones > most) {
    throw Refusal(Refusal::Kind::stone_count,
                  fmt::format("a handicap in this game is 2 to {} stones, not {}", most, stones));
  }
}

bool leaves_a_game(const Layout& layout, const Bitboard& stones) {
  return !layout.nests_are_taken(white, stones) && layout.treasures_surrounded_by(stones).none() &&
         flood((layout.open - stones).adjacent(), stones) == stones;
}

/// Squared distance to the nearest stone, with the edge kept about as far away as a stone.
int elbow_room(BoardSize size, const Bitboard& stones, Point point) {
  const int line = std::min({point.x(), point.y(), size.width - 1 - point.x(),  //
                             size.height - 1 - point.y()});
  int room = 2 * line * line + 1;
  for (const Point stone : stones) {
    const int dx = stone.x() - point.x();
    const int dy = stone.y() - point.y();
    room = std::min(room, dx * dx + dy * dy);
  }
  return room;
}

Move roomiest_point(const Layout& layout, const Bitboard& stones) {
  Move best;
  int best_room = 0;
  for (const Point point : layout.open - stones) {
    const int room = elbow_room(layout.size, stones, point);
    if (room > best_room && leaves_a_game(layout, stones | Bitboard{point})) {
      best = point;
      best_room = room;
    }
  }
  return best;
}

}  // namespace

Bitboard fixed_handicap(const Layout& layout, int stones) {
  const Bitboard points = fixed_handicap_points(layout.size, stones);
  check_number(layout, stones);
  if (const Bitboard clash = points & layout.treasures; clash.any()) {
    throw Refusal(Refusal::Kind::stone_count,
                  "the handicap point " + to_string(clash.first()) + " is a treasure");
  }
  if (!leaves_a_game(layout, points)) {
    throw Refusal(
        Refusal::Kind::stone_count,
        fmt::format("{} fixed stones would leave White no free nest, or take a treasure", stones));
  }
  return points;
}

Bitboard free_handicap(const Layout& layout, int stones) {
  if (layout.treasures.any()) return fixed_handicap(layout, stones);
  check_number(layout, stones);
  Bitboard points;
  for (int stars = std::min(stones, most_fixed_handicap_stones(layout.size)); stars >= 2; --stars) {
    const Bitboard on_stars = fixed_handicap_points(layout.size, stars);
    if (points.none() && leaves_a_game(layout, on_stars)) points = on_stars;
  }
  while (points.count() < stones) {
    const Move next = roomiest_point(layout, points);
    if (next.is_pass()) break;
    points.add(next.point());
  }
  return points;
}

Game new_game(const GameSpec& spec, int handicap) {
  Game game(spec);
  if (handicap > 0) game.place_handicap(fixed_handicap(game.layout(), handicap));
  return game;
}

}  // namespace fafnir
