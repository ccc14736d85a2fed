// A set of points for each of the games that run side by side.

#if defined(FAFNIR_PLANE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAFNIR_PLANE_INL_H
#undef FAFNIR_PLANE_INL_H
#else
#define FAFNIR_PLANE_INL_H
#endif

#include <hwy/highway.h>

#include "rules/bitboard.h"
#include "search/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE {

/// Rows folded into words as in Bitboard, but with as few and as narrow words as a board allows:
/// every operation costs one instruction a word, and narrow words make more lanes.
template <class Integer, int Words, int Stride>
struct Folding {
  using Word = Integer;
  static constexpr int words = Words;
  static constexpr int stride = Stride;
  static constexpr int rows = std::min<int>(max_board_side, 8 * sizeof(Word) / Stride * Words);

  static constexpr bool fits(BoardSize size) { return size.width < stride && size.height <= rows; }
};

using SmallFolding = Folding<std::uint32_t, 3, 10>;
using MediumFolding = Folding<std::uint32_t, 7, 16>;
using LargeFolding = Folding<Bitboard::Word, folding::words, folding::stride>;

/// Counts the points of a plane up to three, a word at a time.
template <class Words>
class FewPoints {
 public:
  /// GCC would compile an implicit one without the instruction set.
  HWY_INLINE FewPoints() : once_(Words::zero()), twice_(once_), thrice_(once_) {}

  HWY_INLINE void add(Words word) {
    thrice_ = thrice_ | (twice_ & word);
    twice_ = twice_ | (once_ & word);
    once_ = once_ | word;
  }
  HWY_INLINE auto any() const { return once_.is_set(); }
  HWY_INLINE auto several() const { return (twice_ | less_one(once_)).is_set(); }
  HWY_INLINE auto more_than_two() const {
    const Words second = less_one(once_);
    return (thrice_ | less_one(second) | second.where(twice_.is_set())).is_set();
  }

 private:
  static HWY_INLINE Words less_one(Words bits) { return bits & (bits - Words::all(1)); }

  Words once_;
  Words twice_;
  Words thrice_;
};

/// The operations mean what Bitboard's do, and shifts may likewise set bits off the board. A plane
/// fills half of AVX2's registers, so each operator's result goes to memory. The hottest code
/// therefore works a whole formula out for one word after another.
template <class F>
struct Plane {
  using Word = typename F::Word;
  using Words = Lanes<Word>;
  using Flag = Flags<Word>;
  static constexpr int size = F::words;

  static HWY_INLINE Plane nothing() {
    Plane plane;
    HWY_UNROLL(8)
    for (int i = 0; i < size; ++i) plane[i] = Words::zero();
    return plane;
  }

  /// The same points in every lane.
  static HWY_INLINE Plane all(const Bitboard& points) {
    Plane plane;
    HWY_UNROLL(8)
    for (int i = 0; i < size; ++i) plane[i] = Words::all(fold(points, i));
    return plane;
  }

  HWY_INLINE Bitboard in_lane(int lane) const {
    Bitboard points;
    HWY_UNROLL(8)
    for (int i = 0; i < size; ++i) unfold(words[i][lane], i, points);
    return points;
  }

  HWY_INLINE Words& operator[](int i) { return words[i]; }
  HWY_INLINE const Words& operator[](int i) const { return words[i]; }
  /// The word that holds the rows below those of word `i`, in the same bits.
  HWY_INLINE Words below(int i) const {
    return i > 0 ? words[i - 1] : words[size - 1].template shl<F::stride>();
  }
  HWY_INLINE Words above(int i) const {
    return i + 1 < size ? words[i + 1] : words[0].template shr<F::stride>();
  }

  HWY_INLINE Words beside(int i) const {
    return words[i].template shl<1>() | words[i].template shr<1>() | below(i) | above(i);
  }

  HWY_INLINE Plane operator&(const Plane& other) const {
    Plane result;
    HWY_UNROLL(8)
    for (int i = 0; i < size; ++i) result[i] = words[i] & other[i];
    return result;
  }
  HWY_INLINE Plane operator|(const Plane& other) const {
    Plane result;
    HWY_UNROLL(8)
    for (int i = 0; i < size; ++i) result[i] = words[i] | other[i];
    return result;
  }
  HWY_INLINE Plane operator-(const Plane& other) const {
    Plane result;
    HWY_UNROLL(8)
    for (int i = 0; i < size; ++i) result[i] = words[i].without(other[i]);
    return result;
  }
  HWY_INLINE Plane where(Flag flags) const {
    Plane result;
    HWY_UNROLL(8)
    for (int i = 0; i < size; ++i) result[i] = words[i].where(flags);
    return result;
  }

  HWY_INLINE Flag any() const {
    Words all = words[0];
    HWY_UNROLL(8)
    for (int i = 1; i < size; ++i) all = all | words[i];
    return all.is_set();
  }
  HWY_INLINE Flag several() const {
    FewPoints<Words> few;
    HWY_UNROLL(8)
    for (int i = 0; i < size; ++i) few.add(words[i]);
    return few.several();
  }
  HWY_INLINE Words count() const {
    Words total = Words::zero();
    HWY_UNROLL(8)
    for (int i = 0; i < size; ++i) total = total + count_bits(words[i]);
    return total;
  }

  HWY_INLINE Plane adjacent() const {
    Plane result;
    HWY_UNROLL(8)
    for (int i = 0; i < size; ++i) result[i] = beside(i);
    return result;
  }
  HWY_INLINE Plane adjacent_twice() const {
    Plane result;
    HWY_UNROLL(8)
    for (int i = 0; i < size; ++i) {
      result[i] =
          two_of(words[i].template shl<1>(), words[i].template shr<1>(), below(i), above(i));
    }
    return result;
  }
  HWY_INLINE Plane block() const {
    Plane result;
    HWY_UNROLL(8)
    for (int i = 0; i < size; ++i) {
      const Words tall = words[i] | below(i) | above(i);
      result[i] = tall | tall.template shl<1>() | tall.template shr<1>();
    }
    return result;
  }

  /// In those lanes, one of the points, chosen evenly by the top bits of `random`.
  HWY_INLINE Plane random_point(Words random, Flag lanes) const {
    std::array<Words, size> before;
    Words total = Words::zero();
    HWY_UNROLL(8)
    for (int i = 0; i < size; ++i) {
      before[i] = total;
      total = total + count_bits(words[i]);
    }
    constexpr int precision = 22;
    const Words rank =
        (random.template shr<8 * sizeof(Word) - precision>() * total).template shr<precision>();

    Words word = words[0];
    Words skipped = Words::zero();
    std::array<Flag, size> earlier;
    HWY_UNROLL(8)
    for (int i = 1; i < size; ++i) {
      earlier[i] = rank < before[i];
      word = select(earlier[i], word, words[i]);
      skipped = select(earlier[i], skipped, before[i]);
    }
    Words bit = nth_bit(word, rank - skipped).where(lanes);
    Plane result;
    HWY_UNROLL(8)
    for (int i = size - 1; i > 0; --i) {
      result[i] = bit.unless(earlier[i]);
      bit = bit.where(earlier[i]);
    }
    result[0] = bit;
    return result;
  }

  /// Grows towards the edges of `within`, which must hold these points. Each word sees its
  /// neighbour's new value, so one call carries a chain over many rows.
  HWY_INLINE void spread(const Plane& within) {
    HWY_UNROLL(8)
    for (int i = 0; i < size; ++i) spread_up(i, within[i], below(i));
    spread_down(within);
  }
  HWY_INLINE void spread_up(int i, Words within, Words lower) {
    const Words seeds = words[i] | (lower & within);
    // The carry of an addition runs to the end of each stretch of stones.
    words[i] = seeds | within.without(within + seeds);
  }
  HWY_INLINE void spread_down(const Plane& within) {
    HWY_UNROLL(8)
    for (int i = size - 1; i >= 0; --i) {
      const Words seeds = words[i] | (above(i) & within[i]);
      words[i] = seeds | (seeds.template shr<1>() & within[i]);
    }
  }

  static HWY_INLINE Words two_of(Words a, Words b, Words c, Words d) {
    return (a & b) | (c & d) | ((a | b) & (c | d));
  }

  std::array<Words, size> words;

 private:
  static constexpr bool same_as_bitboard = std::is_same_v<F, LargeFolding>;

  static HWY_INLINE Word fold(const Bitboard& points, int i) {
    if constexpr (same_as_bitboard) return points.word(i);
    Word word = 0;
    for (int y = i; y < F::rows; y += size) word |= points.row(y) << (y / size * F::stride);
    return word;
  }

  static HWY_INLINE void unfold(Word word, int i, Bitboard& points) {
    if constexpr (same_as_bitboard) {
      points.word(i) = word;
    } else {
      for (int y = i; y < F::rows; y += size) {
        points.add_row(y, (word >> (y / size * F::stride)) & ((1U << F::stride) - 1));
      }
    }
  }
};

/// Word `i` of the plane that `word` gives, and those above and below it.
template <class F>
struct Rows {
  using Words = typename Plane<F>::Words;

  template <class WordAt>
  HWY_INLINE Rows(const WordAt& word, int i)
      : below(i > 0 ? word(i - 1) : word(F::words - 1).template shl<F::stride>()),
        level(word(i)),
        above(i + 1 < F::words ? word(i + 1) : word(0).template shr<F::stride>()) {}

  HWY_INLINE Words beside() const {
    return level.template shl<1>() | level.template shr<1>() | below | above;
  }
  HWY_INLINE Words beside_twice() const {
    return Plane<F>::two_of(level.template shl<1>(), level.template shr<1>(), below, above);
  }

  Words below;
  Words level;
  Words above;
};

template <class F>
HWY_INLINE Plane<F> select(typename Plane<F>::Flag flags, const Plane<F>& yes, const Plane<F>& no) {
  Plane<F> result;
  HWY_UNROLL(8)
  for (int i = 0; i < F::words; ++i) result[i] = select(flags, yes[i], no[i]);
  return result;
}

template <class F>
HWY_INLINE Plane<F> linked_to(const Plane<F>& stones) {
  return (stones.*link_shape<Plane<F>>)();
}

/// The chains of `within` that have a stone in `seeds`. Most lanes have none, or single stones.
template <class F>
HWY_INLINE Plane<F> flood(const Plane<F>& seeds, const Plane<F>& within) {
  for (Plane<F> filled = seeds & within;; filled.spread(within)) {
    auto more = Plane<F>::Words::zero();
    HWY_UNROLL(8)
    for (int i = 0; i < F::words; ++i)
      more = more | (filled.beside(i) & within[i]).without(filled[i]);
    if (more.is_set().none()) return filled;
  }
}

}  // namespace fafnir::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
