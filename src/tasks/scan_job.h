#pragma once

#include "json/scanner.h"
#include "tasks/job.h"

namespace bdg {

/// Scans one piece of a JSON file, in one step.
class ScanJob final : public Job {
 public:
  ScanJob(std::string piece, const ScanRequest& request) : piece_(std::move(piece)), request_(request) {
    isAwaited = true;
    priority = std::numeric_limits<double>::max();
  }

  /// Throws `std::bad_alloc` if the job ran out of memory.
  [[nodiscard]] const Scan& result() const {
    checkResult();
    return scan_;
  }

  bool advance() override;
  [[nodiscard]] Server server() const override;
  void writeRequest(ByteWriter& out) const override;
  void readReply(Buffer reply, size_t bulkBytes) override;

 private:
  std::string piece_;
  ScanRequest request_;
  Scan scan_;
};

}  // namespace bdg
