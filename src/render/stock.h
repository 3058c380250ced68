#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "render/geometry.h"

namespace bdg {

/// Something to draw in this frame.
struct Draw {
  const GpuInstances* instances;
  glm::vec3 offset;  ///< Their origin, less the eye.
};

/// Keeps the tiles of a view's frames on the GPU, by key.
class TileStock {
 public:
  explicit TileStock(const val& cube) : cube_(cube, 4) {}

  /// Uploads what is new in a `Frame`, frees what it has released, and lists what it shows.
  void take(const val& frame);

  std::vector<Draw> faces, boxes, highlights;

 private:
  struct Entry {
    Entry(const GpuMesh& cube, size_t count, bool isFaces) : instances(cube, count, isFaces, GL_STATIC_DRAW) {}

    GpuInstances instances;
    double colorVersion = 0;
  };

  Draw keep(const val& tile);

  GpuMesh cube_;
  std::unordered_map<std::string, std::unique_ptr<Entry>> tiles_;
};

/// Keeps the meshes of LOD groups on the GPU, each with a buffer that is filled anew on every frame.
class MeshStock {
 public:
  struct Level {
    explicit Level(const val& given) : source(given), mesh(given, 3) {}

    val source;  ///< The `Mesh`, by whose identity it is found.
    GpuMesh mesh;
    std::optional<GpuInstances> instances;
    bool isShown = false;
  };

  /// `given` is every `LodLevel` of every group. The meshes of a group that is no longer among them are freed.
  void take(const val& given);

  std::vector<std::unique_ptr<Level>> levels;
};

}  // namespace bdg
