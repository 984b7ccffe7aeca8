// A cloud in pieces. Each piece is searched together with its halo, the particles in its reach.
#pragma once

#include "core/searcher.h"
#include "engine/pieces/sub_cloud.h"

namespace spindrift::pieces
{

class DividedCloud
{
public:
  using Work = std::function<void(SubCloud&, BackendSearcher&, const Progress&)>;

  /// The arguments must have been checked. Under Criterion::Nearest, the constructor finds the
  /// support radii, and the search then continues under Support.
  DividedCloud(MakeSearcher makeSearcher, const Cloud& cloud, SearchParameters parameters,
    const CloudSummary& summary, const Progress& progress);
  DividedCloud(const DividedCloud&) = delete;
  DividedCloud& operator=(const DividedCloud&) = delete;

  const Cloud& cloud() const { return cloud_; }
  const SearchParameters& parameters() const { return parameters_; }
  const cpu::Buffer<double>& nearestDistances() const { return distances_; }
  std::size_t pieces() const { return division_->size(); }

  /// Calls work() for each piece, and then copies the outputs that work() has requested from the
  /// SubCloud into the whole cloud's arrays. For `rowLengths`, see Division::forEach().
  void forEach(const Progress& progress, const Work& work, const PointId* rowLengths = nullptr);

  /// Cuts the target points into pieces. A piece's sources are the particles whose supports reach
  /// its bounding box.
  Division divide(const CloudView& targets) const;

  /// Cuts space into pieces. A piece's sources are the particles within `reach` of its region.
  Division divideSpace(double reach) const;

  /// Makes a searcher for the points of `subCloud`, which must outlive the searcher.
  std::unique_ptr<BackendSearcher> search(
    const Piece& piece, SubCloud& subCloud, const Progress& progress) const;

private:
  Ids allOf(Roles roles) const;

  /// The particles that may lie within `reach` of the box. With `addsRadii`, each particle's own
  /// radius is added to `reach`.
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
