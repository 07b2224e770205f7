#include "python/bindings/threads.hpp"

#include <atomic>
#include <chrono>
#include <thread>

namespace tickproof::python {
namespace {

namespace py = pybind11;

struct Exiting : std::exception {};

std::atomic<std::thread::id> exiting_thread;
int calls_without_gil = 0;  // The GIL guards it.

/// Throws what becomes SystemExit if another thread than `caller` is making the interpreter exit.
void stop_if_exiting(std::thread::id caller) {
  const std::thread::id exiting = exiting_thread;
  if (exiting != std::thread::id() && exiting != caller) throw Exiting();
}

void wait_for_other_threads() {
  exiting_thread = std::this_thread::get_id();
  while (calls_without_gil > 0) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    const py::gil_scoped_release released;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

}  // namespace

WithoutGil::WithoutGil() {
  stop_if_exiting(std::this_thread::get_id());
  ++calls_without_gil;
  state_ = PyEval_SaveThread();
}

WithoutGil::~WithoutGil() {
  PyEval_RestoreThread(state_);
  --calls_without_gil;
}

Progress interruptible(py::handle show) {
  using Time = std::chrono::steady_clock;
  constexpr auto kInterval = std::chrono::milliseconds(50);
  return [=, caller = std::this_thread::get_id(), due = Time::now() + kInterval](
             std::size_t done, std::size_t /*total*/) mutable {
    stop_if_exiting(caller);
    if (std::this_thread::get_id() != caller || Time::now() < due) return;
    due = Time::now() + kInterval;
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    if (show) show(done);
  };
}

void prepare_for_exit_and_fork() {
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Exiting&) {
      PyErr_SetNone(PyExc_SystemExit);  // Which ends a thread quietly.
    }
  });
  py::module_::import("atexit").attr("register")(py::cpp_function(&wait_for_other_threads));
  // A forked child has none of the other threads.
  py::module_::import("os").attr("register_at_fork")(
      py::arg("after_in_child") = py::cpp_function([] { calls_without_gil = 0; }));
}

}  // namespace tickproof::python
