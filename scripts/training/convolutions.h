#pragma once

#include <functional>
#include <thread>
#include <vector>

// What the learner's and the teacher's 3x3 convolutions share. Boards lie by row, column and
// channel, and kernels by row, column, input and output.

namespace fafnir {

/// Channels come in multiples of this.
constexpr int panel = 32;

struct Shape {
  int boards;
  int height;
  int width;
  int inputs;
  int outputs;
  int threads;
};

inline void on_threads(int threads, const std::function<void(int)>& work) {
  std::vector<std::thread> others;
  for (int thread = 1; thread < threads; ++thread) others.emplace_back(work, thread);
  work(0);
  for (std::thread& other : others) other.join();
}

}  // namespace fafnir
