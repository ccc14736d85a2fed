// The points round each lane's last move, packed into one word.

#if defined(FAFNIR_WINDOW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAFNIR_WINDOW_INL_H
#undef FAFNIR_WINDOW_INL_H
#else
#define FAFNIR_WINDOW_INL_H
#endif

#include <hwy/highway.h>

#include "search/simd/plane-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE {

/// The 5x5 points round one point, a different one in each lane. A long formula costs far less on
/// this one word than on every word of the board.
template <class F>
class Window {
 public:
  using Points = Plane<F>;
  using Words = typename Points::Words;
  static constexpr int side = 5;

  HWY_INLINE explicit Window(const Points& centre) {
    Words bit = Words::zero();
    HWY_UNROLL(8)
    for (int i = 0; i < F::words; ++i) {
      in_word_[i] = centre[i].is_set();
      bit = bit | centre[i];
    }
    const Words position = count_bits(bit - Words::all(1)).where(bit.is_set());
    const Words half = Words::all(side / 2);
    const auto near_bit_zero = position < half;
    down_ = (position - half).unless(near_bit_zero);
    up_ = (half - position).where(near_bit_zero);
  }

  HWY_INLINE Words read(const Points& points) const {
    return row<-2>(points) | row<-1>(points) | row<0>(points) | row<1>(points) | row<2>(points);
  }

  /// Puts the middle 3x3 of a window back on the board.
  HWY_INLINE Points write_centre(Words window) const {
    const Words lower = unpack<1>(window);
    const Words level = unpack<2>(window);
    const Words upper = unpack<3>(window);
    constexpr int last = F::words - 1;
    Points points;
    HWY_UNROLL(8)
    for (int i = 0; i <= last; ++i) {
      const Words from_below = i > 0 ? upper : upper.template shl<F::stride>();
      const Words from_above = i < last ? lower : lower.template shr<F::stride>();
      points[i] =
          select(in_word_[i > 0 ? i - 1 : last], from_below,
                 select(in_word_[i < last ? i + 1 : 0], from_above, level.where(in_word_[i])));
    }
    return points;
  }

 private:
  template <int Offset>
  HWY_INLINE Words row(const Points& points) const {
    Words word = Words::zero();
    HWY_UNROLL(8)
    for (int i = 0; i < F::words; ++i) {
      const Words source = points[(i + Offset + F::words) % F::words];
      const Words aligned = i + Offset < 0           ? source.template shl<F::stride>()
                            : i + Offset >= F::words ? source.template shr<F::stride>()
                                                     : source;
      word = select(in_word_[i], aligned, word);
    }
    const Words bits = ((word >> down_) << up_) & Words::all((1 << side) - 1);
    return bits.template shl<(Offset + side / 2) * side>();
  }

  template <int Row>
  HWY_INLINE Words unpack(Words window) const {
    return ((window.template shr<Row * side>() & Words::all(0b01110)) >> up_) << down_;
  }

  std::array<typename Points::Flag, F::words> in_word_;
  /// The shifts that bring the window's left column to bit zero.
  Words down_;
  Words up_;
};

}  // namespace fafnir::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
