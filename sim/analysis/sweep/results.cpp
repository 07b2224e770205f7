#include "sim/analysis/sweep/results.hpp"

#include <fmt/core.h>

#include <map>

#include "sim/base/files.hpp"
#include "sim/run/run.hpp"

namespace tickproof::sweep {
namespace fs = std::filesystem;
namespace {

constexpr auto kSaveInterval = std::chrono::seconds(10);
constexpr int kWorkPerSave = 50;  // So that saving a large store takes 2% of the time.

/// What it means for a user when one attribute of a sweep's identity differs.
const char* difference_in(const std::string& attribute) {
  if (attribute == "tickproof_version") return "another version of tickproof made it";
  if (attribute == "digests") return "the level, or another file that the scenario reads, differs";
  if (attribute == "paths" || attribute == "points") return "its grid or table of points differs";
  if (attribute == "mechanics") return "the code of a mechanic differs, or something that it uses";
  if (attribute == "functions") return "the code of its metrics differs, or something that it uses";
  return attribute == "metrics" ? "its metrics differ" : "its scenario differs";
}

}  // namespace

Results::Results(const Sweep& sweep, fs::path store) : store_(std::move(store)) {
  lay_out(sweep);
  if (!store_.empty()) open_store(sweep);
}

void Results::lay_out(const Sweep& sweep) {
  const std::size_t size = sweep.plan().size();
  all_.attributes = sweep.identity();
  all_.attributes.set("scenario_file", fs::absolute(sweep.scenario().file).string());
  all_.arrays = sweep.plan().coordinates(sweep.scenario(), all_.texts);
  const auto add_array = [&](const std::string& name, const std::string& unit,
                             Column::Values values) {
    all_.arrays.push_back(
        {.column = Column{.name = name, .unit = unit, .values = std::move(values)},
         .dimensions = sweep.plan().dimensions()});
  };
  passed_ = all_.arrays.size();
  add_array("passed", "1", Bytes(size));
  for (const Metric& metric : sweep.metrics())
    add_array(metric.name, metric.unit, Reals(size, std::numeric_limits<double>::quiet_NaN()));
  failure_ = all_.arrays.size();
  add_array("failure", "", Texts(size));
  add_array("error", "", Texts(size));
  add_array("done", "1", Bytes(size));
}

void Results::open_store(const Sweep& sweep) {
  refuse_overwriting(store_, sweep.assets().paths());
  std::error_code error;
  // Through any link, so that two names for one store share one lock.
  fs::path journal = fs::weakly_canonical(store_, error);
  if (error) throw_file_error("write", store_, error.value());
  if (fs::exists(store_) && !fs::is_regular_file(store_))
    throw InputError(fmt::format("cannot write {}: not an ordinary file", store_.string()));
  std::string key = sweep.identity().text();
  for (const Metric& metric : sweep.metrics()) key += metric.name + '\n';
  journal_.emplace(journal += ".journal", hash_text(key, 0));
  if (fs::exists(store_) && fs::file_size(store_) > 0) {
    adopt(read_arrays(store_), sweep.identity());
    journal_->recover([&](std::string_view batch) { keep(batch); });
  } else {
    journal_->clear();  // Whoever deleted the store meant to start again.
  }
  next_save_ = Time::now() + kSaveInterval;
  save();
}

void Results::adopt(Arrays stored, const Value& identity) {
  const auto refuse = [&](std::string_view why) {
    throw InputError(Place::named(store_.string()),
                     fmt::format("this store holds another sweep: {}. Delete it, or use another "
                                 "name",
                                 why));
  };
  for (const auto& [name, value] : identity.as<Value::Map>()) {
    const Value* then = stored.attributes.find(name);
    if (then == nullptr || *then != value) refuse(difference_in(name));
  }
  for (Array& array : std::span(all_.arrays).subspan(passed_)) {
    Column& column = array.column;
    const Array* twin = stored.find(column.name);
    if (twin == nullptr || twin->column.values.index() != column.values.index() ||
        twin->column.size() != column.size()) {
      refuse(fmt::format("its '{}' has been changed", column.name));
    }
    column.values = twin->column.values;
    if (!column.is_text()) continue;
    for (TextId& id : column.as<Texts>()) id = all_.texts.intern(stored.texts[id]);
  }
  is_saved_ = true;
}

std::vector<PointId> Results::pending() const {
  const auto& done = all_.arrays.back().column.as<Bytes>();
  std::vector<PointId> points;
  for (PointId point = 0; point < done.size(); ++point) {
    if (done[point] == 0) points.push_back(point);
  }
  return points;
}

void Results::keep(std::string_view batch) {
  std::vector<Array>& arrays = all_.arrays;
  auto& done = arrays.back().column.as<Bytes>();
  is_saved_ = false;
  for (PointOutcome outcome; !batch.empty();) {
    take_from_batch(batch, outcome);
    const PointId point = outcome.point;
    if (point >= done.size() || passed_ + 1 + outcome.values.size() != failure_)
      throw SystemError("a batch of points belongs to another sweep");
    arrays[passed_].column.as<Bytes>()[point] =
        outcome.failure.empty() && outcome.error.empty() ? 1 : 0;
    for (std::size_t i = 0; i < outcome.values.size(); ++i)
      arrays[passed_ + 1 + i].column.as<Reals>()[point] = outcome.values[i];
    arrays[failure_].column.as<Texts>()[point] = all_.texts.intern(outcome.failure);
    arrays[failure_ + 1].column.as<Texts>()[point] = all_.texts.intern(outcome.error);
    done[point] = 1;
  }
}

void Results::add(std::string_view batch) {
  keep(batch);
  if (!journal_) return;
  journal_->append(batch);
  if (Time::now() >= next_save_) save();
}

void Results::complete(const Sweep& sweep, const RunOptions& options) {
  try {
    sweep.run(pending(), options, [&](std::string_view batch) { add(batch); });
  } catch (...) {
    save();
    throw;
  }
  save();
}

void Results::save() {
  if (!journal_ || is_saved_) return;
  const Time::time_point start = Time::now();
  write_arrays(store_, all_);
  journal_->clear();
  is_saved_ = true;
  const Time::time_point end = Time::now();
  next_save_ = end + std::max<Time::duration>(kSaveInterval, kWorkPerSave * (end - start));
}

}  // namespace tickproof::sweep
