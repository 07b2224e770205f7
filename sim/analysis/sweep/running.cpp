// Running a sweep's points on many threads.
#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>

#include "sim/analysis/sweep/point_scenarios.hpp"
#include "sim/analysis/sweep/sweep.hpp"
#include "sim/run/parallel.hpp"
#include "sim/run/run.hpp"

namespace tickproof::sweep {
namespace {

using Time = std::chrono::steady_clock;

/// The most finished work that a thread holds back, and so that a kill can lose.
constexpr auto kBatchTime = std::chrono::milliseconds(1);

/// How many points a thread takes at once: enough that threads seldom touch what they share, and
/// so few that they finish together.
std::size_t stretch_for(std::size_t points, std::size_t workers) {
  constexpr std::size_t kStretchesPerWorker = 256;
  constexpr std::size_t kLongest = 64;
  return std::min(kLongest, 1 + points / (workers * kStretchesPerWorker));
}

/// Another thread has thrown, so this one's point is abandoned.
struct Abandoned : std::exception {};

/// One thread's share. Aligned so that no two threads write to one cache line.
class alignas(128) Worker {
 public:
  Worker(const Sweep& sweep, const RunOptions& options)
      : sweep_(sweep),
        options_(options),
        scenarios_(sweep.scenario(), sweep.plan()),
        meter_(sweep.metrics()),
        externals_(static_cast<std::size_t>(
            std::ranges::count(sweep.metrics(), Metric::Kind::external, &Metric::kind))) {}

  /// Adds the point to `batch`. Returns whether that is due to be handed over.
  bool run(PointId point, const Progress& progress) {
    outcome_.point = point;
    outcome_.values.assign(sweep_.metrics().size(), std::numeric_limits<double>::quiet_NaN());
    outcome_.failure.clear();
    outcome_.error.clear();
    try {
      measure(scenarios_.at(point), progress);
    } catch (const InputError& error) {
      outcome_.error = error.what();
    } catch (const FieldError& error) {
      outcome_.error = "'" + error.key + "' " + error.what();
    }
    append_to_batch(batch, outcome_);
    ++points_in_batch;
    const Time::time_point now = Time::now();
    if (now < due_ && externals_ == 0) return false;
    due_ = now + kBatchTime;
    return true;
  }

  std::string batch;
  std::size_t points_in_batch = 0;

 private:
  void measure(Scenario& scenario, const Progress& progress) {
    std::optional<Result> whole;
    std::array<Sink*, 2> sinks{&meter_};
    if (externals_ > 0) {
      scenario.overrides = sweep_.scenario().overrides;
      std::ranges::move(sweep_.plan().changes(outcome_.point),
                        std::back_inserter(scenario.overrides));
      sinks[1] = &whole.emplace();
      whole->begin(provenance(scenario));
    }
    meter_.start(scenario.setup);
    const std::vector<Failure> failures =
        play_scenario(scenario, std::span(sinks).first(whole ? 2 : 1), whole.has_value(), progress);
    outcome_.values = meter_.values();
    if (!failures.empty()) outcome_.failure = failures.front().line();
    if (!whole) return;
    outcome_.error = options_.measure(scenario, std::move(*whole), failure_lines(failures),
                                      std::span(outcome_.values).last(externals_));
  }

  const Sweep& sweep_;
  const RunOptions& options_;
  PointScenarios scenarios_;
  Meter meter_;
  std::size_t externals_;
  PointOutcome outcome_;
  Time::time_point due_;
};

}  // namespace

void Sweep::run(std::span<const PointId> points, const RunOptions& options,
                const std::function<void(std::string_view)>& deliver) const {
  std::atomic<bool> stopping = false;
  std::atomic<std::size_t> done = plan_.size() - points.size();
  const Progress report = [&](std::size_t /*ticks_done*/, std::size_t /*ticks*/) {
    if (stopping) throw Abandoned();
    if (options.progress) options.progress(done, plan_.size());
  };
  std::mutex delivering;
  const auto hand_over = [&](Worker& worker) {
    const std::scoped_lock lock(delivering);
    done += std::exchange(worker.points_in_batch, 0);
    if (!worker.batch.empty()) deliver(std::exchange(worker.batch, {}));
  };
  std::deque<Worker> workers;
  for (std::size_t i = 0; i < worker_count(options.workers); ++i)
    workers.emplace_back(*this, options);
  const std::size_t stretch = stretch_for(points.size(), workers.size());
  const auto run_stretch = [&](std::size_t number, std::size_t thread) {
    try {
      const std::span<const PointId> rest = points.subspan(number * stretch);
      for (const PointId point : rest.first(std::min(stretch, rest.size()))) {
        report(0, 0);
        if (workers[thread].run(point, report)) hand_over(workers[thread]);
      }
    } catch (const Abandoned&) {
      return;  // The thread that threw first has the reason.
    } catch (...) {
      stopping = true;
      throw;
    }
  };
  std::exception_ptr stop;
  try {
    parallel_for((points.size() + stretch - 1) / stretch, options.workers, run_stretch);
  } catch (...) {
    stop = std::current_exception();
  }
  for (Worker& worker : workers) hand_over(worker);
  if (stop) std::rethrow_exception(stop);
}

}  // namespace tickproof::sweep
