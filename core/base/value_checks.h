// Refusals that depend on what the arrays hold, and so come after a survey.
#pragma once

#include "core/base/survey.h"

namespace spindrift
{

void checkValues(const ValueSurvey& survey, const std::string& name);

void checkDensities(const ValueSurvey& survey, const std::string& name);

void checkRadii(const ValueSurvey& survey, const SearchParameters& parameters);

void checkHasNeighbors(const SearchParameters& parameters, std::int64_t particles);

void checkBoxFitsRadius(const SearchParameters& parameters, double largestRadius);

[[noreturn]] void refuseOutOfRange(const std::string& quantity, bool isFloat);

} // namespace spindrift
