#include "search/network/network.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "search/network/features.h"

namespace fafnir {
namespace {

static_assert(std::endian::native == std::endian::little,
              "the file's numbers are copied as they are");

constexpr std::string_view network_magic = "FAFNIRNN";

/// The longest run that divides a row of the kernel, and is safe for every output.
int quads_in_16_bits(std::span<const std::int8_t> by_output, int quads_in_row, int most_input) {
  const auto is_safe = [&](std::size_t quads) {
    const std::size_t length = quads * quad;
    for (std::size_t start = 0; start < by_output.size(); start += length) {
      std::array<int, 4> by_half_and_sign{};
      for (std::size_t i = start; i < start + length; ++i) {
        by_half_and_sign[(i & 2) + static_cast<int>(by_output[i] < 0)] += std::abs(by_output[i]);
      }
      if (std::ranges::max(by_half_and_sign) * most_input > INT16_MAX) return false;
    }
    return true;
  };
  int quads = quads_in_row;
  while (quads > 1 && (quads_in_row % quads != 0 || !is_safe(quads))) --quads;
  return quads;
}

/// Takes the numbers of a network file in their order.
class WeightReader {
 public:
  explicit WeightReader(std::string_view bytes) : bytes_(bytes) {}

  std::size_t bytes_left() const { return bytes_.size(); }

  template <class T>
  std::vector<T> take(std::size_t count) {
    if (count * sizeof(T) > bytes_.size()) throw Refusal("the network is cut short");
    std::vector<T> values(count);
    if (count > 0) std::memcpy(values.data(), bytes_.data(), count * sizeof(T));
    bytes_.remove_prefix(count * sizeof(T));
    return values;
  }

  std::string number() { return std::to_string(take<std::uint32_t>(1).front()); }

  /// The limit keeps every sum of the network finite.
  std::vector<float> floats(std::size_t count) {
    constexpr float largest = 1e6F;
    std::vector<float> values = take<float>(count);
    for (const float value : values) {
      if (!(std::abs(value) <= largest)) throw Refusal("the network has a weight out of range");
    }
    return values;
  }

  Dense dense(int inputs, int outputs) { return {floats(inputs * outputs), floats(outputs)}; }

  Convolution convolution(int side, int inputs, int outputs, int context_inputs,
                          int most_input = Convolution::most_activation) {
    const int taps = side * side * inputs;
    const std::vector<std::int8_t> by_output = take<std::int8_t>(outputs * taps);
    AlignedVector<std::int8_t> by_quad(by_output.size());
    for (int output = 0; output < outputs; ++output) {
      for (int tap = 0; tap < taps; tap += quad) {
        std::memcpy(&by_quad[tap * outputs + output * quad], &by_output[output * taps + tap], quad);
      }
    }
    return {side,
            inputs,
            outputs,
            std::move(by_quad),
            quads_in_16_bits(by_output, side * inputs / quad, most_input),
            floats(outputs),
            floats(outputs),
            dense(context_inputs, outputs)};
  }

  Tower::Projection projection(int channels) {
    return {take<std::int16_t>(channels), floats(1).front(), floats(1).front()};
  }

 private:
  std::string_view bytes_;
};

Tower read_tower(WeightReader& reader, bool with_fates) {
  const int blocks = parse_int(reader.number(), "the number of blocks", 1, Tower::most_blocks);
  const int channels =
      parse_int(reader.number(), "the number of channels", 1, Tower::most_channels);
  if (channels % channel_block != 0) {
    throw Refusal(fmt::format("the channels must be a multiple of {}", channel_block));
  }
  const int summary = 2 * channels + Features::global_count;
  Tower tower;
  tower.stem = reader.convolution(3, Features::plane_count, channels, Features::global_count, 1);
  for (int block = 0; block < blocks; ++block) {
    const bool pools = block % 2 == 1;
    tower.blocks.push_back({reader.convolution(3, channels, channels, pools ? summary : 0),
                            reader.convolution(3, channels, channels, 0)});
  }
  tower.head = reader.convolution(1, channels, channels, summary);
  tower.policy = reader.projection(channels);
  tower.ownership = reader.projection(channels);
  if (with_fates) {
    tower.taken = reader.projection(channels);
    tower.lost = reader.projection(channels);
  }
  tower.hidden = reader.dense(summary, Tower::hidden_count);
  tower.global_outputs = reader.dense(Tower::hidden_count,
                                      with_fates ? Tower::global_output_count : Tower::count_logit);
  return tower;
}

}  // namespace

Network Network::parse(std::string_view file) {
  if (!file.starts_with(network_magic)) throw Refusal("this is not a Fafnir network");
  WeightReader reader(file.substr(network_magic.size()));
  const std::string version = reader.number();
  require_version(version, "the network format", format_version);
  Network network;
  for (int left = version == "3" ? 3 : 1; left > 0; --left) {
    network.towers.push_back(read_tower(reader, version != "1"));
  }
  const auto checksum =
      crc32_z(0, reinterpret_cast<const Bytef*>(file.data()), file.size() - reader.bytes_left());
  if (reader.take<std::uint32_t>(1).front() != checksum || reader.bytes_left() > 0) {
    throw Refusal("the network is corrupt: its checksum does not match");
  }
  return network;
}

std::int64_t Tower::multiply_adds(int points) const {
  const auto cost = [&](const Convolution& layer) {
    return points * std::ssize(layer.weights) + std::ssize(layer.context.weights);
  };
  std::int64_t total = cost(stem) + cost(head) + 2 * points * channels() +
                       std::ssize(hidden.weights) + std::ssize(global_outputs.weights);
  for (const Block& block : blocks) total += cost(block.first) + cost(block.second);
  return total;
}

}  // namespace fafnir
