// Checks that depend on the arrays' values, and so run after a survey.
#pragma once

#include "core/base/survey.h"

namespace spindrift
{

struct AnalysisArray;

void checkValues(const ValueSurvey& survey, const std::string& name);

/// Throws if a density is 0. The values must have passed checkValues().
void checkDensities(const ValueSurvey& survey, const std::string& name);

void checkRadii(const ValueSurvey& survey, const SearchParameters& parameters);

void checkHasNeighbors(const SearchParameters& parameters, std::int64_t particles);

/// Throws if the box is short for this radius, whether `allowsShortBox` is set or not.
void checkBoxFitsRadius(const SearchParameters& parameters, double largestRadius);

/// Throws if a point is so many boxes from the origin that its turns would be inexact.
void checkTurns(const PeriodicBox& box, const CloudSummary& cloud);

void checkBoxFitsCloud(const SearchParameters& parameters, const CloudSummary& cloud);

[[noreturn]] void refuseOutOfRange(const std::string& quantity, bool isFloat);

/// Throws the error for an array whose refuse() has been called.
[[noreturn]] void refuseValueOf(const AnalysisArray& array);

} // namespace spindrift
