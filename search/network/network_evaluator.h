#pragma once

#include "rules/base/random.h"
#include "rules/variants/race.h"
#include "search/evaluator.h"
#include "search/network/eval_cache.h"

namespace fafnir {

/// Values each leaf by the network as it makes its node, and selects by PUCT. A node's utility is
/// worked out anew from its edges at every visit, so that it may be shared.
class NetworkEvaluator final : public Evaluator {
 public:
  /// The references must outlive it, as must any `cache`, which is for this thread alone.
  NetworkEvaluator(const Question& question, const Kernels& kernels, Random& random,
                   const Network& network, ValueBias& bias, EvalCache* cache = nullptr);

  /// Each edge's share of the policy.
  static float* priors_of(Node& node) { return node.evaluator_array(0); }
  /// For the position that was evaluated last.
  const NetworkOutput& last_output() const { return *last_output_; }

  int select(Node& node) const override;
  float visits_to_expand() const override { return 0; }
  ReadingEffort reading_effort() const override;
  Expansion expand(Tree& tree, const Position& position, const Bitboard& points,
                   bool is_root) override;
  void adopt_root(Node& root) override;

  void evaluate(Path& path, const Position& leaf, std::optional<Outcome> value) override;
  void back_up(const Path& path, const Outcome& outcome) const override;
  void back_up_treasure(const Path& path, const Position& position, Color winner) override;

  /// Few enough for a prompt stop on a slow processor.
  int batch_size(std::int64_t /*reused_visits*/, std::int64_t /*new_visits*/) const override {
    return 2;
  }
  void finish_batch() override {}
  void add_ownership(OwnerMap& owner_map) const override;

  float prior(Node& node, int edge) const override { return priors_of(node)[edge]; }
  float tie_break(Node& node, int edge) const override { return prior(node, edge); }
  std::optional<float> lower_bound(Node& root, int edge) const override;

 private:
  /// What a node tells the edges that lead to it.
  struct Summary {
    std::int64_t evaluations = 0;
    float utility = 0;
  };

  Outcome run_network(const Position& position);
  void set_priors(Node& node) const;
  /// The caller holds the node's lock.
  Summary revalue(Node& node) const;

  const Question& question_;
  const Kernels& kernels_;
  Random& random_;
  Inference inference_;
  ValueBias& bias_;
  EvalCache* cache_;
  const NetworkOutput* last_output_ = nullptr;
  std::optional<RaceLead> last_lead_;
  Color last_mover_ = black;
};

}  // namespace fafnir
