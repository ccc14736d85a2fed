#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace fafnir::system {

/// Makes a signal that ends us end every Subprocess too. One that hangs would never notice our
/// going.
void take_children_along();

/// Does not wait for the browser. False if there is nothing to start one with.
bool open_in_browser(const std::string& url);

/// A shell command with pipes to its stdin and stdout. Its stderr is discarded.
class Subprocess {
 public:
  enum class Heard { something, nothing, end };

  explicit Subprocess(const std::string& command);
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;
  /// Gives it a moment to end by itself, and then kills it with all that it has started.
  ~Subprocess();

  /// Never waits. False if the child does not take its input.
  bool write(std::string_view text);
  /// Appends what the child has written, waiting at most so long for it.
  Heard read(std::string& buffer, double seconds);

 private:
  struct Child;

  void await_end();

  std::unique_ptr<Child> child_;
};

}  // namespace fafnir::system
