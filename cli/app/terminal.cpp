#include "cli/app/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace tickproof::cli {
namespace {

using namespace std::chrono_literals;

std::atomic<int> received_signal = 0;

extern "C" void note_signal(int number) { received_signal = number; }

}  // namespace

Terminal::Terminal()
    : is_terminal_(::isatty(STDERR_FILENO) != 0),
      next_draw_(std::chrono::steady_clock::now() + 500ms) {
  received_signal = 0;  // Python may run one command after another.
  std::signal(SIGINT, note_signal);
  std::signal(SIGTERM, note_signal);
  std::signal(SIGXFSZ, SIG_IGN);  // So that a limit on file size is a write error.
}

Terminal::~Terminal() {
  if (drawn_) std::fputs("\r\x1b[K", stderr);
}

void Terminal::report(std::size_t done, std::size_t total) {
  constexpr std::size_t kBarWidth = 30;
  if (received_signal != 0) throw Interrupted(received_signal);
  if (!is_terminal_ || total == 0) return;
  const std::unique_lock lock(drawing_, std::try_to_lock);
  if (!lock || std::chrono::steady_clock::now() < next_draw_) return;
  next_draw_ = std::chrono::steady_clock::now() + 100ms;
  drawn_ = true;
  fmt::print(stderr, "\r[{:<{}}] {} of {}\x1b[K", std::string(kBarWidth * done / total, '#'),
             kBarWidth, done, total);
}

}  // namespace tickproof::cli
