// Local shapes, each a formula that tests every point of every lane at once.

#if defined(FAFNIR_SHAPES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAFNIR_SHAPES_INL_H
#undef FAFNIR_SHAPES_INL_H
#else
#define FAFNIR_SHAPES_INL_H
#endif

#include <hwy/highway.h>

#include "search/simd/window-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE {

/// For each point of one word, which of its eight neighbours are in a set. Directions go round
/// the compass: even ones lie along lines, odd ones on diagonals.
template <class Words>
struct Surroundings {
  HWY_INLINE Surroundings(Words north, Words level, Words south)
      : at{north, north.template shr<1>(), level.template shr<1>(), south.template shr<1>(),
           south, south.template shl<1>(), level.template shl<1>(), north.template shl<1>()} {}

  HWY_INLINE Words operator[](int direction) const { return at[direction & 7]; }

  std::array<Words, 8> at;
};

template <class F>
HWY_INLINE auto surroundings(const Plane<F>& points, int i) {
  return Surroundings<typename Plane<F>::Words>(points.above(i), points[i], points.below(i));
}

/// The points that are an eye's shape for the player whose stones are all that is not `others`.
/// An enemy on the diagonal cuts the eye's wall. One cut makes a false eye by the edge or by a
/// treasure, and two do elsewhere.
template <class F>
class EyeFinder {
 public:
  using Points = Plane<F>;
  using Words = typename Points::Words;

  explicit EyeFinder(const Points& open) {
    HWY_UNROLL(8)
    for (int i = 0; i < F::words; ++i) {
      const auto is_open = surroundings(open, i);
      HWY_UNROLL(8)
      for (int k = 0; k < 4; ++k) can_cut_[k][i] = is_open[2 * k] & is_open[2 * k + 2];
      by_wall_[i] = open[i].without(can_cut_[0][i] & can_cut_[2][i]);
    }
  }

  /// Word `i` of the points that are no eye, where no treasure is near.
  HWY_INLINE Words not_eyes(const Points& open, const Points& own, const Points& enemy,
                            int i) const {
    const Rows<F> others([&](int k) HWY_ATTR { return open[k].without(own[k]); }, i);
    const Words once = enemy.below(i) | enemy.above(i);
    const Words west = once.template shl<1>();
    const Words east = once.template shr<1>();
    const Words spoilers = others.level | (enemy.below(i) & enemy.above(i));
    return spoilers.template shl<1>() | spoilers.template shr<1>() | others.below | others.above |
           (west & east) | ((west | east) & by_wall_[i]);
  }

  /// The same where there are treasures, which cut like the enemy, but shield what lies behind
  /// them.
  HWY_INLINE Words not_eyes(const Points& open, const Points& own, const Points& enemy,
                            const Points& treasures, int i) const {
    const Rows<F> cutters([&](int k) HWY_ATTR { return enemy[k] | treasures[k]; }, i);
    const Surroundings<Words> cutter(cutters.above, cutters.level, cutters.below);
    Words spoilt = Rows<F>([&](int k) HWY_ATTR { return open[k].without(own[k]); }, i).beside();
    Words once = by_wall_[i];
    HWY_UNROLL(8)
    for (int k = 0; k < 4; ++k) {
      const Words cut = cutter[2 * k + 1] & can_cut_[k][i];
      spoilt = spoilt | (once & cut);
      once = once | cut;
    }
    return spoilt;
  }

 private:
  std::array<Points, 4> can_cut_;
  Points by_wall_;
};

/// Shapes between the stones `a` and `b`, seen from one of the eight sides. Each is worth playing
/// for both colours, as the enemy's key point is one's own.
template <int Ahead, int Turn, class Around>
HWY_INLINE auto shapes_facing(const Around& a, const Around& b, const Around& empty,
                              const Around& open) {
  constexpr int corner = Ahead + Turn;
  constexpr int side = Ahead + 2 * Turn;
  constexpr int behind = Ahead + 4;
  constexpr int far_side = side + 4;
  constexpr int far_corner = Ahead - Turn;

  const auto contact = b[Ahead] & a[corner];
  const auto hane = empty[side] & (a[far_corner] | (empty[far_corner] & empty[behind]));
  const auto bend = a[side] & empty[behind];
  const auto guarded = (b[far_side] & empty[behind]) | (b[behind] & empty[far_side]);
  const auto cut = b[side].without(guarded);
  const auto push_through =
      (a[Ahead] & b[side] & b[far_side]).without(b[behind] | b[behind + 1] | b[behind - 1]);
  const auto on_first_line = (contact.without(b[side]) | (a[Ahead] & b[side] & a[far_side]) |
                              (a[Ahead] & b[corner] & b[side]))
                                 .without(open[behind]);
  return (contact & (((hane | bend) & empty[far_side]) | cut)) | push_through | on_first_line;
}

template <int Ahead, class Around>
HWY_INLINE auto shapes_facing(const Around& a, const Around& b, const Around& empty,
                              const Around& open) {
  return shapes_facing<Ahead, 1>(a, b, empty, open) | shapes_facing<Ahead, -1>(a, b, empty, open) |
         shapes_facing<Ahead, 1>(b, a, empty, open) | shapes_facing<Ahead, -1>(b, a, empty, open);
}

/// The points for a hane, a bend, a cut, a push between two stones or a first-line block.
template <class Around>
HWY_INLINE auto good_shapes(const Around& a, const Around& b, const Around& empty,
                            const Around& open) {
  return shapes_facing<0>(a, b, empty, open) | shapes_facing<2>(a, b, empty, open) |
         shapes_facing<4>(a, b, empty, open) | shapes_facing<6>(a, b, empty, open);
}

/// Good shapes among the eight neighbours of `stone`. Some of the points may be taken.
template <class F>
HWY_INLINE Plane<F> good_shapes_near(const Plane<F>& stone, const Plane<F>& own,
                                     const Plane<F>& enemy, const Plane<F>& open) {
  using Words = typename Plane<F>::Words;
  constexpr int side = Window<F>::side;
  const Window<F> window(stone);
  const Words a = window.read(own);
  const Words b = window.read(enemy);
  const Words o = window.read(open);
  const Words e = o.without(a | b);
  return window.write_centre(
      good_shapes(Surroundings<Words>(a.template shr<side>(), a, a.template shl<side>()),
                  Surroundings<Words>(b.template shr<side>(), b, b.template shl<side>()),
                  Surroundings<Words>(e.template shr<side>(), e, e.template shl<side>()),
                  Surroundings<Words>(o.template shr<side>(), o, o.template shl<side>())));
}

/// Whether the space left by a chain's capture would make one eye only, so that giving the chain
/// away may kill: three stones or fewer, or up to six in a lump round one point.
template <class F>
HWY_INLINE typename Plane<F>::Flag is_killing_shape(const Plane<F>& chain) {
  using Words = typename Plane<F>::Words;
  Words squares = Words::zero();
  Words forks = Words::zero();
  Words crosses = Words::zero();
  HWY_UNROLL(8)
  for (int i = 0; i < F::words; ++i) {
    const auto stone = surroundings(chain, i);
    const Words upright = chain[i] & stone[0] & stone[4];
    const Words level = chain[i] & stone[2] & stone[6];
    squares = squares | (chain[i] & stone[0] & stone[1] & stone[2]);
    forks = forks | (upright & (stone[2] | stone[6])) | (level & (stone[0] | stone[4]));
    crosses = crosses | (upright & level);
  }
  const Words one = Words::all(1);
  const Words most = Words::all(3) + one.where(squares.is_set()) + one.where(forks.is_set()) +
                     one.where(crosses.is_set());
  return !(most < chain.count());
}

}  // namespace fafnir::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
