#pragma once

#include "airspace/packed_coordinates.h"
#include "json/scanner.h"
#include "tasks/job.h"

namespace bdg {

/// Scans one piece of a JSON file, in one step. For a list of features it also makes most of the outlines.
class ScanJob final : public Job {
 public:
  /// The caller fills in the `text`, which starts `skew` bytes after an aligned address.
  ScanJob(size_t size, size_t skew, const ScanRequest& request);
  [[nodiscard]] std::span<std::byte> text() const;

  /// Throws `std::bad_alloc` if the job ran out of memory.
  [[nodiscard]] Scan& result() {
    checkResult();
    return scan_;
  }

  /// Out of the result.
  ScannedShapes takeShapes();

  bool advance() override;
  [[nodiscard]] Server server() const override;
  void writeRequest(ByteWriter& out) const override;
  void readReply(Buffer reply, size_t bulkBytes) override;

 private:
  void keep(uint32_t shape, Outline&& outline);

  Buffer text_;
  size_t skew_;
  ScanRequest request_;
  Scan scan_;
  std::vector<ReadyOutline> outlines_;
};

}  // namespace bdg
