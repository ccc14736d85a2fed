#include "search/network/winograd.h"

#include "rules/base/random.h"
#include "tests/support/catch.h"
#include "tests/support/kernels.h"

namespace fafnir::test {
namespace {

using Cells = std::vector<std::uint8_t>;

/// Its weights are zero, and it is scaled so that heavy ones keep every sum within the range of an
/// activation.
Convolution blank_layer(int channels) {
  return {3,
          channels,
          channels,
          AlignedVector<std::int8_t>(9 * channels * channels),
          1,
          std::vector(channels, 0.04F / static_cast<float>(9 * channels)),
          std::vector(channels, 0.0F),
          {}};
}

/// The first inputs of the first row have these three weights each, for the first output.
bool is_taken(const std::vector<std::array<int, 3>>& taps) {
  Convolution layer = blank_layer(channel_block);
  for (std::size_t input = 0; input < taps.size(); ++input) {
    for (int column = 0; column < 3; ++column) {
      const std::size_t tap = column * channel_block + input;
      layer.weights[tap / quad * quad * channel_block + tap % quad] =
          static_cast<std::int8_t>(taps[input][column]);
    }
  }
  return winograd_weights(layer) != nullptr;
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
Convolution heavy_layer(int channels, Random& random) {
  Convolution layer = blank_layer(channels);
  for (int i = 0; i < std::ssize(layer.weights); ++i) {
    const int output = i / quad % channels;
    const bool is_negative = output % 3 == 0 ? random.chance(50) : output % 3 == 1;
    const int size = i / (channels * channels) % 3 == 1 ? 10 : 11;
    layer.weights[i] = static_cast<std::int8_t>(is_negative ? -size : size);
  }
  return layer;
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

TEST_CASE("Winograd's method gives the plain sums on any board, at the ends of their range",
          "[network]") {
  const int channels = GENERATE(32, 64);
  const auto [width, height] = GENERATE(std::pair(2, 2), std::pair(5, 3), std::pair(4, 7));
  Random random(3);
  const Convolution layer = heavy_layer(channels, random);
  REQUIRE(winograd_weights(layer) != nullptr);

  std::vector<std::int32_t> points(width * height + Grid::tile_multiple, width + 2);
  for (int i = 0; i < width * height; ++i) points[i] += i + i / width;
  const Grid grid{width + 1, width * height, points.data()};
  const Cells input = extreme_activations(grid, channels, random);
  const std::vector<float> bias(channels, 64);
  std::vector<WinogradTerms> terms(2 * (height + 2) * grid.couples_in_row() +
                                   WinogradTerms::to_spare);
  for (const NetworkKernels& usable : all_network_kernels()) {
    Cells expected(input.size());
    Cells output(input.size());
    usable.convolve({layer, grid, bias.data(), input.data(), nullptr, expected.data()});
    usable.convolve({layer, grid, bias.data(), input.data(), nullptr, output.data(), terms.data()});
    CAPTURE(channels, width, usable.multiplier);
    CHECK(output == expected);
  }
}

}  // namespace
}  // namespace fafnir::test
