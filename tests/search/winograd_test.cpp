#include "search/network/winograd.h"

#include "rules/base/random.h"
#include "search/simd/kernels.h"
#include "search/simd/network_kernels.h"
#include "tests/support/catch.h"

namespace fafnir::test {
namespace {

using Weights = std::vector<std::int8_t>;
using Cells = std::vector<std::uint8_t>;

/// For one block of outputs. The first inputs of the first row have these three weights each.
bool is_taken(const std::vector<std::array<int, 3>>& taps) {
  Weights weights(9 * channel_block * channel_block);
  for (std::size_t input = 0; input < taps.size(); ++input) {
    for (int column = 0; column < 3; ++column) {
      weights[column * channel_block + input] = static_cast<std::int8_t>(taps[input][column]);
    }
  }
  return winograd_weights(weights, channel_block).has_value();
}

TEST_CASE("Winograd's method takes only weights for which it is exact", "[network]") {
  CHECK(is_taken({{1, 2, 3}}));
  CHECK(!is_taken({{1, 2, 4}}));
  CHECK(is_taken({{100, 0, 0}, {27, 1, 0}}));
  CHECK(!is_taken({{100, 0, 0}, {28, 0, 0}}));
  CHECK(!is_taken({{100, 100, 100}}));
  CHECK(is_taken({{0, 126, 0}, {0, 126, 0}, {}, {}, {0, 126, 0}, {0, 126, 0}, {}, {}, {12, 0, 0}}));
  CHECK(
      !is_taken({{0, 126, 0}, {0, 126, 0}, {}, {}, {0, 126, 0}, {0, 126, 0}, {}, {}, {14, 0, 0}}));
}

/// Each run nearly fills 16 bits. A third of the outputs have only positive weights, and a third
/// only negative ones.
Weights heavy_weights(int channels, Random& random) {
  Weights weights;
  for (int output = 0; output < channels; ++output) {
    for (int tap = 0; tap < 9 * channels; ++tap) {
      const bool is_negative = output % 3 == 0 ? random.chance(50) : output % 3 == 1;
      const int size = tap / channels % 3 == 1 ? 10 : 11;
      weights.push_back(static_cast<std::int8_t>(is_negative ? -size : size));
    }
  }
  return weights;
}

/// Activations between empty borders, often all at one end of their range.
Cells extreme_activations(Grid grid, int channels, Random& random) {
  Cells cells(((grid.height() + 2) * grid.stride + 1 + Grid::cells_to_spare) * channels);
  for (const int cell : std::span(grid.cells, grid.points)) {
    const int kind = random.below(4);
    for (int i = 0; i < channels; ++i) {
      cells[cell * channels + i] = kind == 0 ? random.below(128) : (kind == 1 ? 0 : 127);
    }
  }
  return cells;
}

/// Laid out for both methods, and scaled so that every sum stays within the range of an activation.
Convolution layer_of(const Weights& by_output, int channels) {
  const int taps = 9 * channels;
  AlignedVector<std::int8_t> by_quad(by_output.size());
  for (int i = 0; i < channels * taps; ++i) {
    by_quad[(i % taps / quad * channels + i / taps) * quad + i % quad] = by_output[i];
  }
  return {3,
          channels,
          channels,
          by_quad,
          1,
          std::vector(channels, 0.04F / static_cast<float>(taps)),
          std::vector(channels, 0.0F),
          {},
          winograd_weights(by_output, channels)};
}

TEST_CASE("Winograd's method gives the plain sums on any board, at the ends of their range",
          "[network]") {
  const int channels = GENERATE(32, 64);
  const auto [width, height] = GENERATE(std::pair(2, 2), std::pair(5, 3), std::pair(4, 7));
  Random random(3);
  const Convolution layer = layer_of(heavy_weights(channels, random), channels);
  REQUIRE(layer.winograd.has_value());
  Convolution plain = layer;
  plain.winograd.reset();

  std::vector<std::int32_t> points(width * height + Grid::tile_multiple, width + 2);
  for (int i = 0; i < width * height; ++i) points[i] += i + i / width;
  const Grid grid{width + 1, width * height, points.data()};
  const Cells input = extreme_activations(grid, channels, random);
  const std::vector<float> bias(channels, 64);
  std::vector<WinogradTerms> terms(2 * (height + 2) * grid.couples_in_row() +
                                   WinogradTerms::to_spare);
  for (const Kernels& kernels : available_kernels()) {
    for (const NetworkKernels& usable : network_kernels(kernels.isa)) {
      Cells expected(input.size());
      Cells output(input.size());
      usable.convolve({plain, grid, bias.data(), input.data(), nullptr, expected.data()});
      usable.convolve(
          {layer, grid, bias.data(), input.data(), nullptr, output.data(), terms.data()});
      CAPTURE(channels, width, usable.multiplier);
      CHECK(output == expected);
    }
  }
}

}  // namespace
}  // namespace fafnir::test
