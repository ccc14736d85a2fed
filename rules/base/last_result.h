#pragma once

#include <mutex>
#include <optional>
#include <utility>

namespace fafnir {

/// Remembers the last answer of a slow calculation, for all threads. Clients set the same game up
/// again and again: GoGui does so several times a move.
template <class Key, class Value>
class LastResult {
 public:
  template <class Calculate>
  Value get(const Key& key, Calculate calculate) {
    std::unique_lock lock(mutex_);
    if (last_ && last_->first == key) return last_->second;
    lock.unlock();
    const Value value = calculate();
    lock.lock();
    last_.emplace(key, value);
    return value;
  }

 private:
  std::mutex mutex_;
  std::optional<std::pair<Key, Value>> last_;
};

}  // namespace fafnir
