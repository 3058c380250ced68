#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "render/geometry.h"

namespace bdg {

/// What may change of a tile from frame to frame, but for its uniforms.
// Shared with web/.
struct TileState {
  double key, colorVersion, radius, isHighlight;
};

/// A tile on the GPU.
struct GpuTile {
  GpuTile(const GpuMesh& cube, const val& tile);

  [[nodiscard]] uint8_t traits() const { return static_cast<uint8_t>(uniforms[1].x); }

  GpuInstances instances;
  Vec3 origin;
  double radius = 0;
  std::array<glm::vec4, 3> uniforms{};
  double colorVersion;
};

/// Keeps the tiles of a view's frames on the GPU, by key.
class TileBuffers {
 public:
  explicit TileBuffers(const val& cube) : cube_(cube) {}

  /// Uploads what is new of a frame's tiles, and lists them. `states` has each one's `TileState` and uniforms.
  void update(const val& tiles, const val& states);

  void release(double key) { tiles_.erase(static_cast<uint64_t>(key)); }

  std::vector<const GpuTile*> faces, boxes, highlights;

 private:
  GpuMesh cube_;
  std::unordered_map<uint64_t, GpuTile> tiles_;
};

/// Keeps the meshes of LOD groups on the GPU, each with a buffer that is filled anew on every frame.
class MeshBuffers {
 public:
  struct Level {
    explicit Level(const val& given) : source(given), mesh(given) {}

    val source;  ///< The `Mesh`, by whose identity it is found.
    GpuMesh mesh;
    std::optional<GpuInstances> instances;
    bool isShown = false;
  };

  /// `given` is every `LodLevel` of every group. The meshes of a group that is no longer among them are freed.
  void update(const val& given, const Vec3& eye);

  std::vector<std::unique_ptr<Level>> levels;
  Vec3 origin{};
};

}  // namespace bdg
