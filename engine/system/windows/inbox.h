#pragma once

#include <condition_variable>
#include <mutex>
#include <string>

#include "engine/system/windows/handle.h"

namespace fafnir::system {

/// Windows cannot wait on a pipe with a time limit, so a thread reads it.
class Inbox {
 public:
  /// The thread keeps the inbox alive until the pipe ends.
  static std::shared_ptr<Inbox> open(Handle pipe);

  /// Appends what has arrived, waiting at most so long for it. False at the end of input.
  bool take(std::string& buffer, double seconds);
  /// Nobody will take anything more.
  void abandon();

 private:
  void fill(HANDLE pipe);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::string text_;
  bool has_ended_ = false;
};

}  // namespace fafnir::system
