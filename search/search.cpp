#include "search/search.h"

#include <algorithm>

#include "search/worker.h"

namespace fafnir {
namespace {

bool can_share_tree(const Question& a, const Question& b) {
  return a.goal == b.goal && a.layout == b.layout && a.deep_bans.empty() && b.deep_bans.empty();
}

}  // namespace

void Search::start(const Question& question) {
  stop();
  if (!tree_) tree_.emplace(options_.tree_bytes);
  if (question_ && can_share_tree(*question_, question)) {
    tree_->keep_subtree(question.position);
  } else {
    tree_->clear();
  }
  question_ = question;
  expander().prepare_root();

  stopping_ = false;
  reused_visits_ = tree_->root().visits();
  claimed_ = finished_ = 0;
  survey_ = {};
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

void Search::work(std::uint64_t seed) {
  Worker worker(expander(), seed);
  std::unique_lock lock(mutex_);
  for (int descents = claim_batch(); descents > 0; descents = claim_batch()) {
    lock.unlock();
    const bool searched = worker.run_batch(descents);
    lock.lock();
    if (!searched) break;
    finished_ += descents;
    for (const Playout& playout : worker.samples()) survey_.add(playout);
  }
  --working_;
  worker_ended_.notify_all();
}

/// Small batches while the tree is young, when every result changes its course. Even a search
/// that is stopped at once runs one, so that there is something to report.
int Search::claim_batch() {
  constexpr std::int64_t smallest = 16;
  if (stopping_ && claimed_ > 0) return 0;
  const std::int64_t wanted = (reused_visits_ + claimed_) / 32 / smallest * smallest;
  const std::int64_t batch = std::min(std::clamp<std::int64_t>(wanted, smallest, playout_batch),
                                      question_->playouts - claimed_);
  claimed_ += batch;
  return static_cast<int>(batch);
}

}  // namespace fafnir
