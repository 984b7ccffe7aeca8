// A back end's share of a projection: the work on one piece of the cloud.
#pragma once

#include "core/analyses/projection/profile.h"
#include "core/analyses/projection/view.h"
#include "core/base/progress.h"

namespace spindrift::projection
{

/// Consecutive particles of a cloud, in host memory.
struct Piece
{
  Cloud cloud;
  /// The id of the first particle in the whole cloud.
  std::size_t firstId = 0;
  /// As in Particles.
  RealInput radii;
  RealInput masses;
  double radius = 0;
  double mass = 0;
  /// As in ProjectionParameters.
  double memoryLimit = kInfinity;
};

struct PieceSurvey
{
  CloudSurvey cloud;
  ValueSurvey radii;
  ValueSurvey masses;

  PieceSurvey operator+(const PieceSurvey& other) const
  {
    return { cloud + other.cloud, radii + other.radii, masses + other.masses };
  }
};

/// The factor on each particle's mass: one component of a field, or 1 if the field is empty.
struct Factor
{
  /// For the piece's particles.
  FieldInput field;
  int component = 0;
  /// The name of the product in messages.
  std::string name;
};

class Projector
{
public:
  virtual ~Projector() = default;

  virtual PieceSurvey survey() = 0;

  /// Of the sources' supports, or of their centres.
  virtual Bounds boundsIn(const View& view, bool withSupports) = 0;

  /// Sets the sum of mass times factor for each cell. Every call must give the same frame and
  /// profile, since the first call's footprints are kept.
  virtual void project(const Frame& frame, const Profile& profile, const Factor& factor,
    const Span<double>& sums, const Progress& progress) = 0;
};

} // namespace spindrift::projection
