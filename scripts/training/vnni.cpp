// The learner's tower and the teacher's convolutions in 8 bits. vnni.py calls these.

#ifndef __x86_64__

extern "C" bool vnni_is_usable() { return false; }

#else

#include <bit>

#include "scripts/training/vnni-inl.h"

namespace fafnir::vnni {

/// The stem, two layers for each block, and the head, all padded to one shape. So odd layers leave
/// the trunk, and even ones write it. Tensors lie by board, if they have one, and then by layer.
struct Tower {
  /// By layer, as `multiply` wants them; what one count of each output's stands for; and the same
  /// for the way back, with each output's sum of counts.
  const std::int8_t* weights;
  const float* scales;
  const std::int8_t* back_weights;
  const float* back_scales;
  const std::int32_t* back_sums;
  const float* biases;
  /// Weights by fact and output, which add to the biases.
  const float* contexts;
  const bool* pools;
  /// These five have what each layer takes, and last what the head gives: what one count of each
  /// channel stands for; the counts; the channels' means and maxima and the numbers about the game;
  /// the cells of the maxima; and for each thread the greatest values before they were capped.
  const float* steps;
  std::uint8_t* boards;
  float* facts;
  std::int32_t* peaks;
  float* highest;
  /// The head's activations by point, or on the way back their gradient.
  float* head;
  const float* of_summary;
  float* of_biases;
  /// For each thread, by layer, tap, input and output, and for inputs in counts.
  float* of_kernels;
  int layers;
  int fact_count;
};

/// A convolution of the teacher, with the activation before it: a gain and a bias for each input, a
/// ReLU, and a factor for each point.
struct Step {
  const float* input;
  const float* gains;
  const float* biases;
  const float* mask;
  const std::int8_t* weights;
  const float* scales;
  /// The result is added to it.
  float* output;
};

namespace {

/// One thread's way through the tower. It takes a board at a time, which stays in the cache.
class Pass {
 public:
  Pass(const Shape& shape, const Tower& tower, int thread)
      : tower_(tower), frame_(shape), channels_(shape.inputs), thread_(thread) {}

  FAFNIR_VNNI void forward(int board) {
    board_ = board;
    for (int layer = 0; layer < tower_.layers; ++layer) {
      if (tower_.pools[layer]) pool(layer);
      for (int output = 0; output < channels_; output += panel) convolve(layer, output);
    }
    pool(tower_.layers);
    for_points([&](std::ptrdiff_t at, float* head, int channel) FAFNIR_VNNI {
      floats(head) = floats(counts_at(counts(tower_.layers) + at)) * step(tower_.layers, channel);
    });
  }

  FAFNIR_VNNI void backward(int board) {
    board_ = board;
    std::fill(gradients_[0].begin(), gradients_[0].end(), 0.0F);
    for_points([&](std::ptrdiff_t at, float* head, int /*channel*/)
                   FAFNIR_VNNI { floats(&gradients_[1][at]) = floats(head); });
    unpool(tower_.layers, tower_.of_summary + board * 2 * channels_, gradients_[1].data());
    for (int layer = tower_.layers - 1; layer >= 0; --layer) {
      const float step = round_errors(layer, rectify_gradient(layer));
      add_kernel_gradient(layer, step);
      for (int input = 0; layer > 0 && input < channels_; input += panel) {
        convolve_back(layer, input, step);
      }
      if (tower_.pools[layer]) pass_to_pool(layer);
    }
  }

 private:
  std::ptrdiff_t row(int layer) const { return board_ * (tower_.layers + 1) + layer; }
  std::ptrdiff_t kernel_size() const { return std::ptrdiff_t{taps} * channels_ * channels_; }
  std::uint8_t* counts(int layer) const {
    return tower_.boards + row(layer) * frame_.size(channels_);
  }
  float* facts(int layer) const { return tower_.facts + row(layer) * tower_.fact_count; }
  float* of_biases(int layer) const {
    return tower_.of_biases + (board_ * tower_.layers + layer) * channels_;
  }
  const float* context(int layer, int fact) const {
    return tower_.contexts + (layer * tower_.fact_count + fact) * channels_;
  }
  FAFNIR_VNNI Floats step(int layer, int channel) const {
    return floats(tower_.steps + layer * channels_ + channel);
  }

  template <class Visit>
  FAFNIR_VNNI void for_points(const Visit& visit) const {
    float* head = tower_.head + board_ * frame_.points * channels_;
    for (int cell = 0; cell < frame_.cells; ++cell) {
      for (int i = 0; i < channels_ && frame_.point_of[cell] >= 0; i += lanes, head += lanes) {
        visit(frame_.at(cell, i), head, i);
      }
    }
  }

  FAFNIR_VNNI void pool(int layer) const {
    constexpr int cell_bits = 16;
    for (int channel = 0; channel < channels_; channel += lanes) {
      const std::uint8_t* from = counts(layer) + frame_.at(0, channel);
      Ints sum{};
      Ints best{};
      for (int cell = 0; cell < frame_.cells; ++cell) {
        const Ints count = counts_at(from + cell * panel);
        const Ints ranked = count << cell_bits | cell;
        sum += count;
        best = ranked > best ? ranked : best;
      }
      const Floats unit = step(layer, channel);
      floats(facts(layer) + channel) = floats(sum) * unit / static_cast<float>(frame_.points);
      floats(facts(layer) + channels_ + channel) = floats(best >> cell_bits) * unit;
      *reinterpret_cast<Ints*>(tower_.peaks + row(layer) * channels_ + channel) = best & 0xffff;
    }
  }

  /// For one vector of outputs, in their counts.
  struct Rectifier {
    Floats scale;
    Floats bias;
    Floats of_skip;
    Floats highest;
  };

  FAFNIR_VNNI Rectifier rectifier(int layer, int output) const {
    Floats bias = floats(tower_.biases + layer * channels_ + output);
    for (int fact = 0; fact < tower_.fact_count && (layer == 0 || tower_.pools[layer]); ++fact) {
      bias += facts(layer)[fact] * floats(context(layer, fact) + output);
    }
    const Floats unit = step(layer + 1, output);
    const Floats of_skip = layer > 0 && layer % 2 == 0 ? step(layer - 1, output) : Floats{};
    return {floats(tower_.scales + layer * channels_ + output) / unit, bias / unit, of_skip / unit,
            Floats{}};
  }

  FAFNIR_VNNI void convolve(int layer, int output) const {
    Rectifier halves[] = {rectifier(layer, output), rectifier(layer, output + lanes)};
    const std::uint8_t* const skip = counts(std::max(layer - 1, 0)) + frame_.at(0, output);
    std::uint8_t* const to = counts(layer + 1) + frame_.at(0, output);
    const auto put = [=](Rectifier& half, int at, Ints sums) FAFNIR_VNNI {
      const Floats bypass = half.bias + half.of_skip * floats(counts_at(skip + at));
      const Floats value = greater(floats(sums) * half.scale + bypass, Floats{});
      half.highest = greater(half.highest, value);
      put_counts(value, to + at);
    };
    multiply(frame_, counts(layer), channels_,
             tower_.weights + layer * kernel_size() + output * taps * channels_,
             [&](int cell, Ints low, Ints high) FAFNIR_VNNI {
               put(halves[0], cell * panel, low);
               put(halves[1], cell * panel + lanes, high);
             });
    float* highest = tower_.highest + (thread_ * (tower_.layers + 1) + layer + 1) * channels_;
    for (const int i : {0, 1}) {
      Floats& most = floats(highest + output + i * lanes);
      most = greater(most, halves[i].highest * step(layer + 1, output + i * lanes));
    }
  }

  FAFNIR_VNNI void unpool(int layer, const float* of_summary, float* gradient) const {
    for (int channel = 0; channel < channels_; channel += lanes) {
      const Floats share = floats(of_summary + channel) / static_cast<float>(frame_.points);
      float* const to = gradient + frame_.at(0, channel);
      for (int cell = 0; cell < frame_.cells; ++cell) floats(to + cell * panel) += share;
    }
    const std::int32_t* peaks = tower_.peaks + row(layer) * channels_;
    for (int i = 0; i < channels_; ++i)
      gradient[frame_.at(peaks[i], i)] += of_summary[channels_ + i];
  }

  FAFNIR_VNNI void pass_to_pool(int layer) {
    for (int fact = 0; fact < 2 * channels_; ++fact) {
      Floats sums{};
      for (int i = 0; i < channels_; i += lanes) {
        sums += floats(context(layer, fact) + i) * floats(of_biases(layer) + i);
      }
      of_facts_[fact] = 0;
      for (int i = 0; i < lanes; ++i) of_facts_[fact] += sums[i];
    }
    unpool(layer, of_facts_.data(), gradients_[0].data());
  }

  /// Clears it where the layer did not fire, as in blank cells, and gives its greatest size.
  FAFNIR_VNNI float rectify_gradient(int layer) {
    Floats most{};
    for (int channel = 0; channel < channels_; channel += lanes) {
      const std::uint8_t* const fired = counts(layer + 1) + frame_.at(0, channel);
      float* const gradient = &gradients_[layer % 2][frame_.at(0, channel)];
      for (int i = 0, end = frame_.cells * panel; i < end; i += panel) {
        const Floats error = counts_at(fired + i) > 0 ? floats(gradient + i) : Floats{};
        floats(gradient + i) = error;
        most = greater(most, greater(error, -error));
      }
    }
    return greatest(most);
  }

  /// It rounds at random, or the many small errors would be lost beside a few large ones. The
  /// biases' gradient is of the rounded errors too, since the optimiser subtracts it from the
  /// kernels'. Gives what one count stands for.
  FAFNIR_VNNI float round_errors(int layer, float most) {
    constexpr std::uint32_t golden_ratio = 0x9E3779B9;
    const float step = std::max(most, 1e-30F) / 126;
    const float factor = (1 << 16) / step;
    const Bits seeds = Bits{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} +
                       std::bit_cast<std::uint32_t>(most);
    Bits noise = seeds * 0x2545F491;
    for (int channel = 0; channel < channels_; channel += lanes) {
      const float* const from = &gradients_[layer % 2][frame_.at(0, channel)];
      std::uint8_t* const to = &errors_[frame_.at(0, channel)];
      Ints sum{};
      for (int i = 0, end = frame_.cells * panel; i < end; i += panel, noise += golden_ratio) {
        const Ints fine = __builtin_convertvector(floats(from + i) * factor, Ints);
        const Ints count = (fine + Ints(noise >> 16)) >> 16;
        sum += count;
        _mm_storeu_si128(reinterpret_cast<__m128i*>(to + i),
                         _mm512_maskz_cvtepi32_epi8(all, __m512i(count + 128)));
      }
      floats(of_biases(layer) + channel) = floats(sum) * step;
    }
    return step;
  }

  FAFNIR_VNNI void add_kernel_gradient(int layer, float step) {
    float* const share = tower_.of_kernels + (thread_ * tower_.layers + layer) * kernel_size();
    for (int input = 0; input < channels_; input += panel) {
      for (int output = 0; output < channels_; output += panel) {
        kernel_gradient_.add(counts(layer) + frame_.at(0, input), &errors_[frame_.at(0, output)],
                             step, share + input * channels_ + output, channels_);
      }
    }
  }

  /// The trunk keeps the gradient that it has, which is the skip connection's.
  FAFNIR_VNNI void convolve_back(int layer, int input, float step) {
    const std::ptrdiff_t at = layer * channels_ + input;
    const auto* sums = reinterpret_cast<const Ints*>(tower_.back_sums + at);
    const Ints offsets[] = {128 * sums[0], 128 * sums[1]};
    const Floats scales[] = {step * floats(tower_.back_scales + at),
                             step * floats(tower_.back_scales + at + lanes)};
    float* const gradient = &gradients_[1 - layer % 2][frame_.at(0, input)];
    const auto kept = static_cast<float>(layer % 2);
    multiply(frame_, errors_.data(), channels_,
             tower_.back_weights + layer * kernel_size() + input * taps * channels_,
             [=](int cell, Ints low, Ints high) FAFNIR_VNNI {
               Floats* const to = &floats(gradient + cell * panel);
               to[0] = kept * to[0] + floats(low - offsets[0]) * scales[0];
               to[1] = kept * to[1] + floats(high - offsets[1]) * scales[1];
             });
  }

  const Tower& tower_;
  const Frame frame_;
  const int channels_;
  const int thread_;
  std::ptrdiff_t board_ = 0;
  /// The trunk's, and that of the layers that leave it.
  std::array<AlignedVector<float>, 2> gradients_{AlignedVector<float>(frame_.size(channels_)),
                                                 AlignedVector<float>(frame_.size(channels_))};
  AlignedVector<std::uint8_t> errors_ = AlignedVector<std::uint8_t>(frame_.size(channels_), 128);
  std::vector<float> of_facts_ = std::vector<float>(2 * channels_);
  KernelGradient kernel_gradient_{frame_};
};

/// The counts are scaled to the board's greatest activation. Gives what one stands for.
FAFNIR_VNNI float activate(const Frame& frame, int inputs, const Step step, std::ptrdiff_t board,
                           std::uint8_t* counts) {
  const auto activation = [&](int point, int i) FAFNIR_VNNI {
    const std::ptrdiff_t at = board * frame.points + point;
    const Floats x = floats(step.input + at * inputs + i);
    return greater(x * floats(step.gains + i) + floats(step.biases + i), Floats{}) * step.mask[at];
  };
  Floats most{};
  for (int point = 0; point < frame.points; ++point) {
    for (int i = 0; i < inputs; i += lanes) most = greater(most, activation(point, i));
  }
  const float factor = most_count / std::max(greatest(most), 1e-30F);
  const std::ptrdiff_t panel_size = frame.size(panel);
  for (int point = 0; point < frame.points; ++point) {
    std::uint8_t* to = counts + frame.at(frame.cell_of(point), 0);
    for (int i = 0; i < inputs; i += panel, to += panel_size) {
      put_counts(activation(point, i) * factor, to);
      put_counts(activation(point, i + lanes) * factor, to + lanes);
    }
  }
  return 1 / factor;
}

FAFNIR_VNNI void convolve(const Shape shape, const Step step, int thread) {
  const Frame frame(shape);
  AlignedVector<std::uint8_t> counts(frame.size(shape.inputs));
  for (std::ptrdiff_t board = thread; board < shape.boards; board += shape.threads) {
    const float unit = activate(frame, shape.inputs, step, board, counts.data());
    for (int first = 0; first < shape.outputs; first += panel) {
      const Floats scales[] = {unit * floats(step.scales + first),
                               unit * floats(step.scales + first + lanes)};
      float* const to = step.output + board * frame.points * shape.outputs + first;
      multiply(frame, counts.data(), shape.inputs, step.weights + first * taps * shape.inputs,
               [&](int cell, Ints low, Ints high) FAFNIR_VNNI {
                 Floats* const sums = &floats(to + frame.point_of[cell] * shape.outputs);
                 sums[0] += floats(low) * scales[0];
                 sums[1] += floats(high) * scales[1];
               });
    }
  }
}

void run_tower(const Shape& shape, const Tower& tower, void (Pass::*direction)(int)) {
  on_threads(shape.threads, [&](int thread) {
    Pass pass(shape, tower, thread);
    for (int board = thread; board < shape.boards; board += shape.threads) (pass.*direction)(board);
  });
}

}  // namespace

extern "C" {

bool vnni_is_usable() { return __builtin_cpu_supports("avx512vnni"); }

int vnni_span(const Shape& shape) { return Frame(shape).span; }

void vnni_forward(const Shape& shape, const Tower& tower) {
  run_tower(shape, tower, &Pass::forward);
}

void vnni_backward(const Shape& shape, const Tower& tower) {
  run_tower(shape, tower, &Pass::backward);
}

void vnni_convolve(const Shape& shape, const Step& step) {
  on_threads(shape.threads, [&](int thread) { convolve(shape, step, thread); });
}
}

}  // namespace fafnir::vnni

#endif
