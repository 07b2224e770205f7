#include "sim/run/logs.hpp"

#include "sim/geometry/fit.hpp"
#include "sim/record/file_reader.hpp"
#include "sim/scenario/document.hpp"
#include "sim/verify/log_comparison.hpp"
#include "sim/verify/log_result.hpp"

namespace tickproof {
namespace {

void require_three_d(const LogFormat& format, bool is_pixel_world) {
  if (!is_pixel_world || (!format.engine && !format.feet)) return;
  throw InputError("--engine and --feet are for 3D; a pixel world's log has x right and y down");
}

LogSubject subject_with_heights(const Source& result, const Place& file, const LogFormat& format) {
  LogSubject subject = subject_of(result, file);
  if (!format.engine && !format.feet) return subject;
  const Value scenario = attribute_document(result.attributes(), "scenario");
  const Value* world = scenario.find("world");
  require_three_d(format, world != nullptr && *world == "pixel");
  if (!format.feet) return subject;
  const Value* actors = scenario.find("actor");
  if (actors == nullptr || !actors->is<Value::List>()) {
    throw InputError(file, "it does not record its actors' sizes, which --feet needs");
  }
  for (const Value& entry : actors->as<Value::List>()) {
    ActorSetup actor;
    for (const char* key : {"name", "size"}) {
      if (const Value* value = entry.find(key)) set_field(actor, key, *value);
    }
    subject.heights[actor.name] = actor.size.z();
  }
  return subject;
}

LogSubject lone_subject(const LogFormat& format) {
  return {.clock = {format.tick_rate.value_or(Clock().rate)}};
}

Differences diff_two_logs(const std::string& first, const std::string& second,
                          const LogFormat& format, Tolerance tolerance) {
  return compare_logs(read_log({first}, format, lone_subject(format)),
                      read_log({second}, format, lone_subject(format)), tolerance);
}

Differences diff_with_result(const std::string& first, const std::string& second,
                             const LogFormat& format, Tolerance tolerance) {
  const bool log_is_first = is_log_file(first);
  const Place file = Place::named(log_is_first ? second : first);
  const std::unique_ptr<Source> result = open_result(file.text());
  const Log log = read_log({log_is_first ? first : second}, format,
                           subject_with_heights(*result, file, format));
  const Log run = log_of(*result, file, log);
  const Tolerances tolerances(attribute_document(result->attributes(), "scenario"), tolerance);
  return log_is_first ? compare_logs(log, run, tolerances) : compare_logs(run, log, tolerances);
}

/// Where the actors start. Later they may leave the level by the very bug that is looked for.
std::vector<Vec3> starts_of(const Log& log) {
  const std::array axes{log.column("x"), log.column("y"), log.column("z")};
  std::vector<Vec3> starts;
  if (!axes[0] || !axes[1] || !axes[2]) return starts;
  for (const Track& track : log.tracks) {
    starts.emplace_back(track.values[*axes[0]][0], track.values[*axes[1]][0],
                        track.values[*axes[2]][0]);
  }
  return starts;
}

Value marked(Value attributes, const Log& log) {
  attributes.set("log", log.file.text());
  return attributes;
}

}  // namespace

SuiteResult diff_logs(const std::string& first, const std::string& second, const LogFormat& format,
                      Tolerance tolerance) {
  const auto diff = is_log_file(first) && is_log_file(second) ? &diff_two_logs : &diff_with_result;
  SuiteResult all;
  all.cases.push_back({.name = first, .golden = second});
  all.cases.back().take(diff(first, second, format, tolerance));
  return all;
}

Log read_log(const LogFiles& files, const LogFormat& format, const Scenario& scenario) {
  const Setup& setup = scenario.setup;
  require_three_d(format, setup.settings.world == WorldKind::pixel);
  LogSubject subject{.clock = setup.settings.clock()};
  for (const ActorSetup& actor : setup.actors) {
    subject.heights[subject.actors.emplace_back(actor.name)] = actor.size.z();
  }
  for (const Expectation& expected : scenario.expectations) subject.add_column(expected.column());
  Log log = read_log(files, format, subject);
  require_same_north(scenario.level, format, log.file);
  if (!format.allow_outside) require_inside(*setup.level, starts_of(log), log.file);
  return log;
}

Result log_result(const Log& log, const Scenario& scenario) {
  return as_result(log, scenario.setup.settings.last_tick(), marked(provenance(scenario), log));
}

std::unique_ptr<Source> open_result_or_log(const std::string& file, const LogFormat& format,
                                           const std::string& other) {
  if (!is_log_file(file)) return open_result(file);
  LogSubject subject = lone_subject(format);
  Value attributes =
      Value::Map{{"format_version", kFormatVersion}, {"tick_rate", subject.clock.rate}};
  if (!other.empty() && !is_log_file(other)) {
    const std::unique_ptr<Source> result = open_result(other);
    subject = subject_with_heights(*result, Place::named(other), format);
    attributes = result->attributes();
  }
  const Log log = read_log({file}, format, subject);
  return std::make_unique<Result>(as_result(log, kNever, marked(attributes, log)));
}

bool is_from_log(const Source& result) { return result.attributes().find("log") != nullptr; }

}  // namespace tickproof
