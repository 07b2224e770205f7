// Letting go of the GIL, safely. Python ends a thread that asks for the GIL while the interpreter
// shuts down, which aborts the process if that thread is inside C++. So at exit, work that other
// threads started is cancelled and waited for first.
#pragma once

#include <pybind11/pybind11.h>

#include "sim/base/progress.hpp"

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

/// Holds the GIL. A worker keeps its Python thread state, since making one costs more than a tick.
class WithGil {
 public:
  WithGil() {
    if (is_new_thread_) gil_.inc_ref();
  }

 private:
  bool is_new_thread_ = PyGILState_GetThisThreadState() == nullptr;
  pybind11::gil_scoped_acquire gil_;
};

template <class Work>
auto without_gil(const Work& work) {
  const WithoutGil released;
  return work();
}

/// For work that has released the GIL: now and then takes it back, to let Ctrl-C through and
/// to call `show(done)`, if that is given.
Progress interruptible(pybind11::handle show = {});

void prepare_for_exit_and_fork();

}  // namespace tickproof::python
