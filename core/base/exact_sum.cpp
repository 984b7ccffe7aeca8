#include "spindrift/detail/exact_sum.h"

#include <array>

namespace spindrift
{

double ExactSum::valueOf(const std::int64_t* words)
{
  if (words[kDigits] > 0 || words[kDigits + 1] > 0)
  {
    return words[kDigits + 1] == 0 ? kInfinity : words[kDigits] == 0 ? -kInfinity : kNaN;
  }
  // After carrying, only the top digit can be negative. If it is, the negated sum is carried
  // instead, so that adding up the digits has no cancellation.
  std::array<std::int64_t, kDigits + 1> digits{};
  const auto carry = [&](int sign)
  {
    digits.back() = 0;
    for (int place = 0; place < kDigits; ++place)
    {
      const std::int64_t total = sign * words[place] + digits.back();
      digits[place] = total & ((1 << kDigitBits) - 1);
      digits.back() = (total - digits[place]) / (1 << kDigitBits);
    }
    return digits.back() >= 0;
  };
  const int sign = carry(1) ? 1 : -1;
  carry(sign);
  long double sum = 0;
  for (int place = 0; place <= kDigits; ++place)
  {
    sum += std::ldexp(static_cast<long double>(digits[place]), place * kDigitBits - 1074);
  }
  return static_cast<double>(sign * sum);
}

} // namespace spindrift
