#pragma once

#include "model/system/atomic_file.h"

#include <vector>

namespace h5loupe::output
{

/// A kind of file that h5loupe writes, and can tell from any other.
struct Kind {
    /// "a recording".
    std::string_view name;
    bool (*isKindOf)(const std::filesystem::path& file) = nullptr;
};

/// What a name holds now, where it may be replaced at all.
enum class Occupant {
    /// No file, or an empty one.
    Nothing,
    OwnKind,
    /// It is replaced only with the user's consent.
    Other,
};

/// A name that the user gave for an output. Every such output is saved through this, whole or not at all. An input,
/// an HDF5 file, and whatever is not a plain file are never replaced, even with consent.
class OutputFile
{
public:
    /// Without a kind, all that is not empty counts as Occupant::Other.
    OutputFile(std::filesystem::path path, std::vector<std::filesystem::path> inputs, Kind kind = {});

    /// Fails on what is never replaced, and where nothing can be saved.
    Result<Occupant> inspect() const;

    /// The user has given --force, or answered a question.
    void allowReplacing() { m_mayReplaceOther = true; }

    /// Whether saving would be refused; for asking before long work.
    Result<void> check() const;

    /// May be called again, with newer content.
    Result<void> save(std::string_view content);

    /// For what is too large for memory, or is written by libhdf5: fill a draft, and publish it once it is right.
    /// Both steps check, as the name may have been taken between them.
    Result<system::DraftFile> startDraft() const;
    Result<void> publish(const system::DraftFile& draft);

private:
    std::filesystem::path m_path;
    std::vector<std::filesystem::path> m_inputs;
    Kind m_kind;
    bool m_mayReplaceOther = false;
    /// Of what was saved last, which needs no second look.
    std::optional<system::FileStamp> m_savedStamp;
};

} // namespace h5loupe::output
