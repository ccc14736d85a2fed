#pragma once

#include <poll.h>

namespace fafnir::system {

inline constexpr int forever = -1;

inline bool is_ready(int descriptor, short event, int milliseconds) {
  pollfd request{descriptor, event, 0};
  return poll(&request, 1, milliseconds) > 0;
}

}  // namespace fafnir::system
