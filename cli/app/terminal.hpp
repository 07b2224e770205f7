#pragma once

#include <chrono>
#include <mutex>

namespace tickproof::cli {

/// Ctrl-C, or a request to end, arrived.
struct Interrupted : std::exception {
  explicit Interrupted(int number) : signal(number) {}
  int signal;
};

/// Shows progress on a terminal, and turns Ctrl-C into an exception that unwinds the work.
class Terminal {
 public:
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  /// Safe from any thread. Throws Interrupted.
  void report(std::size_t done, std::size_t total);

 private:
  bool is_terminal_;
  bool drawn_ = false;
  std::mutex drawing_;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace tickproof::cli
