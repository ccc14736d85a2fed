#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace fafnir {

struct OptionHelp {
  std::string name;
  /// Empty for a switch.
  std::string value_name;
  std::string text;
};

/// A subcommand's arguments, with those of its config file. What is wrong throws a Refusal.
class CommandLine {
 public:
  /// `own_options` are taken besides the engine's.
  CommandLine(const std::vector<std::string>& arguments,
              const std::vector<OptionHelp>& own_options);

  /// The arguments that belong to no option.
  const std::vector<std::string>& words() const { return words_; }
  /// The options by name. A switch that is on has an empty value.
  const std::map<std::string, std::string>& values() const { return values_; }
  bool has(const std::string& name) const { return values_.contains(name); }
  std::optional<std::string> value(const std::string& name) const;
  const std::string& help() const { return help_; }

 private:
  std::vector<std::string> words_;
  std::map<std::string, std::string> values_;
  std::string help_;
};

}  // namespace fafnir
