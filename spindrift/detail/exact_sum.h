// A sum of doubles as one long fixed-point number (a Kulisch accumulator). Each 64-bit word holds
// one short digit and has room to spare, so adding a term takes integer additions with no carries.
#pragma once

#include "atomics.h"

namespace spindrift
{

struct ExactSum
{
  /// With digits of this width, a term spans four words, and 2^45 terms cannot overflow a word.
  static constexpr int kDigitBits = 18;
  /// The first word's unit is the smallest double, 2^-1074.
  static constexpr int kDigits = 2045 / kDigitBits + 4;
  /// Two more words count the positive and the negative infinite terms. NaN counts in both.
  static constexpr int kWords = kDigits + 2;

  SPINDRIFT_HD static void add(std::int64_t* words, double term)
  {
    if (!std::isfinite(term))
    {
      addToCopy(words + kDigits, term < 0 ? 0 : 1);
      addToCopy(words + kDigits + 1, term > 0 ? 0 : 1);
      return;
    }
    constexpr std::int64_t hiddenBit = std::int64_t{ 1 } << 52;
    const std::int64_t bits = bitsOf(std::fabs(term));
    const auto exponent = static_cast<int>(bits / hiddenBit);
    const int place = greater(exponent - 1, 0);
    std::int64_t rest = bits % hiddenBit + (exponent > 0 ? hiddenBit : 0);
    int shift = place % kDigitBits;
    for (std::int64_t* word = words + place / kDigitBits; rest != 0; ++word, shift = 0)
    {
      const std::int64_t digit = (rest & ((1 << (kDigitBits - shift)) - 1)) << shift;
      addToCopy(word, term < 0 ? -digit : digit);
      rest >>= kDigitBits - shift;
    }
  }

  /// The sum that kWords words hold, to within a unit in the last place.
  SPINDRIFT_EXPORT static double valueOf(const std::int64_t* words);
};

} // namespace spindrift
