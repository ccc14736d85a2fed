#include "engine/selfplay/sample.h"

#include <zlib.h>

#include <cmath>

namespace fafnir::selfplay {
namespace {

template <class T>
void append(std::string& bytes, const std::vector<T>& values) {
  bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

std::vector<std::uint16_t> policy_of(const Sample& sample) {
  const BoardSize size = sample.features.size;
  std::vector<std::uint16_t> shares(size.area() + 1);
  for (const auto& [move, share] : sample.target.policy) {
    const int index =
        move.is_pass() ? size.area() : move.point().y() * size.width + move.point().x();
    shares[index] = static_cast<std::uint16_t>(std::lround(share * 0xffff));
  }
  return shares;
}

std::vector<std::int8_t> ownership_of(const Sample& sample) {
  std::vector<std::int8_t> ownership;
  for (int y = 0; y < sample.features.size.height; ++y) {
    for (int x = 0; x < sample.features.size.width; ++x) {
      ownership.push_back(static_cast<std::int8_t>(std::lround(127 * sample.ownership[{x, y}])));
    }
  }
  return ownership;
}

}  // namespace

void SampleWriter::add(const Sample& sample) {
  const Features& features = sample.features;
  append<std::uint8_t>(bytes_, {static_cast<std::uint8_t>(features.size.width),
                                static_cast<std::uint8_t>(features.size.height)});
  append<float>(bytes_, {features.globals.begin(), features.globals.end()});
  append<float>(bytes_, {features.score_offset});
  for (const Outcome& outcome : {sample.outcome, sample.target.outcome}) {
    append<float>(bytes_,
                  {outcome.win, outcome.margin, outcome.treasure_win, outcome.treasure_loss});
  }
  append<std::uint32_t>(bytes_,
                        {features.planes.begin(), features.planes.begin() + features.size.area()});
  append(bytes_, policy_of(sample));
  append(bytes_, ownership_of(sample));
  ++count_;
}

std::string SampleWriter::file() const {
  constexpr int quick_compression = 3;
  std::string file = "FAFNIRTD";
  append<std::uint32_t>(file, {format_version, static_cast<std::uint32_t>(count_)});
  const std::size_t header = file.size();
  uLongf size = compressBound(bytes_.size());
  file.resize(header + size);
  if (compress2(reinterpret_cast<Bytef*>(&file[header]), &size,
                reinterpret_cast<const Bytef*>(bytes_.data()), bytes_.size(),
                quick_compression) != Z_OK) {
    throw std::bad_alloc();
  }
  file.resize(header + size);
  return file;
}

}  // namespace fafnir::selfplay
