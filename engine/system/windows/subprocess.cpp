#include "engine/system/subprocess.h"

#include <system_error>

#include "engine/system/path.h"
#include "engine/system/windows/inbox.h"

// It needs windows.h first.
#include <shellapi.h>

namespace fafnir::system {
namespace {

void require(bool succeeded, const char* what) {
  if (!succeeded)
    throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), what);
}

std::wstring wide(const std::string& text) { return Path(text).wstring(); }

/// Roomy enough for any command, so that a write never waits.
void open_pipe(Handle& reading, Handle& writing) {
  constexpr DWORD room = 1 << 20;
  HANDLE from = nullptr;
  HANDLE to = nullptr;
  require(CreatePipe(&from, &to, nullptr, room), "pipe");
  reading.reset(from);
  writing.reset(to);
}

/// Its processes end when its handle closes, as it does however we end.
Handle new_job() {
  Handle job(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  require(job && SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                         sizeof limits),
          "job");
  return job;
}

void start_shell(const std::string& command, HANDLE input, HANDLE output, HANDLE job) {
  const Handle nowhere(
      CreateFileW(L"NUL", GENERIC_WRITE, FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr));
  STARTUPINFOW streams{};
  streams.cb = sizeof streams;
  streams.dwFlags = STARTF_USESTDHANDLES;
  streams.hStdInput = input;
  streams.hStdOutput = output;
  streams.hStdError = nowhere.get();
  for (HANDLE stream : {input, output, nowhere.get()}) {
    SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
  std::wstring line = wide("cmd.exe /d /s /c \"" + command + '"');
  PROCESS_INFORMATION started{};
  require(CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                         CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP, nullptr, nullptr, &streams,
                         &started),
          "cannot start a shell");
  const Handle process(started.hProcess);
  const Handle thread(started.hThread);
  AssignProcessToJobObject(job, process.get());
  ResumeThread(thread.get());
}

}  // namespace

/// The jobs see to it.
void take_children_along() {}

bool open_in_browser(const std::string& url) {
  constexpr std::intptr_t last_error_code = 32;
  const auto result =
      ShellExecuteW(nullptr, L"open", wide(url).c_str(), nullptr, nullptr, SW_SHOWNORMAL);
  return reinterpret_cast<std::intptr_t>(result) > last_error_code;
}

struct Subprocess::Child {
  Handle job = new_job();
  Handle input;
  std::shared_ptr<Inbox> output;
};

Subprocess::Subprocess(const std::string& command) : child_(std::make_unique<Child>()) {
  // Another thread's child would inherit this one's ends of the pipes.
  static std::mutex spawning;
  const std::lock_guard lock(spawning);
  Handle its_input;
  Handle its_output;
  Handle output;
  open_pipe(its_input, child_->input);
  open_pipe(output, its_output);
  start_shell(command, its_input.get(), its_output.get(), child_->job.get());
  child_->output = Inbox::open(std::move(output));
}

Subprocess::~Subprocess() {
  child_->input.reset();
  await_end();
  child_->output->abandon();
  TerminateJobObject(child_->job.get(), 1);
}

bool Subprocess::write(std::string_view text) {
  DWORD written = 0;
  return WriteFile(child_->input.get(), text.data(), static_cast<DWORD>(text.size()), &written,
                   nullptr) &&
         written == text.size();
}

Subprocess::Heard Subprocess::read(std::string& buffer, double seconds) {
  const std::size_t before = buffer.size();
  if (!child_->output->take(buffer, seconds)) return Heard::end;
  return buffer.size() > before ? Heard::something : Heard::nothing;
}

}  // namespace fafnir::system
