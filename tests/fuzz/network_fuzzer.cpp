// Patches a sound network file with the input, and mends its checksum. Whatever the reader then
// accepts must give an output that the search can use.

#include <zlib.h>

#include <cmath>
#include <cstring>

#include "engine/system/files.h"
#include "rules/base/refusal.h"
#include "rules/game.h"
#include "search/network/inference.h"
#include "search/simd/kernels.h"

namespace {

constexpr std::size_t header_bytes = 20;

/// Each patch is a place and four bytes. The place's top byte can make it a cut instead, or keep
/// it to the header, which a place drawn from the whole file would seldom hit.
std::string patched(std::string file, std::string_view patches) {
  for (; patches.size() >= 8 && file.size() >= 8; patches.remove_prefix(8)) {
    std::uint32_t place = 0;
    std::memcpy(&place, patches.data(), 3);
    place %= patches[3] == 'h' ? header_bytes : file.size() - 3;
    if (patches[3] == 'c' || place + 4 > file.size()) {
      file.resize(place);
    } else {
      file.replace(place, 4, patches.substr(4, 4));
    }
  }
  if (file.size() < 4) return file;
  const auto sum = crc32_z(0, reinterpret_cast<const Bytef*>(file.data()), file.size() - 4);
  std::memcpy(&file[file.size() - 4], &sum, 4);
  return file;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace fafnir;
  static const std::string sound =
      system::read_file(FAFNIR_TEST_DIR "/formats/network-v2.fnet", Network::largest_file);
  try {
    const Network network = Network::parse(patched(sound, {data, size}));
    GameSpec spec;
    spec.size = {3, 2};
    spec.set_variant("treasure");
    spec.set_treasures("B1");
    const Game game(spec);
    Inference inference(network, available_kernels().front().network);
    const NetworkOutput& output =
        inference.evaluate(Features(game.position(), {game.rules(), 0.5}));
    const float win = output.outcome(spec.size).win;
    const bool is_usable =
        win >= 0 && win <= 1 && std::isfinite(output.margin) && std::isfinite(output.logit[{0, 0}]);
    if (!is_usable) std::abort();
  } catch (const Refusal&) {
  }
  return 0;
}
