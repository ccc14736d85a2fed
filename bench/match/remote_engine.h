#pragma once

#include <set>
#include <stdexcept>
#include <string>

#include "engine/system/subprocess.h"

namespace fafnir::gtp {

/// Another program gave no answer, or not a good one.
class RemoteFault : public std::runtime_error {
 public:
  enum class Kind { crash, hang, error };

  RemoteFault(Kind kind, const std::string& cause) : std::runtime_error(cause), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

/// The controller's side of GTP. After a RemoteFault the engine is in no known state.
class RemoteEngine {
 public:
  /// `timeout` is the time allowed for a reply, in seconds.
  RemoteEngine(const std::string& shell_command, double timeout);

  bool knows(const std::string& command) const { return commands_.contains(command); }
  /// The text of a successful reply.
  std::string ask(const std::string& line) { return ask(line, timeout_); }
  std::string ask(const std::string& line, double seconds);

 private:
  std::string receive(const std::string& line, double seconds);

  system::Subprocess child_;
  double timeout_;
  std::string unread_;
  std::set<std::string> commands_;
};

}  // namespace fafnir::gtp
