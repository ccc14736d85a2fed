// The 8-bit arithmetic of the network. Highway 1.0 has no dot product of bytes, so this uses the
// compilers' vector types, and each processor's own instructions.

#if defined(FAFNIR_QUADS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAFNIR_QUADS_INL_H
#undef FAFNIR_QUADS_INL_H
#else
#define FAFNIR_QUADS_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

#if defined(__x86_64__)
#include <cpuid.h>
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#ifdef __linux__
#include <sys/auxv.h>
#endif
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE::quads {

inline constexpr int width = HWY_TARGET == HWY_AVX3 ? 16 : (HWY_TARGET == HWY_AVX2 ? 8 : 4);

using Ints = std::int32_t __attribute__((vector_size(4 * width)));
using Words = std::int16_t __attribute__((vector_size(4 * width)));
using RawWords = std::uint16_t __attribute__((vector_size(4 * width)));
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

HWY_INLINE Floats lesser(Floats a, Floats b) {
#ifdef __x86_64__
  // With a constant, GCC 12 would compare and blend.
  if constexpr (width > 4) {
    asm("vminps %2, %1, %0" : "=v"(a) : "v"(a), "v"(b));
    return a;
  }
#endif
  return a < b ? a : b;
}

HWY_INLINE Floats clamp(Floats values, float least, float most) {
  const Floats raised = values > least ? values : Floats{} + least;
  return raised < most ? raised : Floats{} + most;
}

/// `multiply_pairs` for a processor that multiplies no bytes.
HWY_INLINE Words multiply_pairs_as_words(Ints activations, Ints weights) {
  const auto left = RawWords(activations);
  return Words(left & 0xff) * (Words(RawWords(weights) << 8) >> 8) +
         Words(left >> 8) * (Words(weights) >> 8);
}

// Each lane holds a quad of bytes. Every instruction set has a basic way to multiply them, and a
// faster one if the processor `has_extension`.
//
//   multiply_pairs   the sums of the first two products of each quad, and of the last two
//   add_halves       adds those two sums of a lane
//   add_quads        adds all four products to the lane at once, where `adds_quads`
//   widen            a vector of activations
//   narrow           stores two vectors that are at most 127, with zero for what is negative

#if HWY_TARGET == HWY_AVX3

inline constexpr std::array<std::string_view, 2> multipliers{"AVX-512", "AVX-512 VNNI"};
inline constexpr int registers = 32;
template <bool extended>
inline constexpr bool adds_quads = extended;

inline bool has_extension() { return __builtin_cpu_supports("avx512vnni") != 0; }

template <bool>
HWY_INLINE Words multiply_pairs(Ints activations, Ints weights) {
  return Words(_mm512_maddubs_epi16(__m512i(activations), __m512i(weights)));
}
HWY_INLINE Ints add_halves(Words pairs) {
  return Ints(_mm512_madd_epi16(__m512i(pairs), _mm512_set1_epi16(1)));
}
/// The intrinsic would need a target of its own, and GCC 12 copies `sums` twice round it.
HWY_INLINE void add_quads(Ints& sums, Ints activations, Ints weights) {
  asm("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(activations), "v"(weights));
}
HWY_INLINE Ints widen(const std::uint8_t* from) {
  return Ints(_mm512_maskz_cvtepu8_epi32(0xffff, load<__m128i>(from)));
}
HWY_INLINE void narrow(Ints low, Ints high, std::uint8_t* to) {
  const __m512i words = _mm512_packus_epi32(__m512i(low), __m512i(high));
  const __m256i bytes = _mm512_maskz_cvtepi16_epi8(~0U, words);
  store(_mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7)), to);
}

#elif HWY_TARGET == HWY_AVX2

inline constexpr std::array<std::string_view, 2> multipliers{"AVX2", "AVX-VNNI"};
inline constexpr int registers = 16;
template <bool extended>
inline constexpr bool adds_quads = extended;

/// Clang 14 has no name for it.
inline bool has_extension() {
  constexpr unsigned avx_vnni = 1U << 4;
  unsigned features = 0;
  unsigned others[3];
  __get_cpuid_count(7, 1, &features, &others[0], &others[1], &others[2]);
  return (features & avx_vnni) != 0;
}

template <bool>
HWY_INLINE Words multiply_pairs(Ints activations, Ints weights) {
  return Words(_mm256_maddubs_epi16(__m256i(activations), __m256i(weights)));
}
HWY_INLINE Ints add_halves(Words pairs) {
  return Ints(_mm256_madd_epi16(__m256i(pairs), _mm256_set1_epi16(1)));
}
HWY_INLINE void add_quads(Ints& sums, Ints activations, Ints weights) {
  asm("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sums) : "x"(activations), "x"(weights));
}
HWY_INLINE Ints widen(const std::uint8_t* from) {
  return Ints(_mm256_cvtepu8_epi32(_mm_loadu_si64(from)));
}
HWY_INLINE void narrow(Ints low, Ints high, std::uint8_t* to) {
  const __m256i words = _mm256_packs_epi32(__m256i(low), __m256i(high));
  const __m128i bytes =
      _mm_packus_epi16(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
  store(_mm_shuffle_epi32(bytes, 0b11'01'10'00), to);
}

#elif defined(__x86_64__)

inline constexpr std::array<std::string_view, 2> multipliers{"SSE2", "SSSE3"};
inline constexpr int registers = 16;
template <bool>
inline constexpr bool adds_quads = false;

inline bool has_extension() { return __builtin_cpu_supports("ssse3") != 0; }

template <bool extended>
HWY_INLINE Words multiply_pairs(Ints activations, Ints weights) {
  if constexpr (!extended) return multiply_pairs_as_words(activations, weights);
  asm("pmaddubsw %1, %0" : "+x"(activations) : "x"(weights));
  return Words(activations);
}
HWY_INLINE Ints add_halves(Words pairs) {
  return Ints(_mm_madd_epi16(__m128i(pairs), _mm_set1_epi16(1)));
}
void add_quads(Ints& sums, Ints activations, Ints weights);
HWY_INLINE Ints widen(const std::uint8_t* from) {
  const __m128i bytes = _mm_cvtsi32_si128(load<std::int32_t>(from));
  return Ints(_mm_unpacklo_epi16(_mm_unpacklo_epi8(bytes, __m128i{}), __m128i{}));
}
HWY_INLINE void narrow(Ints low, Ints high, std::uint8_t* to) {
  const __m128i words = _mm_packs_epi32(__m128i(low), __m128i(high));
  _mm_storeu_si64(to, _mm_packus_epi16(words, words));
}

#elif defined(__aarch64__)

inline constexpr std::array<std::string_view, 2> multipliers{"NEON", "NEON dot product"};
inline constexpr int registers = 32;
template <bool extended>
inline constexpr bool adds_quads = extended;

inline bool has_extension() {
#if defined(__linux__)
  return (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0;
#elif defined(__APPLE__) || defined(__ARM_FEATURE_DOTPROD)
  return true;
#else
  return false;
#endif
}

template <bool>
HWY_INLINE Words multiply_pairs(Ints activations, Ints weights) {
  const auto left = int8x16_t(activations);
  const auto right = int8x16_t(weights);
  return Words(
      vpaddq_s16(vmull_s8(vget_low_s8(left), vget_low_s8(right)), vmull_high_s8(left, right)));
}
HWY_INLINE Ints add_halves(Words pairs) { return Ints(vpaddlq_s16(int16x8_t(pairs))); }
HWY_INLINE void add_quads(Ints& sums, Ints activations, Ints weights) {
  asm(
#ifdef __clang__
      ".arch_extension dotprod\n\t"
#else
      ".arch armv8.2-a+crypto+dotprod\n\t"
#endif
      "sdot %0.4s, %1.16b, %2.16b"
      : "+w"(sums)
      : "w"(activations), "w"(weights));
}
HWY_INLINE Ints widen(const std::uint8_t* from) {
  const uint8x8_t bytes = vcreate_u8(load<std::uint32_t>(from));
  return Ints(vmovl_u16(vget_low_u16(vmovl_u8(bytes))));
}
HWY_INLINE void narrow(Ints low, Ints high, std::uint8_t* to) {
  vst1_u8(to, vqmovun_s16(vqmovn_high_s32(vqmovn_s32(int32x4_t(low)), int32x4_t(high))));
}

#else

inline constexpr std::array<std::string_view, 2> multipliers{"128-bit vectors"};
inline constexpr int registers = 12;
template <bool>
inline constexpr bool adds_quads = false;

inline bool has_extension() { return false; }

/// Its second operand has seven bits, as our activations do, so every browser's result is the same.
template <bool>
HWY_INLINE Words multiply_pairs(Ints activations, Ints weights) {
#ifdef __wasm_relaxed_simd__
  return Words(wasm_i16x8_relaxed_dot_i8x16_i7x16(v128_t(weights), v128_t(activations)));
#else
  return multiply_pairs_as_words(activations, weights);
#endif
}
HWY_INLINE Ints add_halves(Words pairs) {
#ifdef __wasm_simd128__
  return Ints(wasm_i32x4_extadd_pairwise_i16x8(v128_t(pairs)));
#else
  using RawInts = std::uint32_t __attribute__((vector_size(4 * width)));
  return (Ints(RawInts(pairs) << 16) >> 16) + (Ints(pairs) >> 16);
#endif
}
void add_quads(Ints& sums, Ints activations, Ints weights);
HWY_INLINE Ints widen(const std::uint8_t* from) {
  return __builtin_convertvector(load<Bytes>(from), Ints);
}
HWY_INLINE void narrow(Ints low, Ints high, std::uint8_t* to) {
  store(__builtin_convertvector(low > 0 ? low : Ints{}, Bytes), to);
  store(__builtin_convertvector(high > 0 ? high : Ints{}, Bytes), to + width);
}

#endif

}  // namespace fafnir::HWY_NAMESPACE::quads
HWY_AFTER_NAMESPACE();

#endif
