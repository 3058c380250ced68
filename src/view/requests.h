#pragma once

#include "view/tree.h"

namespace bdg {

/// A view's jobs. Each choice says anew which it wants, and the rest are given up.
class Requests {
 public:
  explicit Requests(Executor& executor) : executor_(executor) {}
  Requests(const Requests&) = delete;
  Requests& operator=(const Requests&) = delete;
  ~Requests() { clear(); }

  /// A job, with what the view needs to know when it is finished.
  struct Request : TileJob {
    Stamp wantedAt = 0;
    uint32_t paletteVersion = 0;
  };

  /// Asks for a child's tile, or keeps asking. Call it most urgent first: it asks for no more than `limit` in a choice.
  void want(const ZoneTree& tree, Node& parent, size_t child, double priority, Stamp stamp, size_t limit);

  /// Gives up the jobs that the choice did not want, and starts the new ones.
  void commit(Stamp stamp);

  void clear();

  [[nodiscard]] size_t size() const { return jobs_.size(); }
  [[nodiscard]] bool anyFinished() const;

 private:
  Executor& executor_;
  std::vector<std::shared_ptr<Request>> jobs_;
  size_t submitted_ = 0;
  Stamp countedAt_ = 0;
  size_t wanted_ = 0;
};

}  // namespace bdg
