#pragma once

#include "bindings/values.h"
#include "view/view.h"

namespace bdg {

/// From what web/view/camera.ts makes.
Camera toCamera(const val& numbers);
Ray toRay(const val& numbers);

/// A view that JavaScript holds. While it lives, `freeCaches` empties its cache.
class ViewBinding {
 public:
  explicit ViewBinding(std::shared_ptr<const Airspace> airspace);
  ViewBinding(const ViewBinding&) = delete;
  ViewBinding& operator=(const ViewBinding&) = delete;
  ~ViewBinding();

  View view;
  std::vector<double> numbers;  ///< The last frame's, kept for their room.
};

}  // namespace bdg
