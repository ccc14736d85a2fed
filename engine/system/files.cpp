#include "engine/system/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "engine/system/system.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"

namespace fafnir::system {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void fail(std::string_view verb, const Path& path, std::string_view cause,
                       Refusal::Kind kind = Refusal::Kind::other) {
  throw Refusal(kind, fmt::format("cannot {} {}: {}", verb, quote(path.string()), cause));
}

/// Unlike a wrong path, a full or broken disk is no fault of the user's.
[[noreturn]] void fail(std::string_view verb, const Path& path, std::error_code error) {
  bool is_the_disk = error == std::errc::no_space_on_device || error == std::errc::file_too_large ||
                     error == std::errc::io_error;
#ifdef EDQUOT
  is_the_disk = is_the_disk || error.value() == EDQUOT;
#endif
  fail(verb, path, error.message(),
       is_the_disk ? Refusal::Kind::disk_failure : Refusal::Kind::other);
}

}  // namespace

std::string read_file(const Path& path, std::size_t largest) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) fail("read", path, error);
  if (!fs::is_regular_file(status)) fail("read", path, "it is not a regular file");
  const Descriptor file(path, Descriptor::Use::reading);
  if (!file.is_open()) fail("read", path, last_error());
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) fail("read", path, error);
  std::string contents;
  for (std::ptrdiff_t got = 1; got != 0;) {
    if (std::max<std::uintmax_t>(size, contents.size()) > largest) {
      fail("read", path, fmt::format("it is larger than {} MB", largest >> 20));
    }
    got = read_some(file.number(), contents);
    if (got < 0 && !should_retry()) fail("read", path, last_error());
  }
  return contents;
}

void replace_file(const Path& path, std::string_view contents) {
  // Through a symbolic link, it is the target that is replaced.
  std::error_code error;
  const Path target = fs::weakly_canonical(path, error);
  if (error) fail("write", path, error);
  std::error_code ignored;
  const fs::file_status old = fs::status(target, ignored);
  if (fs::exists(old) && !fs::is_regular_file(old)) fail("write", path, "it is not a regular file");
  if (fs::exists(old) && access(target.string().c_str(), W_OK) != 0)
    fail("write", path, last_error());

  const Path temporary =
      Path(target).replace_filename(fmt::format(".fafnir-{}-{}.tmp", getpid(), steady_seconds()));
  Descriptor file(temporary, Descriptor::Use::creating);
  if (!file.is_open()) fail("write", path, last_error());
  if (fs::exists(old)) fs::permissions(temporary, old.permissions() & fs::perms::all, ignored);
  if (!write_all(file.number(), contents) || !file.flush_to_disk()) error = last_error();
  // Windows moves no file that is open.
  file.reset();
  if (!error) fs::rename(temporary, target, error);
  if (!error) return;
  fs::remove(temporary, ignored);
  fail("write", path, error);
}

void remove_file(const Path& path) {
  std::error_code error;
  if (!fs::remove(path, error) && error) fail("remove", path, error);
}

std::vector<std::string> list_folder(const Path& path) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(path, ignored)) {
    names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

bool exists(const Path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

std::string absolute_path(const Path& path) { return fs::absolute(path).make_preferred().string(); }

void make_folder(const Path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) fail("make", path, error);
}

Journal::Journal(const Path& path) : path_(path), file_(path, Descriptor::Use::appending) {
  if (file_.is_open()) return;
  if (errno == EWOULDBLOCK) fail("write", path, "another process is writing it");
  fail("write", path, last_error());
}

void Journal::cut_to(std::size_t bytes) {
  if (!file_.cut_to(bytes)) fail("write", path_, last_error());
}

void Journal::append(std::string_view text) {
  const off_t before = lseek(file_.number(), 0, SEEK_END);
  if (write_all(file_.number(), text) && file_.flush_to_disk()) return;
  const std::error_code error = last_error();
  cut_to(before);
  fail("write", path_, error);
}

}  // namespace fafnir::system
