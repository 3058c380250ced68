#pragma once

// Lazy Theta* (Nash, Koenig and Tovey, 2010) over the layers of a quadtree. As in wavestar (Reijgwart and others,
// 2025), a square stands for all the places in it, so a large one costs no more than a small one.

#include "plan/leg_walk.h"

namespace bdg::plan {

/// A layer that the search has reached.
struct SearchNode {
  Vertex vertex;  ///< Where it is entered: just inside the side that it shares with `neighbour`.
  double cost = kUnlimited;
  const SearchNode* neighbour = nullptr;
  const SearchNode* parent = nullptr;  ///< The start of the leg that leads to it.
  FreeSquare* square = nullptr;
  const Layer* layer = nullptr;
  TileKey key;
  float rank = std::numeric_limits<float>::infinity();  ///< Its place in the queue.
  uint16_t round = 0;
  bool isClosed = false;
  bool endsLeg = false;  ///< The leg to it goes no further.
};

class Search {
 public:
  enum class State : uint8_t { Searching, Found, WalledIn, ReachedEdge };

  /// From one of the two ends, which are in free layers, to the other. Searches of one space differ in `side` or in
  /// `round`, which counts from 1.
  Search(LegWalk& walk, const std::array<Vertex, 2>& ends, size_t side, uint16_t round);

  /// Expands one node, while it is `Searching`.
  Steps step();

  [[nodiscard]] State state() const { return state_; }
  /// The nodes that it has expanded. A large one counts as several, since the ground under it has to be fetched.
  [[nodiscard]] double effort() const { return effort_; }
  /// The share of the way that it has come.
  [[nodiscard]] double progress() const { return progress_; }

  /// Once it is `Found`: from the first end to the second, whichever it began at. Each leg can be walked.
  [[nodiscard]] std::vector<Vertex> track() const;

  /// Rough squares that may have hidden a way. Until there are none, `WalledIn` proves nothing.
  [[nodiscard]] const std::vector<FreeSquare*>& doubts() const { return doubts_; }

 private:
  Steps begin();
  Steps relaxNeighbours(const SearchNode& node);
  /// `gate` is where the two squares meet, along `axis`.
  void relax(const SearchNode& node, FreeSquare& square, int axis, const Interval& gate);
  SearchNode& nodeOf(FreeSquare& square, Layer& layer);
  void enqueue(SearchNode& node, double rank);

  LegWalk& walk_;
  FreeSpace& space_;
  Vertex from_, to_;
  size_t side_;
  uint16_t round_;
  double length_, greed_;

  std::vector<std::pair<float, SearchNode*>> queue_;
  std::vector<FreeSquare*> doubts_;
  const SearchNode* latest_ = nullptr;
  State state_ = State::Searching;
  bool hasReachedEdge_ = false;
  double effort_ = 0, progress_ = 0;
};

}  // namespace bdg::plan
