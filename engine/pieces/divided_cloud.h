// A cloud in pieces, each of which is searched with the particles in its reach, its halo.
#pragma once

#include "core/searcher.h"
#include "engine/pieces/sub_cloud.h"

namespace spindrift::pieces
{

class DividedCloud
{
public:
  using Work = std::function<void(SubCloud&, BackendSearcher&, const Progress&)>;

  /// The arguments have been checked. Under Criterion::Nearest this finds the supports, and goes on
  /// under Support.
  DividedCloud(MakeSearcher makeSearcher, const Cloud& cloud, SearchParameters parameters,
    const CloudSummary& summary, const Progress& progress);
  DividedCloud(const DividedCloud&) = delete;
  DividedCloud& operator=(const DividedCloud&) = delete;

  const Cloud& cloud() const { return cloud_; }
  const SearchParameters& parameters() const { return parameters_; }
  const cpu::Buffer<double>& nearestDistances() const { return distances_; }
  std::size_t pieces() const { return division_->size(); }

  /// Calls work() for each piece, and then delivers what it has asked the excerpt to stand in for.
  /// `rowLengths` is as in Division.
  void forEach(const Progress& progress, const Work& work, const PointId* rowLengths = nullptr);

  /// Other points in pieces, whose sources are the particles that reach them.
  Division divide(const CloudView& targets) const;

  /// Pieces whose sources are the particles within `reach` of their regions.
  Division divideSpace(double reach) const;

  /// The excerpt must outlive it.
  std::unique_ptr<BackendSearcher> search(
    const Piece& piece, SubCloud& subCloud, const Progress& progress) const;

private:
  Ids allOf(Roles roles) const;

  /// Those that may lie within `reach` of the box, and their own radius more if `addsRadii`.
  Ids near(const Ids& particles, const Space& space, const Bounds& box, double reach,
    bool addsRadii = false) const;

  MakeSearcher makerFor(const Piece& piece) const;
  double reachOf(const Piece& piece) const;
  void findNearest(const Progress& progress);
  double boundOnNearest(const Piece& piece, const Progress& progress) const;

  MakeSearcher makeSearcher_;
  Cloud cloud_;
  SearchParameters parameters_;
  Space space_;
  std::optional<Division> division_;
  cpu::Buffer<double> distances_;
  cpu::Buffer<double> radii_;
};

} // namespace spindrift::pieces
