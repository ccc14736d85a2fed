// One integer, or one flag, for each of the games that run side by side.

#if defined(FAFNIR_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAFNIR_LANES_INL_H
#undef FAFNIR_LANES_INL_H
#else
#define FAFNIR_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
struct Flags {
  using Tag = hn::ScalableTag<T>;

  /// As a comparison, which the compiler folds where the value is constant.
  static HWY_INLINE Flags all(bool value) {
    return {hn::Ne(hn::Zero(Tag()), hn::Set(Tag(), value))};
  }
  static HWY_INLINE Flags only(int lane) {
    return {hn::Eq(hn::Iota(Tag(), 0), hn::Set(Tag(), lane))};
  }

  HWY_INLINE bool none() const { return hn::AllFalse(Tag(), raw); }
  HWY_INLINE bool has(int lane) const { return !(*this & only(lane)).none(); }
  HWY_INLINE int first_lane() const { return static_cast<int>(hn::FindFirstTrue(Tag(), raw)); }

  HWY_INLINE Flags operator&(Flags other) const { return {hn::And(raw, other.raw)}; }
  HWY_INLINE Flags operator|(Flags other) const { return {hn::Or(raw, other.raw)}; }
  HWY_INLINE Flags operator^(Flags other) const { return {hn::Xor(raw, other.raw)}; }
  HWY_INLINE Flags operator-(Flags other) const { return {hn::AndNot(other.raw, raw)}; }
  HWY_INLINE Flags operator!() const { return {hn::Not(raw)}; }

  hn::Mask<Tag> raw;
};

template <class T>
struct Lanes {
  using Tag = hn::ScalableTag<T>;
  static constexpr int count = hn::MaxLanes(Tag());

  static HWY_INLINE Lanes zero() { return {hn::Zero(Tag())}; }
  static HWY_INLINE Lanes all(std::uint64_t value) {
    return {hn::Set(Tag(), static_cast<T>(value))};
  }

  HWY_INLINE T operator[](int lane) const {
    std::array<T, count> values;
    hn::StoreU(raw, Tag(), values.data());
    return values[lane];
  }

  HWY_INLINE Lanes operator&(Lanes other) const { return {hn::And(raw, other.raw)}; }
  HWY_INLINE Lanes operator|(Lanes other) const { return {hn::Or(raw, other.raw)}; }
  HWY_INLINE Lanes operator^(Lanes other) const { return {hn::Xor(raw, other.raw)}; }
  HWY_INLINE Lanes operator+(Lanes other) const { return {hn::Add(raw, other.raw)}; }
  HWY_INLINE Lanes operator-(Lanes other) const { return {hn::Sub(raw, other.raw)}; }
  HWY_INLINE Lanes operator*(Lanes other) const { return {hn::Mul(raw, other.raw)}; }
  HWY_INLINE Lanes operator<<(Lanes bits) const { return {hn::Shl(raw, bits.raw)}; }
  HWY_INLINE Lanes operator>>(Lanes bits) const {
#if HWY_TARGET == HWY_WASM
    // Highway 1.0 lacks this one for 64 bits.
    using Raw [[gnu::vector_size(16)]] = T;
    return {hn::Vec<Tag>{decltype(raw.raw)(Raw(raw.raw) >> Raw(bits.raw.raw))}};
#else
    return {hn::Shr(raw, bits.raw)};
#endif
  }
  HWY_INLINE Lanes without(Lanes other) const { return {hn::AndNot(other.raw, raw)}; }
  template <int Bits>
  HWY_INLINE Lanes shl() const {
    return {hn::ShiftLeft<Bits>(raw)};
  }
  template <int Bits>
  HWY_INLINE Lanes shr() const {
    return {hn::ShiftRight<Bits>(raw)};
  }

  HWY_INLINE Flags<T> is_zero() const { return {hn::Eq(raw, hn::Zero(Tag()))}; }
  HWY_INLINE Flags<T> is_set() const { return {hn::Ne(raw, hn::Zero(Tag()))}; }
  /// For small numbers only: AVX2 has no unsigned comparison.
  HWY_INLINE Flags<T> operator<(Lanes other) const {
    const hn::RebindToSigned<Tag> signed_tag;
    return {hn::RebindMask(
        Tag(), hn::Lt(hn::BitCast(signed_tag, raw), hn::BitCast(signed_tag, other.raw)))};
  }
  HWY_INLINE Lanes where(Flags<T> flags) const { return {hn::IfThenElseZero(flags.raw, raw)}; }
  HWY_INLINE Lanes unless(Flags<T> flags) const { return {hn::IfThenZeroElse(flags.raw, raw)}; }

  hn::Vec<Tag> raw;
};

template <class T>
HWY_INLINE Lanes<T> select(Flags<T> flags, Lanes<T> yes, Lanes<T> no) {
  return {hn::IfThenElse(flags.raw, yes.raw, no.raw)};
}

template <class T>
HWY_INLINE Flags<T> select(Flags<T> flags, Flags<T> yes, Flags<T> no) {
  return (yes & flags) | (no - flags);
}

/// The number of set bits in every field of 2, 4 and 8 bits.
template <class T>
struct FieldCounts {
  HWY_INLINE explicit FieldCounts(Lanes<T> bits)
      : of2(bits - (bits.template shr<1>() & Lanes<T>::all(0x5555555555555555))),
        of4((of2 & Lanes<T>::all(0x3333333333333333)) +
            (of2.template shr<2>() & Lanes<T>::all(0x3333333333333333))),
        of8((of4 + of4.template shr<4>()) & Lanes<T>::all(0x0f0f0f0f0f0f0f0f)) {}

  Lanes<T> of2;
  Lanes<T> of4;
  Lanes<T> of8;
};

template <class T>
HWY_INLINE Lanes<T> count_bits(Lanes<T> bits) {
  constexpr int top_byte = 8 * sizeof(T) - 8;
  const auto sum_bytes_in_top = Lanes<T>::all(0x0101010101010101);
#if HWY_TARGET == HWY_SCALAR
  return (FieldCounts<T>(bits).of8 * sum_bytes_in_top).template shr<top_byte>();
#else
  const hn::ScalableTag<T> tag;
  const auto bytes =
      hn::PopulationCount(hn::BitCast(hn::Repartition<std::uint8_t, decltype(tag)>(), bits.raw));
  if constexpr (sizeof(T) == 8) {
    return {hn::SumsOf8(bytes)};
  } else {
    return (Lanes<T>{hn::BitCast(tag, bytes)} * sum_bytes_in_top).template shr<top_byte>();
  }
#endif
}

/// One step of a binary search for the set bit number `rank`: skips the field of `Width` bits at
/// `position` unless the bit lies in it.
template <int Width, class T>
HWY_INLINE void skip_field(Lanes<T> counts, Lanes<T>& position, Lanes<T>& rank) {
  constexpr int count_mask = Width >= 8 ? 0xff : (1 << Width) - 1;
  const Lanes<T> in_field = (counts >> position) & Lanes<T>::all(count_mask);
  const Flags<T> inside = rank < in_field;
  rank = select(inside, rank, rank - in_field);
  position = select(inside, position, position + Lanes<T>::all(Width));
}

/// The set bit that has `rank` set bits below it; nothing where `bits` is zero.
template <class T>
HWY_INLINE Lanes<T> nth_bit(Lanes<T> bits, Lanes<T> rank) {
  const FieldCounts<T> counts(bits);
  const Lanes<T> of16 = counts.of8 + counts.of8.template shr<8>();
  Lanes<T> position = Lanes<T>::zero();
  if constexpr (sizeof(T) == 8) skip_field<32>(of16 + of16.template shr<16>(), position, rank);
  skip_field<16>(of16, position, rank);
  skip_field<8>(counts.of8, position, rank);
  skip_field<4>(counts.of4, position, rank);
  skip_field<2>(counts.of2, position, rank);
  skip_field<1>(bits, position, rank);
  return (Lanes<T>::all(1) << position) & bits;
}

/// Marsaglia's xorshift: the next state after one that is not zero.
template <class T>
HWY_INLINE Lanes<T> next_random(Lanes<T> state) {
  constexpr bool wide = sizeof(T) == 8;
  state = state ^ state.template shl<13>();
  state = state ^ state.template shr<(wide ? 7 : 17)>();
  return state ^ state.template shl<(wide ? 17 : 5)>();
}

}  // namespace fafnir::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
