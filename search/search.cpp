#include "search/search.h"

#include <algorithm>
#include <utility>

#include "search/network/network_evaluator.h"
#include "search/playout/playout_evaluator.h"
#include "search/tree/root.h"
#include "search/tree/worker.h"

namespace fafnir {
namespace {

bool can_share_tree(const Question& a, const Question& b) {
  return a.utility == b.utility && a.layout == b.layout && a.deep_bans.empty() &&
         b.deep_bans.empty();
}

}  // namespace

void Search::set_evaluator(EvaluatorKind evaluator) {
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
  owner_map_ = {};
  root_evaluator_ = make_evaluator(random_);
  prepare_root(*tree_, *question_, *root_evaluator_);
  root_evaluator_->add_ownership(owner_map_);

  stopping_ = false;
  may_reclaim_ = true;
  reused_visits_ = tree_->root().visits();
  claimed_ = finished_ = 0;
  const int threads = std::min(options_.threads, question.most_threads);
  working_ = std::max(1, threads);
  for (int i = 0; i < threads; ++i) {
    threads_.emplace_back(&Search::work, this, random_.next(), Deadline::max());
  }
}

bool Search::wait(std::chrono::duration<double> longest) {
  if (options_.threads == 0) {
    const auto time = std::chrono::duration_cast<Deadline::duration>(longest);
    if (working_ > 0) work(random_.next(), Deadline::clock::now() + time);
    return working_ == 0;
  }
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
  const std::lock_guard lock(mutex_);
  Report report;
  report.mover = question_->position.to_move();
  report.candidates = rank_candidates(*tree_, *question_, *root_evaluator_);
  report.tree_bytes = tree_->bytes_used();
  report.playouts = finished_;
  report.owner_map = owner_map_;
  return report;
}

Report Search::run(const Question& question) {
  start(question);
  while (!wait(std::chrono::hours(1))) continue;
  stop();
  return report();
}

std::unique_ptr<Evaluator> Search::make_evaluator(Random& random) {
  const Kernels& kernels = *options_.kernels;
  if (options_.evaluator == EvaluatorKind::network) {
    return std::make_unique<NetworkEvaluator>(*question_, kernels, random, options_.network(),
                                              tree_->value_bias());
  }
  const bool is_baseline = options_.evaluator == EvaluatorKind::uct;
  return std::make_unique<PlayoutEvaluator>(
      *question_, kernels, random, is_baseline ? PlayoutPolicy::uniform : PlayoutPolicy::tactical);
}

void Search::work(std::uint64_t seed, Deadline deadline) {
  Random random(seed);
  const std::unique_ptr<Evaluator> evaluator = make_evaluator(random);
  Worker worker(*tree_, *question_, *evaluator);
  std::unique_lock lock(mutex_);
  for (int descents = claim_batch(*evaluator); descents > 0; descents = claim_batch(*evaluator)) {
    make_room(lock);
    ++descending_;
    lock.unlock();
    const bool searched = worker.run_batch(descents);
    lock.lock();
    --descending_;
    batch_ended_.notify_all();
    if (!searched) break;
    finished_ += descents;
    evaluator->add_ownership(owner_map_);
    if (deadline != Deadline::max() && Deadline::clock::now() >= deadline) return;
  }
  --working_;
  worker_ended_.notify_all();
}

/// Nodes will move, so each worker that finds the tree full waits until all have left it.
void Search::make_room(std::unique_lock<std::mutex>& lock) {
  const auto needs_room = [&] { return may_reclaim_ && tree_->is_full(); };
  batch_ended_.wait(lock, [&] { return descending_ == 0 || !needs_room(); });
  if (needs_room()) tree_->reclaim();
}

/// Even a search that is stopped at once runs one, so that there is something to report.
int Search::claim_batch(const Evaluator& evaluator) {
  if (stopping_ && claimed_ > 0) return 0;
  const std::int64_t full = evaluator.batch_size(reused_visits_, claimed_);
  const std::int64_t batch = std::min(full, question_->playouts - claimed_);
  claimed_ += batch;
  return static_cast<int>(batch);
}

}  // namespace fafnir
