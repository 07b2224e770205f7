// The six-point auto-aim as a careful engineer writes it on Embree: a vectorised scan without
// trigonometry, nearest candidate first, stopping at the first clear ray.
//
// usage: aim_embree LEVEL_FOLDER LOCKS_FILE REPEATS [WIDTH HEIGHT RANGE]...   (angles below 180)
// Prints each cone's seconds and number of locks, and writes the last cone's locks.
#include <embree3/rtcore.h>

#include "common.hpp"

namespace {

using Rows = std::vector<std::vector<double>>;
using Lock = std::pair<int, int>;

RTCScene build_scene(const Mesh& mesh) {
  RTCDevice device = rtcNewDevice("threads=1");
  RTCScene scene = rtcNewScene(device);
  rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
  rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);  // Without it rays slip through shared edges.
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  auto* vertex = static_cast<float*>(rtcSetNewGeometryBuffer(
      geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12, mesh.vertices.size()));
  for (const auto& v : mesh.vertices) vertex = std::copy(v.begin(), v.end(), vertex);
  auto* corner = static_cast<unsigned*>(rtcSetNewGeometryBuffer(
      geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12, mesh.triangles.size()));
  for (const auto& t : mesh.triangles) corner = std::copy(t.begin(), t.end(), corner);
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcCommitScene(scene);
  return scene;
}

class Aimer {
 public:
  Aimer(RTCScene scene, const Rows& targets)
      : scene_(scene), targets_(targets), away_(targets.size()) {
    rtcInitIntersectContext(&context_);
    for (const auto& target : targets) {
      x_.push_back(target[1]);
      y_.push_back(target[2]);
      z_.push_back(target[3]);
    }
  }

  Lock aim(const std::vector<double>& shot, double tan_width, double tan_height, double range) {
    const Point eye{shot[0], shot[1], shot[2]};
    const double cy = std::cos(shot[3] * kRadiansPerDegree),
                 sy = std::sin(shot[3] * kRadiansPerDegree);
    const double cp = std::cos(shot[4] * kRadiansPerDegree),
                 sp = std::sin(shot[4] * kRadiansPerDegree);
    for (std::size_t i = 0; i < x_.size(); ++i) {  // Free of branches, so that it vectorises.
      const double x = x_[i] - eye[0], y = y_[i] - eye[1], z = z_[i] - eye[2];
      const double flat = x * cy + y * sy, left = y * cy - x * sy;
      const double ahead = flat * cp + z * sp, up = z * cp - flat * sp, d2 = x * x + y * y + z * z;
      const int inside = int(d2 <= range * range) & int(std::abs(left) <= tan_width * ahead) &
                         int(up * up <= tan_height * tan_height * (ahead * ahead + left * left));
      away_[i] = inside != 0 ? d2 : -1;
    }
    candidates_.clear();
    for (std::size_t i = 0; i < away_.size(); ++i) {
      if (away_[i] >= 0) candidates_.emplace_back(away_[i], i);
    }
    std::sort(candidates_.begin(), candidates_.end());
    for (const auto& [d2, i] : candidates_) {
      if (const int point = first_visible(eye, i); point >= 0) return {i, point};
    }
    return {-1, -1};
  }

 private:
  int first_visible(const Point& eye, int i) {
    constexpr std::array<double, 6> kSide{0, 0, 1, -1, 1, -1}, kRise{0, 1, 1, 1, -1, -1};
    const double x = x_[i] - eye[0], y = y_[i] - eye[1], flat = std::sqrt(x * x + y * y);
    const double w = std::min(targets_[i][4], targets_[i][5]) / 2 - 1, h = targets_[i][6] / 2 - 1;
    for (int point = 0; point < 6; ++point) {
      const double side = kSide[point] * w / flat;
      RTCRay ray{float(eye[0]),
                 float(eye[1]),
                 float(eye[2]),
                 0,
                 float(x + side * y),
                 float(y - side * x),
                 float(z_[i] + kRise[point] * h - eye[2]),
                 0,
                 1,
                 ~0U,
                 0,
                 0};
      rtcOccluded1(scene_, &context_, &ray);
      if (ray.tfar >= 0) return point;
    }
    return -1;
  }

  RTCScene scene_;
  RTCIntersectContext context_{};
  const Rows& targets_;
  std::vector<double> x_, y_, z_, away_;
  std::vector<std::pair<double, int>> candidates_;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc < 7) return 2;
  const std::string folder = argv[1];
  const Rows targets = read_rows(folder + "/targets.csv");
  const Rows shots = read_rows(folder + "/shots.csv");
  Aimer aimer(build_scene(read_level(folder)), targets);
  std::vector<Lock> locks(shots.size());
  for (int cone = 4; cone + 2 < argc; cone += 3) {
    const double tan_width = std::tan(std::stod(argv[cone]) / 2 * kRadiansPerDegree);
    const double tan_height = std::tan(std::stod(argv[cone + 1]) / 2 * kRadiansPerDegree);
    const double range = std::stod(argv[cone + 2]);
    const double seconds = best_seconds(std::stoi(argv[3]), [&] {
      for (std::size_t s = 0; s < shots.size(); ++s)
        locks[s] = aimer.aim(shots[s], tan_width, tan_height, range);
    });
    std::printf("%g %td\n", seconds,
                std::ranges::count_if(locks, [](Lock lock) { return lock.first >= 0; }));
  }
  std::ofstream out(argv[2]);
  for (const auto& [target, point] : locks) out << target << ',' << point << '\n';
}
