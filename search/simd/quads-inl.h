// The 8-bit arithmetic of the network. Highway 1.0 has no dot product of bytes, so this uses the
// compilers' vector types, and each processor's own instructions.

#if defined(FAFNIR_QUADS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAFNIR_QUADS_INL_H
#undef FAFNIR_QUADS_INL_H
#else
#define FAFNIR_QUADS_INL_H
#endif

#include <hwy/highway.h>

#include <cstdint>
#include <cstring>

#ifdef __aarch64__
#include <arm_neon.h>
#endif

HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE::quads {

inline constexpr int width = HWY_TARGET == HWY_AVX3 ? 16 : (HWY_TARGET == HWY_AVX2 ? 8 : 4);

using Ints = std::int32_t __attribute__((vector_size(4 * width)));
using Floats = float __attribute__((vector_size(4 * width)));
using Bytes = std::uint8_t __attribute__((vector_size(width)));

template <class Vector>
HWY_INLINE Vector load(const void* from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

template <class Vector>
HWY_INLINE void store(Vector vector, void* to) {
  std::memcpy(to, &vector, sizeof vector);
}

HWY_INLINE Floats to_floats(Ints ints) { return __builtin_convertvector(ints, Floats); }
HWY_INLINE Ints truncate(Floats floats) { return __builtin_convertvector(floats, Ints); }

HWY_INLINE Floats clamp(Floats values, float least, float most) {
  const Floats raised = values > least ? values : Floats{} + least;
  return raised < most ? raised : Floats{} + most;
}

// `add_products` adds to each lane of `sums` the four products of its bytes in `activations` and
// `weights`. `widen` and `narrow` move values of 0 to 127 between bytes and lanes.

#if HWY_TARGET == HWY_AVX3

template <bool with_vnni>
HWY_INLINE void add_products(Ints& sums, Ints activations, Ints weights) {
  if constexpr (with_vnni) {
    // The intrinsic would need a target of its own, and GCC 12 copies `sums` twice round it.
    asm("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(activations), "v"(weights));
  } else {
    const __m512i pairs = _mm512_maddubs_epi16(__m512i(activations), __m512i(weights));
    sums += Ints(_mm512_madd_epi16(pairs, _mm512_set1_epi16(1)));
  }
}
HWY_INLINE Ints widen(const std::uint8_t* from) {
  return Ints(_mm512_maskz_cvtepu8_epi32(0xffff, load<__m128i>(from)));
}
HWY_INLINE void narrow(Ints values, std::uint8_t* to) {
  store(__builtin_convertvector(values, Bytes), to);
}

#elif HWY_TARGET == HWY_AVX2

template <bool>
HWY_INLINE void add_products(Ints& sums, Ints activations, Ints weights) {
  const __m256i pairs = _mm256_maddubs_epi16(__m256i(activations), __m256i(weights));
  sums += Ints(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
}
HWY_INLINE Ints widen(const std::uint8_t* from) {
  return Ints(_mm256_cvtepu8_epi32(_mm_loadu_si64(from)));
}
HWY_INLINE void narrow(Ints values, std::uint8_t* to) {
  const __m128i words = _mm_packs_epi32(_mm256_castsi256_si128(__m256i(values)),
                                        _mm256_extracti128_si256(__m256i(values), 1));
  _mm_storeu_si64(to, _mm_packs_epi16(words, words));
}

#else

template <bool>
HWY_INLINE void add_products(Ints& sums, Ints activations, Ints weights) {
#ifdef __aarch64__
  const auto left = int8x16_t(activations);
  const auto right = int8x16_t(weights);
  const int16x8_t low = vmull_s8(vget_low_s8(left), vget_low_s8(right));
  const int16x8_t high = vmull_high_s8(left, right);
  sums = Ints(vpadalq_s16(int32x4_t(sums), vpaddq_s16(low, high)));
#else
  using Words = std::int16_t __attribute__((vector_size(4 * width)));
  using RawWords = std::uint16_t __attribute__((vector_size(4 * width)));
  using RawInts = std::uint32_t __attribute__((vector_size(4 * width)));
  const auto left = Words(activations);
  const Words even = (left & 0xff) * (Words(RawWords(weights) << 8) >> 8);
  const auto pairs = Ints(even + (left >> 8) * (Words(weights) >> 8));
  sums += (Ints(RawInts(pairs) << 16) >> 16) + (pairs >> 16);
#endif
}
HWY_INLINE Ints widen(const std::uint8_t* from) {
  return __builtin_convertvector(load<Bytes>(from), Ints);
}
HWY_INLINE void narrow(Ints values, std::uint8_t* to) {
  store(__builtin_convertvector(values, Bytes), to);
}

#endif

}  // namespace fafnir::HWY_NAMESPACE::quads
HWY_AFTER_NAMESPACE();

#endif
