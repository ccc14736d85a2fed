// Usage: opinions NETWORK WIDTH HEIGHT
// Reads positions' features from stdin and prints the engine's opinion of each, so that a test can
// hold it against the float model.

#include <fmt/format.h>

#include <iostream>

#include "engine/system/files.h"
#include "search/kernels.h"
#include "search/network/inference.h"

int main(int /*argc*/, char** argv) try {
  using namespace fafnir;
  const Network network = Network::parse(system::read_file(argv[1], Network::largest_file));
  Inference inference(network, available_kernels().front().network);
  Features features;
  features.size = {std::stoi(argv[2]), std::stoi(argv[3])};
  const auto [width, height] = features.size;
  while (std::cin >> features.head_start) {
    for (float& global : features.globals) std::cin >> global;
    for (int i = 0; i < width * height; ++i) std::cin >> features.planes[i];
    const Opinion& opinion = inference.evaluate(features);
    for (const PointMap<float>* map : {&opinion.ownership, &opinion.logit}) {
      for (int i = 0; i < width * height; ++i) fmt::print("{} ", (*map)[{i % width, i / width}]);
    }
    fmt::print("{} {} {}\n", opinion.logit[Move::pass().point()], opinion.win, opinion.margin);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
