#pragma once

#include <stdexcept>
#include <string>

namespace fafnir {

/// Input that was not accepted. `what()` names the cause in a player's words. Whoever throws
/// one has changed nothing.
class Refusal : public std::runtime_error {
 public:
  /// Lets a protocol give its own fixed text for the kinds of refusal that have one.
  enum class Kind {
    other,
    syntax,
    illegal_move,
    unacceptable_size,
    cannot_undo,
    board_not_empty,
    stone_count,
    vertex_list,
    cannot_load,
    disk_failure,
  };

  explicit Refusal(const std::string& cause) : Refusal(Kind::other, cause) {}
  Refusal(Kind kind, const std::string& cause) : std::runtime_error(cause), kind_(kind) {}

  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

/// Runs `action`, and gives any refusal from it the kind `kind`.
template <class Action>
auto refusing_as(Refusal::Kind kind, Action action) {
  try {
    return action();
  } catch (const Refusal& refusal) {
    throw Refusal(kind, refusal.what());
  }
}

}  // namespace fafnir
