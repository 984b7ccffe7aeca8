#include "io/binary/formats.h"
#include "io/binary/laz.h"

namespace spindrift::io::binary
{
namespace
{

class LasReader : public StatelessReader
{
public:
  using StatelessReader::StatelessReader;

  Contents survey(const ProgressCallback&) override
  {
    InputFile file(path_);
    const LasLayout layout(file);
    if (layout.isLaz)
    {
      checkLaz(file, layout);
    }
    return { { FrameLabel{} }, arrayNamesOf(layout.records.fields), layout.fault, {} };
  }

  ParticleFrame read(std::size_t, const ReadOptions& options) override
  {
    InputFile file(path_);
    const LasLayout layout(file);
    ParticleFrame frame = readRecords(layout.records, options,
      layout.isLaz ? lazRecords(file, layout, shareOf(layout.records.count, options))
                   : plainRecords(file, layout.records));
    frame.warnings = layout.warnings;
    return frame;
  }
};

} // namespace

const Format kLas{ FileFormat::Las, "LAS or LAZ",
  [](std::string_view head) { return startsWith(head, kLasSignature); }, openWith<LasReader> };

} // namespace spindrift::io::binary
