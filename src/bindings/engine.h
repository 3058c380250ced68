#pragma once

#include "tasks/job.h"

namespace bdg {

/// The module's one executor: a pool of pthreads in one build, and plain Workers in the other.
Executor& executor();

}  // namespace bdg
