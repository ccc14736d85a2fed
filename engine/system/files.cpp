#include "engine/system/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "engine/system/system.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"

namespace fafnir::system {
namespace {

[[noreturn]] void fail(std::string_view verb, const std::string& path, std::string_view cause,
                       Refusal::Kind kind = Refusal::Kind::other) {
  throw Refusal(kind, fmt::format("cannot {} {}: {}", verb, quote(path), cause));
}

/// Unlike a wrong path, a full or broken disk is no fault of the user's.
[[noreturn]] void fail(std::string_view verb, const std::string& path, int error) {
  const bool is_the_disk = error == ENOSPC || error == EDQUOT || error == EFBIG || error == EIO;
  fail(verb, path, std::generic_category().message(error),
       is_the_disk ? Refusal::Kind::disk_failure : Refusal::Kind::other);
}

}  // namespace

std::string read_file(const std::string& path, std::size_t largest) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  struct stat status {};
  if (!file.is_open() || fstat(file.number(), &status) != 0) fail("read", path, errno);
  if (!S_ISREG(status.st_mode)) fail("read", path, "it is not a regular file");
  std::string contents;
  for (ssize_t got = 1; got != 0;) {
    if (std::max<std::size_t>(status.st_size, contents.size()) > largest) {
      fail("read", path, fmt::format("it is larger than {} MB", largest >> 20));
    }
    got = read_some(file.number(), contents);
    if (got < 0 && !should_retry()) fail("read", path, errno);
  }
  return contents;
}

void replace_file(const std::string& path, std::string_view contents) {
  // Through a symbolic link, it is the target that is replaced.
  std::error_code error;
  const std::string target = std::filesystem::weakly_canonical(path, error).string();
  if (error) fail("write", path, error.value());
  struct stat old {};
  const bool is_there = stat(target.c_str(), &old) == 0;
  if (is_there && !S_ISREG(old.st_mode)) fail("write", path, "it is not a regular file");
  if (is_there && access(target.c_str(), W_OK) != 0) fail("write", path, errno);

  const std::string temporary = std::filesystem::path(target).replace_filename(
      fmt::format(".fafnir-{}-{}.tmp", getpid(), steady_seconds()));
  const Descriptor file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file.is_open()) fail("write", path, errno);
  if (is_there) fchmod(file.number(), old.st_mode & 0777);
  if (!write_all(file.number(), contents) || fsync(file.number()) != 0 ||
      std::rename(temporary.c_str(), target.c_str()) != 0) {
    const int error_number = errno;
    unlink(temporary.c_str());
    fail("write", path, error_number);
  }
}

void remove_file(const std::string& path) {
  if (unlink(path.c_str()) != 0 && errno != ENOENT) fail("remove", path, errno);
}

std::vector<std::string> list_folder(const std::string& path) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(path, ignored)) {
    names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

std::string absolute_path(const std::string& path) { return std::filesystem::absolute(path); }

void make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) fail("make", path, error.value());
}

Journal::Journal(const std::string& path)
    : path_(path), file_(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  if (!file_.is_open()) fail("write", path, errno);
  // Some network file systems have no locks, which is no reason to refuse them.
  if (flock(file_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    fail("write", path, "another process is writing it");
  }
}

void Journal::cut_to(std::size_t bytes) {
  if (ftruncate(file_.number(), static_cast<off_t>(bytes)) != 0) fail("write", path_, errno);
}

void Journal::append(std::string_view text) {
  const off_t before = lseek(file_.number(), 0, SEEK_END);
  if (write_all(file_.number(), text) && fsync(file_.number()) == 0) return;
  const int error_number = errno;
  cut_to(before);
  fail("write", path_, error_number);
}

}  // namespace fafnir::system
