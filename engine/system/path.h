#pragma once

#include <filesystem>
#include <string>

namespace fafnir::system {

/// A path that takes its text as UTF-8 on every system. MinGW's takes it as Latin-1.
class Path : public std::filesystem::path {
 public:
  Path() = default;
  Path(std::filesystem::path other) : path(std::move(other)) {}
  Path(const std::string& text) : path(std::u8string(text.begin(), text.end())) {}
  Path(const char* text) : Path(std::string(text)) {}

  Path operator/(const std::string& name) const { return Path(*this) /= plain(name); }
  Path operator/(const char* name) const { return *this / std::string(name); }

 private:
  static std::filesystem::path plain(const Path& path) { return path; }
};

}  // namespace fafnir::system
