#include "search/search.h"

#include <algorithm>
#include <utility>

#include "search/tuning.h"
#include "search/worker.h"

namespace fafnir {
namespace {

/// Small batches while the tree is young, when every result changes its course.
std::int64_t batch_of_playouts(std::int64_t visits) {
  constexpr std::int64_t smallest = 16;
  return std::clamp<std::int64_t>(visits / 32 / smallest * smallest, smallest, playout_batch);
}

/// Few enough for a prompt stop on a slow processor, until playouts need more to fill the lanes.
std::int64_t batch_of_evaluations(std::int64_t evaluations, const Layout& layout) {
  constexpr std::int64_t smallest = 2;
  constexpr std::int64_t largest = 24;
  if (tuning_for(layout).playouts_per_opinion == 0) return smallest;
  return std::clamp(evaluations / 4, smallest, largest);
}

bool can_share_tree(const Question& a, const Question& b) {
  return a.goal == b.goal && a.layout == b.layout && a.deep_bans.empty() && b.deep_bans.empty();
}

}  // namespace

void Search::set_evaluator(const Evaluator& evaluator) {
  if (evaluator == options_.evaluator) return;
  stop();
  options_.evaluator = evaluator;
  question_.reset();
}

void Search::forget() {
  stop();
  question_.reset();
  tree_.reset();
}

void Search::set_tree_bytes(std::size_t bytes) {
  if (std::exchange(options_.tree_bytes, bytes) != bytes) forget();
}

void Search::start(const Question& question) {
  stop();
  if (!tree_) tree_.emplace(options_.tree_bytes);
  if (question_ && can_share_tree(*question_, question)) {
    tree_->keep_subtree(question.position);
  } else {
    tree_->clear();
  }
  question_ = question;
  survey_ = {};
  prepare_root();

  stopping_ = false;
  reused_visits_ = tree_->root().visits();
  claimed_ = finished_ = 0;
  const int threads = std::min(options_.threads, question.most_threads);
  working_ = threads;
  for (int i = 0; i < threads; ++i) {
    threads_.emplace_back(&Search::work, this, random_.next());
  }
}

bool Search::wait(std::chrono::duration<double> longest) {
  std::unique_lock lock(mutex_);
  return worker_ended_.wait_for(lock, longest, [this] { return working_ == 0; });
}

void Search::stop() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  for (std::thread& thread : threads_) thread.join();
  threads_.clear();
}

Report Search::report() {
  Report report;
  report.mover = question_->position.to_move();
  report.candidates = rank_candidates(*tree_, *question_);
  report.tree_bytes = tree_->bytes_used();
  const std::lock_guard lock(mutex_);
  report.playouts = finished_;
  report.survey = survey_;
  return report;
}

Report Search::run(const Question& question) {
  start(question);
  while (!wait(std::chrono::hours(1))) continue;
  stop();
  return report();
}

std::optional<Inference> Search::inference() const {
  if (!options_.evaluator.uses_network) return std::nullopt;
  return Inference(options_.network(), options_.kernels->network);
}

void Search::prepare_root() {
  std::optional<Inference> network = inference();
  if (!network) return expander().prepare_root();
  const Position& position = question_->position;
  const Opinion& opinion =
      network->evaluate(Features(position, question_->goal), random_.below(Inference::symmetries));
  survey_.add(position.layout().open, position.to_move(), opinion.ownership);
  expander().prepare_root(&opinion);
}

void Search::work(std::uint64_t seed) {
  std::optional<Inference> network = inference();
  Worker worker(expander(), seed, network ? &*network : nullptr,
                tuning_for(*question_->layout).playouts_per_opinion);
  std::unique_lock lock(mutex_);
  for (int descents = claim_batch(); descents > 0; descents = claim_batch()) {
    lock.unlock();
    const bool searched = worker.run_batch(descents);
    lock.lock();
    if (!searched) break;
    finished_ += descents;
    worker.add_samples_to(survey_);
  }
  --working_;
  worker_ended_.notify_all();
}

/// Even a search that is stopped at once runs one, so that there is something to report.
int Search::claim_batch() {
  if (stopping_ && claimed_ > 0) return 0;
  const std::int64_t full = options_.evaluator.uses_network
                                ? batch_of_evaluations(claimed_, *question_->layout)
                                : batch_of_playouts(reused_visits_ + claimed_);
  const std::int64_t batch = std::min(full, question_->playouts - claimed_);
  claimed_ += batch;
  return static_cast<int>(batch);
}

}  // namespace fafnir
