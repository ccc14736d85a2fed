// Usage: network_outputs NETWORK WIDTH HEIGHT
// Reads positions' features from stdin and prints the engine's output for each, so that a test can
// hold it against the float model.

#include <fmt/format.h>

#include <iostream>

#include "engine/system/files.h"
#include "search/network/inference.h"
#include "search/simd/kernels.h"

int main(int /*argc*/, char** argv) try {
  using namespace fafnir;
  const Network network = Network::parse(system::read_file(argv[1], Network::largest_file));
  Inference inference(network, available_kernels().front().network);
  Features features;
  features.size = {std::stoi(argv[2]), std::stoi(argv[3])};
  const auto [width, height] = features.size;
  while (std::cin >> features.score_offset) {
    for (float& global : features.globals) std::cin >> global;
    for (int i = 0; i < width * height; ++i) std::cin >> features.planes[i];
    const NetworkOutput& output = inference.evaluate(features);
    for (const PointMap<float>* map : {&output.ownership, &output.logit}) {
      for (int i = 0; i < width * height; ++i) fmt::print("{} ", (*map)[{i % width, i / width}]);
    }
    fmt::print("{} {} {} {} {}\n", output.logit[Move::pass().point()],
               output.outcome(features.size).win, output.margin, output.treasure_win,
               output.treasure_loss);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
