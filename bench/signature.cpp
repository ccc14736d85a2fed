#include "bench/signature.h"

#include <bit>

#include "bench/speed.h"

namespace fafnir::bench {
namespace {

class Digest {
 public:
  void add(std::int64_t value) { state_ = Random(state_ + value).next(); }
  std::uint32_t value() const { return static_cast<std::uint32_t>(state_); }

 private:
  std::uint64_t state_ = 0;
};

void digest_game(const Game& game, const Kernels& kernels, Digest& digest) {
  Random random(1);
  std::vector<Playout> batch;
  run_batch(batch, game.position(), PlayoutPolicy::uniform, kernels, random);
  for (const Playout& playout : batch) digest.add(playout.moves * 1000 + playout.area_margin);

  for (const EvaluatorKind evaluator : {EvaluatorKind::playouts, EvaluatorKind::network}) {
    Question question(game, black);
    question.playouts = evaluator == EvaluatorKind::network ? 16 : 512;
    for (const Candidate& candidate : Search({&kernels, evaluator}).run(question).candidates) {
      digest.add(candidate.visits * 1000 + candidate.move.point().index());
      digest.add(std::bit_cast<std::int32_t>(candidate.utility));
    }
  }
}

}  // namespace

std::uint32_t signature(const Kernels& kernels) {
  Digest digest;
  for (const Variant& variant : variants) {
    for (const int side : {9, 13, 19}) {
      GameSpec spec;
      spec.size = {side, side};
      spec.set_variant(variant.name);
      digest_game(Game(spec), kernels, digest);
    }
  }
  return digest.value();
}

}  // namespace fafnir::bench
