#include "sim/base/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "sim/base/text.hpp"

namespace tickproof {
namespace fs = std::filesystem;
namespace {

bool is_still_at(int descriptor, const fs::path& path) {
  struct stat opened{};
  struct stat named{};
  return ::fstat(descriptor, &opened) == 0 && ::stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino && opened.st_dev == named.st_dev;
}

fs::path partial_of(const fs::path& destination) {
  return destination.parent_path() / ("." + destination.filename().string() + ".partial");
}

}  // namespace

void throw_file_error(std::string_view action, const fs::path& path, int error_number,
                      const Place& asked_at) {
  const std::string message = fmt::format("cannot {} {}: {}", action, path.string(),
                                          std::generic_category().message(error_number));
  for (const int users_fault :
       {ENOENT, EACCES, EPERM, EROFS, ENOTDIR, EISDIR, EEXIST, ENAMETOOLONG, ELOOP}) {
    if (error_number == users_fault) throw InputError(asked_at, message);
  }
  throw SystemError(message);
}

std::string read_file(const fs::path& path, std::size_t most_bytes, const Place& asked_at) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error == std::errc::not_supported) {
    throw InputError(asked_at, fmt::format("cannot read {}: not an ordinary file", path.string()));
  }
  if (error) throw_file_error("read", path, error.value(), asked_at);
  if (size > most_bytes) {
    throw InputError(asked_at, fmt::format("{} is larger than the limit of {} MiB", path.string(),
                                           most_bytes >> 20U));
  }
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             &std::fclose);
  if (!file) throw_file_error("read", path, errno, asked_at);
  std::string bytes(size, '\0');
  if (std::fread(bytes.data(), 1, size, file.get()) != size) throw_file_error("read", path, EIO);
  return bytes;
}

std::string_view utf8_text(std::string_view bytes, const std::string& file) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  const auto is_text = [](std::string_view part) {
    return part.find('\0') == std::string_view::npos && is_utf8(part);
  };
  if (is_text(bytes)) return bytes;
  int line = 1;
  for (; is_text(bytes.substr(0, bytes.find('\n'))); ++line) {
    bytes.remove_prefix(bytes.find('\n') + 1);
  }
  throw InputError(Place::named(file, line), "this is not UTF-8 text; save the file as UTF-8");
}

bool is_lfs_pointer(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, 64);
  return start.starts_with("version ") && start.find("git-lfs") != std::string_view::npos;
}

void make_folders(const fs::path& folder) {
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) throw_file_error("make the folder", folder, error.value());
}

PendingFile::PendingFile(const fs::path& destination) : given_(destination) {
  std::error_code error;
  destination_ = fs::weakly_canonical(destination, error);  // Writes through a link.
  if (error) throw_file_error("write", given_, error.value());
  if (!destination_.has_filename() ||
      (fs::exists(destination_, error) && !fs::is_regular_file(destination_, error))) {
    throw InputError(fmt::format("cannot write {}: not an ordinary file", given_.string()));
  }
  partial_ = partial_of(destination_);
  for (;;) {
    descriptor_ = ::open(partial_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (descriptor_ < 0) throw_file_error("write", given_, errno);
    const bool locked = ::flock(descriptor_, LOCK_EX) == 0;
    // The writer that we waited for has renamed or removed the file that we opened.
    const bool stale = locked && !is_still_at(descriptor_, partial_);
    if (locked && !stale && ::ftruncate(descriptor_, 0) == 0) return;
    const int cause = errno;
    ::close(descriptor_);
    if (!stale) throw_file_error("write", given_, cause);
  }
}

PendingFile::~PendingFile() {
  if (!committed_) ::unlink(partial_.c_str());
  ::close(descriptor_);
}

void PendingFile::clear_leftover(const fs::path& destination) {
  std::error_code error;
  if (!fs::exists(partial_of(fs::weakly_canonical(destination, error)), error)) return;
  const PendingFile abandoned(destination);  // Waits for a writer that is still alive.
}

void PendingFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0) throw_file_error("write", given_, errno);
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void PendingFile::commit() {
  if (::fsync(descriptor_) != 0 || std::rename(partial_.c_str(), destination_.c_str()) != 0) {
    throw_file_error("write", given_, errno);
  }
  committed_ = true;
}

void write_file(const fs::path& path, std::string_view bytes) {
  PendingFile file(path);
  file.append(bytes);
  file.commit();
}

}  // namespace tickproof
