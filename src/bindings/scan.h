#pragma once

#include "tasks/scan_job.h"

namespace bdg {

/// A worker may still hold the job when JavaScript gives it up.
struct ScanBinding {
  std::shared_ptr<ScanJob> job;
};

}  // namespace bdg
