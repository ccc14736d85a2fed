#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#if defined(__x86_64__) && defined(__linux__)
#include <sys/syscall.h>
#include <unistd.h>
#endif

/// Intel's matrix unit: eight registers of up to 16 rows of 64 bytes. GCC's intrinsics do not say
/// what memory they touch, so these are assembly.
namespace fafnir::amx {

inline constexpr std::string_view name = "AMX";
inline constexpr int rows = 16;

/// Linux lends the registers only to a process that asks, and only if the processor has them.
inline bool is_usable() {
#if defined(__x86_64__) && defined(__linux__)
  constexpr int request_permission = 0x1023;
  constexpr int tile_data = 18;
  return syscall(SYS_arch_prctl, request_permission, tile_data) == 0;
#else
  return false;
#endif
}

#ifdef __x86_64__

/// While it lives, registers 0 to 3 hold a product of 32 by 32 sums, 4 and 5 two left factors with
/// rows of `depth` bytes, and 6 and 7 two right factors.
class Registers {
 public:
  explicit Registers(std::uint8_t depth) {
    const auto quads = static_cast<std::uint8_t>(depth / 4);
    const Config config{.row_bytes{64, 64, 64, 64, depth, depth, 64, 64},
                        .row_counts{rows, rows, rows, rows, rows, rows, quads, quads}};
    asm volatile("ldtilecfg %0" : : "m"(config));
  }
  Registers(const Registers&) = delete;
  Registers& operator=(const Registers&) = delete;
  ~Registers() { asm volatile("tilerelease"); }

 private:
  struct alignas(64) Config {
    std::uint8_t palette[16]{1};
    std::uint16_t row_bytes[16];
    std::uint8_t row_counts[16];
  };
};

/// Two factors. The distances between them and between their rows are in bytes.
struct Factors {
  const void* first;
  std::ptrdiff_t to_second;
  std::ptrdiff_t row_step;
};

/// The left factors' bytes are unsigned.
enum class Numbers { bytes, bfloats };

template <int to>
void load(const Factors& factors) {
  const char* from = static_cast<const char*>(factors.first) + to % 2 * factors.to_second;
  asm volatile("tileloadd (%0,%1,1), %%tmm%c2"
               :
               : "r"(from), "r"(factors.row_step), "i"(to)
               : "memory");
}

template <Numbers numbers, int sums>
void multiply() {
  constexpr int left = 4 + sums / 2;
  constexpr int right = 6 + sums % 2;
  if constexpr (numbers == Numbers::bytes) {
    asm volatile("tdpbusd %%tmm%c0, %%tmm%c1, %%tmm%c2" : : "i"(right), "i"(left), "i"(sums));
  } else {
    asm volatile("tdpbf16ps %%tmm%c0, %%tmm%c1, %%tmm%c2" : : "i"(right), "i"(left), "i"(sums));
  }
}

inline void clear_sums() {
  asm volatile("tilezero %tmm0; tilezero %tmm1; tilezero %tmm2; tilezero %tmm3");
}

template <Numbers numbers>
void add_product(const Factors& left, const Factors& right) {
  load<4>(left);
  load<6>(right);
  multiply<numbers, 0>();
  load<7>(right);
  multiply<numbers, 1>();
  load<5>(left);
  multiply<numbers, 2>();
  multiply<numbers, 3>();
}

template <class Sum>
struct alignas(64) Sums {
  Sum values[2 * rows][2 * rows];

  void load() const {
    asm volatile(
        "tileloadd (%0,%1,1), %%tmm0; tileloadd 64(%0,%1,1), %%tmm1;"
        "tileloadd 2048(%0,%1,1), %%tmm2; tileloadd 2112(%0,%1,1), %%tmm3"
        :
        : "r"(values), "r"(sizeof values[0])
        : "memory");
  }
  void store() {
    asm volatile(
        "tilestored %%tmm0, (%0,%1,1); tilestored %%tmm1, 64(%0,%1,1);"
        "tilestored %%tmm2, 2048(%0,%1,1); tilestored %%tmm3, 2112(%0,%1,1)"
        :
        : "r"(values), "r"(sizeof values[0])
        : "memory");
  }
};

#endif

}  // namespace fafnir::amx
