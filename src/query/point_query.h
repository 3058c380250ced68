#pragma once

#include "airspace/airspace.h"
#include "query/point_group.h"

namespace bdg {

/// Finds the zones that hold a point. Make one and ask it many times: by exact geometry it then allocates nothing.
class PointQuery {
 public:
  struct Options {
    std::optional<int> level;    ///< By the cells of this level. None means by exact geometry.
    std::optional<double> time;  ///< None means any.
  };

  /// In the order of their handles, and valid until the next call. No height means any. Throws on bad input.
  std::span<const ZoneHandle> zonesAt(const Airspace& airspace, double lon, double lat, std::optional<double> height,
                                      const Options& options);

 private:
  std::vector<ZoneHandle> found_;
};

/// The zones at each of many points, each as they are when its turn comes.
class PointBatchQuery final : public Task {
 public:
  /// `firstIndex` is that of the first point, for messages.
  PointBatchQuery(std::shared_ptr<const Airspace> airspace, std::vector<double> coordinates, size_t dimensions,
                  size_t firstIndex, const PointQuery::Options& options);

  bool advance() override;
  [[nodiscard]] double progress() const override;

  /// For each point since these were last emptied: the handles of its zones, and where those end.
  std::vector<ZoneHandle> handles;
  std::vector<uint32_t> ends;

 private:
  /// Each returns whether it has answered for all of the points up to `end`.
  bool answerAsGroup(size_t end);
  bool answerOneByOne(size_t end, size_t enough);
  void lookAhead();
  [[nodiscard]] size_t work() const { return handles.size() + ends.size(); }

  std::shared_ptr<const Airspace> airspace_;
  std::vector<double> coordinates_;
  size_t dimensions_, firstIndex_, next_ = 0;
  size_t aloneUntil_ = 0;  ///< The end of a group that could not be answered as one.
  PointQuery::Options options_;
  PointQuery query_;
  PointGroup group_;
};

}  // namespace bdg
