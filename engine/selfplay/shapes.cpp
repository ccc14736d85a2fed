#include "engine/selfplay/shapes.h"

namespace fafnir::selfplay {
namespace {

Point any_of(const Bitboard& points, Random& random) { return random.pick(reading_order(points)); }

Bitboard some_of(const Bitboard& points, int percent, Random& random) {
  Bitboard chosen;
  for (const Point point : points) {
    if (random.chance(percent)) chosen.add(point);
  }
  return chosen;
}

/// So many connected points, or as many as there are room for. It is mostly compact, as the shapes
/// with a vital point are.
Bitboard blob(Point start, int points, const Bitboard& room, Random& random) {
  Bitboard blob{start};
  while (blob.count() < points) {
    const Bitboard beside = (blob.adjacent() & room) - blob;
    if (beside.none()) break;
    const Bitboard nooks = beside & blob.adjacent_twice();
    blob.add(any_of(nooks.any() && random.chance(50) ? nooks : beside, random));
  }
  return blob;
}

Bitboard ring_round(const Bitboard& points, const Layout& layout) {
  return (points.block() & layout.open) - points;
}

Point site_for_fight(const Layout& layout, Random& random) {
  const Bitboard by_treasure =
      ring_round(ring_round(layout.treasures, layout) | layout.treasures, layout);
  if (by_treasure.any() && random.chance(70)) return any_of(by_treasure, random);
  const Bitboard edge = layout.open - Bitboard::whole(layout.size, 1);
  if (edge.none() || random.chance(20)) return any_of(layout.open, random);
  const Bitboard corners = edge - (edge.adjacent() & Bitboard::whole(layout.size, 1)).adjacent();
  const Bitboard by_corner = (corners.block() & edge).block() & edge;
  return any_of(by_corner.any() && random.chance(50) ? by_corner : edge, random);
}

/// With cutting points, outside liberties and stones thrown in, which make kos and sekis too.
ByColor<Bitboard> life_and_death(const Layout& layout, Point site, Color owner, Random& random) {
  const Color enemy = opponent(owner);
  auto [stones, eye_space] = eye_shape(layout, site, 3 + random.below(7), owner, random);
  const Bitboard flaws = some_of(stones[owner] - eye_space.adjacent(), 25, random);
  stones[owner] -= flaws | some_of(stones[owner], 4, random);
  stones[enemy] -= some_of(stones[enemy], random.below(25), random);
  stones[enemy] |= some_of(flaws, 60, random);
  const Bitboard thrown_in = some_of(eye_space, random.below(3) * 25, random);
  stones[enemy] |= thrown_in;
  stones[owner] |= some_of(eye_space - thrown_in, 8, random);
  return stones;
}

/// Two chains side by side, each with a few liberties of its own and some that they share.
ByColor<Bitboard> capturing_race(const Layout& layout, Point site, Color owner, Random& random) {
  ByColor<Bitboard> chains;
  chains[owner] = blob(site, 3 + random.below(5), layout.open, random);
  const Bitboard beside = (chains[owner].adjacent() & layout.open) - chains[owner];
  if (beside.none()) return {};
  chains[opponent(owner)] =
      blob(any_of(beside, random), 3 + random.below(5), layout.open - chains[owner], random);
  const Bitboard both = chains[black] | chains[white];
  const Bitboard round = (both.adjacent() & layout.open) - both;
  const Bitboard shared = round & chains[black].adjacent() & chains[white].adjacent();
  const Bitboard zone = both | shared | some_of(round, 20 + random.below(40), random);
  const Bitboard walls = ring_round(zone, layout);
  ByColor<Bitboard> stones = chains;
  for (const Color color : {owner, opponent(owner)}) {
    const Bitboard own_side = chains[color] | (chains[color].adjacent() & (zone - both - shared));
    stones[opponent(color)] |= (own_side.block() & walls) - stones[color];
  }
  return stones;
}

ByColor<Bitboard> ladder(const Layout& layout, Point site, Color owner, Random& random) {
  const int dx = random.chance(50) ? 1 : -1;
  const int dy = random.chance(50) ? 1 : -1;
  if (!Bitboard::whole(layout.size, 1).contains(site)) return {};
  ByColor<Bitboard> stones;
  stones[owner] = {site};
  stones[opponent(owner)] =
      Bitboard{
          {site.x() - dx, site.y()}, {site.x(), site.y() - dy}, {site.x() + dx, site.y() - dy}} &
      layout.open;
  return stones;
}

}  // namespace

EyeShape eye_shape(const Layout& layout, Point start, int points, Color owner, Random& random) {
  EyeShape shape{{}, blob(start, points, layout.open, random)};
  shape.stones[owner] = ring_round(shape.eye_space, layout);
  shape.stones[opponent(owner)] = ring_round(shape.eye_space | shape.stones[owner], layout);
  return shape;
}

ByColor<Bitboard> random_fight(const Position& position, Random& random) {
  const Layout& layout = position.layout();
  const Color owner = random.pick(both_colors);
  const int kind = random.below(10);
  ByColor<Bitboard> stones =
      kind < 6   ? life_and_death(layout, site_for_fight(layout, random), owner, random)
      : kind < 9 ? capturing_race(layout, site_for_fight(layout, random), owner, random)
                 : ladder(layout, any_of(layout.open, random), owner, random);
  if ((stones[black] | stones[white]).meets(position.occupied())) stones = {};
  return stones;
}

}  // namespace fafnir::selfplay
