#pragma once

#include "search/playout/playout_batch.h"
#include "search/question.h"
#include "search/tuning.h"

namespace fafnir {

/// Values leaves by playouts, a batch at a time. With the tactical policy it selects by RAVE and
/// hand-written priors. With the uniform one it is the textbook baseline: UCB1, and no knowledge.
class PlayoutEvaluator final : public Evaluator {
 public:
  /// The references must outlive it.
  PlayoutEvaluator(const Question& question, const Kernels& kernels, Random& random,
                   PlayoutPolicy policy);

  static RaveView rave_of(Node& node) {
    return {node.evaluator_array(0), node.evaluator_array(1), node.evaluator_array(2)};
  }

  int select(Node& node) const override;
  float visits_to_expand() const override { return tuning_.visits_to_expand; }
  ReadingEffort reading_effort() const override { return {256, 0.5F, 1}; }
  Expansion expand(Tree& tree, const Position& position, const Bitboard& points,
                   bool is_root) override;
  void adopt_root(Node& root) override { set_pass_prior(root); }

  void evaluate(Path& path, const Position& leaf, std::optional<Outcome> value) override;
  void back_up(const Path& path, const Outcome& outcome) const override;
  void back_up_treasure(const Path& path, const Position& position, Color winner) override;

  int batch_size(std::int64_t reused_visits, std::int64_t new_visits) const override;
  void finish_batch() override;
  void add_ownership(OwnerMap& owner_map) const override;

  float prior(Node& node, int edge) const override;
  float tie_break(Node& node, int edge) const override { return rave_of(node).bias[edge]; }
  std::optional<float> lower_bound(Node& /*root*/, int /*edge*/) const override { return {}; }

 private:
  bool is_baseline() const { return policy_ == PlayoutPolicy::uniform; }
  void set_pass_prior(Node& node) const;
  void blame_unplayed(const Position& start, Color winner, ByColor<Bitboard>& played_first);
  void back_up_with_rave(const Path& path, const Outcome& outcome,
                         ByColor<Bitboard> played_first) const;

  const Question& question_;
  const Kernels& kernels_;
  Random& random_;
  PlayoutPolicy policy_;
  const Tuning& tuning_;
  PlayoutBatch batch_;
  /// The first playouts of the last batch, with their final boards.
  std::vector<Playout> samples_;
};

}  // namespace fafnir
