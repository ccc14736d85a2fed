#include "engine/system/windows/inbox.h"

#include <algorithm>
#include <array>
#include <thread>
#include <utility>

namespace fafnir::system {

std::shared_ptr<Inbox> Inbox::open(Handle pipe) {
  auto inbox = std::make_shared<Inbox>();
  std::thread([inbox, owned = std::move(pipe)] { inbox->fill(owned.get()); }).detach();
  return inbox;
}

bool Inbox::take(std::string& buffer, double seconds) {
  constexpr double longest_wait = 3600;
  std::unique_lock lock(mutex_);
  const auto has_news = [this] { return has_ended_ || !text_.empty(); };
  if (seconds > 0) {
    changed_.wait_for(lock, std::chrono::duration<double>(std::min(seconds, longest_wait)),
                      has_news);
  }
  if (text_.empty()) return !has_ended_;
  buffer += std::exchange(text_, {});
  changed_.notify_all();
  return true;
}

void Inbox::abandon() {
  const std::lock_guard lock(mutex_);
  has_ended_ = true;
  changed_.notify_all();
}

/// It holds one chunk, so that the rest waits in the pipe.
void Inbox::fill(HANDLE pipe) {
  std::array<char, 1 << 16> chunk;
  DWORD got = 0;
  // A pipe passes on a write of nothing, but under Wine one that has ended gives nothing for ever.
  constexpr int most_empty_reads = 100;
  for (int empty_reads = 0;
       empty_reads<most_empty_reads; empty_reads = got> 0 ? 0 : empty_reads + 1) {
    if (!ReadFile(pipe, chunk.data(), chunk.size(), &got, nullptr)) break;
    if (got == 0 && GetFileType(pipe) != FILE_TYPE_PIPE) break;
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return has_ended_ || text_.empty(); });
    if (has_ended_) return;
    text_.assign(chunk.data(), got);
    changed_.notify_all();
  }
  abandon();
}

}  // namespace fafnir::system
