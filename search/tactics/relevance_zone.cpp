#include "search/tactics/relevance_zone.h"

namespace fafnir {

Bitboard anchored(Bitboard zone, const Position& position, const Bitboard& doomed) {
  zone &= position.layout().open;
  for (Bitboard left = zone & position.occupied(); left.any();) {
    const Bitboard chain = position.chain_at(left.first());
    Bitboard liberties = position.liberties(chain);
    if (!doomed.contains(liberties)) liberties -= doomed;
    if (liberties.any() && !liberties.meets(zone)) zone.add(liberties.first());
    zone |= chain;
    left -= chain;
  }
  return zone;
}

Bitboard zone_before(const Position& position, Point point, Bitboard zone_after) {
  const Color mover = position.to_move();
  const Position next = position.after(point);
  const Bitboard captured = position.stones(opponent(mover)) - next.stones(opponent(mover));
  zone_after.add(point);
  // The stone's own neighbours decide whether it makes a ko.
  if (captured.any()) zone_after |= captured | (captured | Bitboard{point}).adjacent();
  if (next.winner()) zone_after |= Bitboard{next.captured_treasure()}.adjacent();
  if (const Bitboard links = linked_to({point}) & position.stones(mover);
      position.layout().dragons && links.any() && !links.meets(zone_after)) {
    zone_after.add(links.first());
  }
  return anchored(anchored(zone_after, next), position);
}

Bitboard with_suicide(const Bitboard& zone, const Position& position, Point point) {
  const Bitboard stone{point};
  const Bitboard chain = flood(stone, stone | position.stones(position.to_move()));
  return anchored(zone | chain.adjacent(), position, stone);
}

Bitboard with_guards(Bitboard zone, const Position& position, Color color, int moves_outside) {
  const Layout& layout = position.layout();
  for (const Point treasure : layout.treasures) {
    const Bitboard missing = layout.ring_of({treasure}) - position.stones(color);
    const Bitboard guards = missing & position.occupied();
    if (missing.count() > moves_outside || guards.meets(zone)) continue;
    zone |= guards.any() ? Bitboard{guards.first()} : missing;
  }
  return anchored(zone, position);
}

}  // namespace fafnir
