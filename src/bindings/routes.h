#pragma once

#include "flight/indexed_route.h"

namespace bdg {

/// What `withRoute` of web/airspace/route.ts lends: a route that comes in parts, and is then laid out.
class RouteLayout final : public SteppedTask {
 public:
  RouteLayout(SurfacesRef onSurfaces, const RouteInput& settings) : surfaces(std::move(onSurfaces)), input_(settings) {}

  SurfacesRef surfaces;
  std::vector<double> positions, times;
  IndexedRoute route;  ///< Once it is done.

 private:
  Steps run() override {
    input_.positions = positions;
    input_.times = times;
    return route.layOut(input_, *surfaces);
  }

  RouteInput input_;
};

}  // namespace bdg
