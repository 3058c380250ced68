#pragma once

// What a view holds of each zone: the part of its tree of tiles that has been made, and the part of that in use.

#include "tasks/tile_job.h"
#include "view/cache.h"
#include "view/draw_tile.h"
#include "view/level_chooser.h"
#include "view/requests.h"

namespace bdg {

struct Node;

/// The view's state for one child of a tile.
struct Branch {
  std::unique_ptr<Node> node;
  std::weak_ptr<Request> request;
  uint32_t cost = 0;   ///< Instances that it adds when drawn. A guess, until a shell's tile has been made once.
  Stamp chosenAt = 0;  ///< When it last got room in the budget, whether it was ready or not.
  Stamp drawnAt = 0;   ///< When it last replaced its part of the parent.
  uint8_t coarseness = LevelChooser::kUnknown;
  uint8_t failures = 0;  ///< For want of memory. After the first, the cache is emptied; after the second, it gives up.

  [[nodiscard]] bool hasFailed() const { return failures >= 2; }
};

struct Node final : Cache::Entry {
  /// `paletteVersion` is that of the colour that the tile was made with.
  Node(TileKeys& keys, const ZoneRef& zone, uint32_t paletteVersion, const TileResolution& ofResolution, Tile made,
       Branch* onBranch);

  TileResolution resolution;
  Tile tile;  ///< Its instances have moved to `drawTile`.
  DrawTileRef drawTile;
  std::vector<Branch> branches;  ///< One for each of `tile.children`.
  OrientedBox childBounds;
  Branch* owner;  ///< Null for a root.

  Stamp heldAt = 0;         ///< When it was last needed, drawn or about to be.
  Stamp pinnedAt = 0;       ///< When it, or a descendant, was last drawn at a level that is deferred while moving.
  bool isAdmitted = false;  ///< It has had its turn to be uploaded.

  // By the latest choice:
  uint32_t replaced = 0;  ///< Instances that children are drawn in place of.
  bool areChildrenUnwanted = false;
  uint64_t signature = 0;  ///< Stands for it and the set of those children.

  void evict() override { owner->node.reset(); }
};

struct ZoneTree {
  ZoneRef zone;
  VolumeRef source;             ///< What `root` was made from. The zone may have a newer one.
  VolumeRef volume;             ///< That, frozen for the workers.
  TileSpec spec;                ///< The root's.
  uint32_t groundRevision = 0;  ///< When it was last compared with `volume`.
  bool isGroundOutdated = false;
  bool lacksGround = false;  ///< Even for its root.
  OrientedBox bounds;
  TileStyle style;
  std::unique_ptr<Node> root;
  uint8_t rootCoarseness = LevelChooser::kUnknown;

  // By the latest choice:
  Stamp chosenAt = 0;
  std::vector<Node*> drawn;  ///< Parents come before their children.
  bool isWaiting = false;    ///< For tiles that have room in the budget.
  std::vector<DrawTileRef> drawTiles;
  uint64_t signature = 0;  ///< Stands for the nodes that `drawTiles` were made from.

  /// After a change of shape, the old picture is shown until the new one is complete.
  std::vector<DrawTileRef> oldPicture;
  double oldSince = 0;

  [[nodiscard]] const std::vector<DrawTileRef>& picture() const { return oldPicture.empty() ? drawTiles : oldPicture; }

  void undraw() {
    drawn.clear();
    drawTiles.clear();
    signature = 0;
  }
};

}  // namespace bdg
