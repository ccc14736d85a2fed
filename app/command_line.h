#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rules/base/refusal.h"

namespace fafnir {

struct OptionHelp {
  std::string name;
  /// Empty for a switch.
  std::string value_name;
  std::string text;
};

struct OptionGroup {
  std::string title;
  std::vector<OptionHelp> options;
};

/// A subcommand's arguments, with those of its config file. What is wrong throws a Refusal.
class CommandLine {
 public:
  /// `--config`, `--help` and `--version` are taken besides the options of `groups`.
  CommandLine(const std::vector<std::string>& arguments, std::vector<OptionGroup> groups);

  /// The arguments that belong to no option.
  const std::vector<std::string>& words() const { return words_; }
  /// The options by name. A switch that is on has an empty value.
  const std::map<std::string, std::string>& values() const { return values_; }
  bool has(const std::string& name) const { return values_.contains(name); }
  std::optional<std::string> value(const std::string& name) const;
  /// Runs `action` on the option's value if it was given, and names the option in any refusal.
  template <class Action>
  void with(const std::string& name, Action action) const {
    try {
      if (const auto given = value(name)) action(*given);
    } catch (const Refusal& refusal) {
      throw Refusal(origin_of(name) + ": " + refusal.what());
    }
  }
  const std::string& help() const { return help_; }
  /// Sets an option from a file other than the config file, which `place` names.
  void supply(const std::string& name, const std::string& value, const std::string& place);

 private:
  std::string origin_of(const std::string& name) const;

  std::vector<std::string> words_;
  /// The file and line of each option that came from a file.
  std::map<std::string, std::string> places_;
  std::map<std::string, std::string> values_;
  std::string help_;
};

}  // namespace fafnir
