#pragma once

// Between the Earth, whose longitudes wrap, and the plane.

#include "polygon/rings.h"

namespace bdg {

/// Of degrees, with a longitude from -180 to 360. Throws on bad input.
Point pointAt(double lon, double lat);

/// The same longitude as `x`, at the turn that is nearest `from`. Half a turn away, it stays on its side.
Int nearestTurn(Int x, Int from);

/// Adds some positions, in degrees, so that x never jumps: an edge of more than 180° goes the short way round. If they
/// are a ring, their first is added again at the end, which may be whole turns away. Throws on bad input.
///
/// 180 and -180 name one meridian, as do 360 and 0. But a ring that runs along that meridian, steps across 360° and
/// runs back, as a box round the world does, goes all the way round at each such step.
Steps unroll(std::span<const double> lonLat, bool isRing, Rings& into);

/// Closes the open ring, if it has circled the Earth, by way of a pole: 1 is the north one, -1 the south one, and 0 the
/// nearer one.
Steps closeRing(Rings& rings, int pole = 0);

/// Moves rings by whole turns onto the narrowest stretch of longitude that holds them, which starts within ±180°.
/// If they leave no gap, each has a copy at every turn that reaches within ±180°, and `isWorldwide` is set.
Steps gather(Rings& rings, bool& isWorldwide);

/// Cuts off what a region has beyond ±180°.
Steps clipToWorld(Rings& region);

}  // namespace bdg
