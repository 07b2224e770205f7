// Letting go of the GIL, safely. Python ends a thread that asks for the GIL while the interpreter
// shuts down, which aborts the process if that thread is inside C++. So at exit, work that other
// threads started is cancelled and waited for first.
#pragma once

#include <pybind11/pybind11.h>

#include <thread>

namespace tickproof::python {

/// Releases the GIL for its lifetime. Use it in place of pybind11's own guard.
class WithoutGil {
 public:
  WithoutGil();
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil();

 private:
  PyThreadState* state_;
};

/// Throws what becomes SystemExit if the interpreter is exiting, unless `caller` is the thread that
/// is making it exit. Needs no GIL.
void stop_if_exiting(std::thread::id caller);

void bind_threads(pybind11::module_& module);

}  // namespace tickproof::python
