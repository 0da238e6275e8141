#pragma once

#include "tests/analysis/scanned.h"

namespace h5loupe::test
{

/// A file with a large group, dense attributes and each kind of chunk index. It is written once for each format.
const Scanned& soundFile(const QString& format);

/// A copy of a sound file, to spoil.
class Spoilt
{
public:
    explicit Spoilt(const Scanned& original);
    explicit Spoilt(const QString& format) : Spoilt(soundFile(format)) {}

    /// The middle one of its kind, or for the top of a v1 tree, the root.
    format::ByteRange find(format::StructureKind kind, std::string_view owner) const;
    std::uint64_t get(format::Address address, int width) const;
    void put(format::Address address, int width, std::uint64_t value);
    void fill(format::ByteRange range, char value);
    /// Makes right the checksum that follows `covered` bytes.
    void reseal(format::ByteRange covered);

    Scanned save() const;
    /// The links of /group, or the chunks of a dataset, that libhdf5 cannot read in the saved copy.
    QStringList libraryFailures(const QString& object) const;

    const Scanned& sound;
    QByteArray bytes;
    const QString path = scratchPath("spoilt.h5");
};

/// Runs a finding's command, and returns the file that it made.
QString runRemedy(const diagnosis::Finding& finding, const QString& original);

} // namespace h5loupe::test
